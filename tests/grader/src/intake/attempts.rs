//! One student's entries in the download, and which attempt of theirs counts.

use super::listed;
use super::search::{NoFile, Search, search};
use super::store::{Entry, Store};
use crate::lms::Site;
use crate::lms::label::{Label, Owner, ReturnAddress};
use common::text::excerpt;

#[derive(Debug, Clone, Default)]
pub struct Student {
    pub name: String,
    pub id: String,
    /// Ids of theirs that `grades.csv` does not show.
    pub aliases: Vec<String>,
    pub site: Option<Site>,
    pub is_anonymous: bool,
    /// `None` where the download does not say.
    pub late: Option<bool>,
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
pub struct Part {
    pub label: Label,
    pub entries: Vec<Entry>,
}

impl Student {
    pub(super) fn of(owner: Owner, parts: Vec<Part>, prefix: usize) -> Student {
        let mut student = Student {
            name: owner.name,
            id: owner.id,
            prefix,
            ..Student::default()
        };
        let is_replaced = |part: &Part| {
            let mut others = parts.iter().map(|other| &other.label);
            others.any(|other| other.slot == part.label.slot && other.attempt > part.label.attempt)
        };
        let replaced: Vec<bool> = parts.iter().map(is_replaced).collect();
        for (Part { label, entries }, is_replaced) in parts.into_iter().zip(replaced) {
            student.site = label.site;
            student.is_anonymous = label.is_anonymous;
            student.return_addresses.extend(label.return_address);
            if is_replaced {
                student.earlier.extend(entries);
                continue;
            }
            student.late = student.late.max(label.late);
            match label.is_typed_in {
                true => student.typed_in.extend(entries),
                false => student.entries.extend(entries),
            }
        }
        student.typed_in.retain(Entry::is_file);
        student
    }

    pub fn title(&self) -> String {
        title(&self.name, &self.id)
    }
}

/// How a student is named to a person.
pub fn title(name: &str, id: &str) -> String {
    match id.is_empty() || id == name {
        true => excerpt(name, 100),
        false => excerpt(&format!("{name} ({id})"), 100),
    }
}

/// The one file to grade among all that a student handed in.
pub fn find(store: &mut Store, student: &Student) -> Search {
    let mut search_in = |entries: &[Entry]| search(store, entries, student.prefix);
    let mut latest = search_in(&student.entries);
    let has_no_work = match &latest.found {
        Ok(file) => file.is_untouched,
        Err(reason) => matches!(reason, NoFile::Nothing(_)),
    };
    if has_no_work && !student.typed_in.is_empty() {
        let paths: Vec<String> = student
            .typed_in
            .iter()
            .map(|entry| entry.path.clone())
            .collect();
        let cause = format!(
            "the work was typed in or linked, and not uploaded: {}",
            listed(&paths)
        );
        latest.found = Err(NoFile::Unclear(cause));
        latest.unopened.extend_from_slice(&student.typed_in);
    } else if has_no_work && !student.earlier.is_empty() {
        let all = search_in(&[&student.entries[..], &student.earlier].concat());
        match &all.found {
            // Canvas exports only one attempt, so what looked earlier came with the rest.
            _ if student.site == Some(Site::Canvas) => return all,
            Err(NoFile::Nothing(_)) => {}
            Ok(file) if file.is_untouched => {}
            _ => {
                let cause = "the latest attempt holds no work, but an earlier one may";
                latest.found = Err(NoFile::Unclear(cause.into()));
                latest.rivals = all.rivals.into_iter().chain(all.found.ok()).collect();
                latest.unopened = all.unopened;
            }
        }
    }
    latest.earlier_files = student
        .earlier
        .iter()
        .filter(|entry| entry.is_file())
        .count();
    latest
}
