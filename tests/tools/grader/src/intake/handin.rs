//! What one student or team has in the download, and which attempt of theirs counts.

use super::search::{NoFile, Search, search};
use super::store::{Entry, Store};
use crate::lateness::Lateness;
use crate::lms::Lms;
use crate::lms::label::{Holds, Label, Naming, ReturnAddress};
use crate::people::identity::Identity;
use crate::text::first_few;
use engine::Course;

#[derive(Clone, Default)]
pub struct Handin {
    pub owner: Identity,
    pub lms: Option<&'static Lms>,
    pub naming: Naming,
    pub lateness: Lateness,
    /// The entries of the latest attempt.
    pub entries: Vec<Entry>,
    pub earlier: Vec<Entry>,
    /// Text or links that were typed into the site.
    pub typed_in: Vec<Entry>,
    /// The length of the start of each entry's path that is not the student's own choice.
    pub prefix: usize,
    pub return_addresses: Vec<ReturnAddress>,
}

/// One name at the top of the download, and everything under it.
pub struct Parcel {
    pub lms: Option<&'static Lms>,
    pub label: Label,
    pub entries: Vec<Entry>,
}

impl Handin {
    /// `parcels` all have one owner, and there is at least one.
    pub(super) fn new(parcels: &[Parcel], prefix: usize, course: &Course) -> Handin {
        let Parcel { lms, label, .. } = &parcels[0];
        let mut handin = Handin {
            owner: label.owner.clone(),
            lms: *lms,
            naming: label.naming,
            lateness: Lateness::OnTime,
            prefix: prefix + lms.map_or(label.owner.name.len(), |_| 0),
            ..Handin::default()
        };
        for Parcel { label, entries, .. } in parcels {
            handin.return_addresses.extend(label.return_address.clone());
            let is_replaced = parcels.iter().map(|other| &other.label).any(|other| {
                other.slot == label.slot && (other.time, other.serial) > (label.time, label.serial)
            });
            if !is_replaced {
                let by_the_clock = label.time.and_then(|at| Lateness::by_the_clock(at, course));
                handin.lateness = handin.lateness.max(by_the_clock.unwrap_or(label.lateness));
            }
            for entry in entries.iter().filter(|entry| !entry.is_folder()).cloned() {
                // Sites save what was typed into them as a page.
                let is_a_page = lms.is_some() && entry.path.ends_with(".html");
                match label.holds {
                    Holds::Files if is_replaced => handin.earlier.push(entry),
                    Holds::Files if !is_a_page => handin.entries.push(entry),
                    Holds::Files | Holds::TypedWork if !is_replaced => handin.typed_in.push(entry),
                    _ => {}
                }
            }
        }
        handin
    }

    /// Whether its site files a team's work under one member's id.
    pub fn may_be_a_teams(&self) -> bool {
        self.lms.iter().any(|lms| lms.files_a_team_under_one_member)
    }

    /// The one file to grade among all that was handed in.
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
