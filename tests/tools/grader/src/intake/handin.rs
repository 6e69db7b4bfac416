//! Collects what one student or team submitted, and decides which attempt counts.

use super::search::{NoFile, Search, search};
use super::store::{Entry, Store};
use crate::lateness::Lateness;
use crate::lms::Lms;
use crate::lms::label::{Contents, Label, Naming, ReturnAddress};
use crate::people::identity::Identity;
use crate::text::first_few;
use engine::Course;

/// A hand-in: everything that one student or team submitted, in all their attempts.
#[derive(Clone, Default)]
pub struct Handin {
    pub owner: Identity,
    /// The course site, such as Canvas, that named the files, or `None` if their names follow no
    /// site's pattern.
    pub lms: Option<&'static Lms>,
    pub naming: Naming,
    pub lateness: Lateness,
    /// The files of the latest attempt.
    pub entries: Vec<Entry>,
    /// The files that a later attempt has replaced.
    pub earlier: Vec<Entry>,
    /// The files in which the course site saved text or links that the student typed in and did not
    /// upload.
    pub typed_in: Vec<Entry>,
    /// How many bytes at the start of each entry's path the student did not choose, such as the
    /// class's folder. The search for the file to grade skips a folder named `target` only after
    /// those bytes.
    pub prefix: usize,
    pub return_addresses: Vec<ReturnAddress>,
}

/// One top-level file or folder of the download: what its name says, such as who handed it in, and
/// all the entries under it.
pub struct LabelledEntries {
    pub lms: Option<&'static Lms>,
    pub label: Label,
    pub entries: Vec<Entry>,
}

impl Handin {
    /// Joins one owner's top-level files and folders into a hand-in. `groups` must not be empty.
    pub(super) fn new(groups: &[LabelledEntries], prefix: usize, course: &Course) -> Handin {
        let LabelledEntries { lms, label, .. } = &groups[0];
        let mut handin = Handin {
            owner: label.owner.clone(),
            lms: *lms,
            naming: label.naming,
            lateness: Lateness::OnTime,
            prefix: prefix + lms.map_or(label.owner.name.len(), |_| 0),
            ..Handin::default()
        };
        for LabelledEntries { label, entries, .. } in groups {
            handin.return_addresses.extend(label.return_address.clone());
            let is_replaced = groups.iter().map(|other| &other.label).any(|other| {
                other.slot == label.slot && (other.time, other.serial) > (label.time, label.serial)
            });
            if !is_replaced {
                let by_the_clock = label.time.and_then(|at| Lateness::by_the_clock(at, course));
                handin.lateness = handin.lateness.max(by_the_clock.unwrap_or(label.lateness));
            }
            for entry in entries.iter().filter(|entry| !entry.is_folder()).cloned() {
                // A course site saves typed-in text as an HTML page, so such a page is not an
                // upload.
                let is_a_page = lms.is_some() && entry.path.ends_with(".html");
                match label.contents {
                    Contents::Files if is_replaced => handin.earlier.push(entry),
                    Contents::Files if !is_a_page => handin.entries.push(entry),
                    Contents::Files | Contents::TypedWork if !is_replaced => {
                        handin.typed_in.push(entry)
                    }
                    _ => {}
                }
            }
        }
        handin
    }

    /// Whether the hand-in could be a whole team's, because its site (Canvas) files a team's work
    /// under the id of one member.
    pub fn may_be_a_teams(&self) -> bool {
        self.lms.iter().any(|lms| lms.files_a_team_under_one_member)
    }

    /// Searches the hand-in for the one file to grade. If the latest attempt holds no work, but
    /// typed-in text or an earlier attempt may, the instructor is usually left to decide.
    pub fn search(&self, store: &mut Store, course: &Course) -> Search {
        let mut search_in = |entries: &[Entry]| search(store, entries, self.prefix, course);
        let mut latest = search_in(&self.entries);
        if latest.has_no_work() && !self.typed_in.is_empty() {
            let paths = first_few(self.typed_in.iter().map(|entry| &entry.path));
            let cause = format!("the work was typed in or linked, and not uploaded: {paths}");
            latest.found = Err(NoFile::Unclear(cause));
            latest.unopened.extend_from_slice(&self.typed_in);
        } else if latest.has_no_work() && !self.earlier.is_empty() {
            let all = search_in(&[&self.entries[..], &self.earlier].concat());
            if self.lms.is_some_and(|lms| lms.exports_one_attempt) {
                return all;
            } else if !all.has_no_work() {
                let cause = "the latest attempt holds no work, but an earlier one may";
                latest.found = Err(NoFile::Unclear(cause.into()));
                latest.rivals = all.rivals.into_iter().chain(all.found.ok()).collect();
                latest.unopened = all.unopened;
            }
        }
        latest.earlier_files = self.earlier.len();
        latest
    }
}
