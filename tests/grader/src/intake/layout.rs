//! Sorts a download's entries into students, and keeps each one's latest attempt.

use super::label::{Label, OWN_WORK, Owner, RECEIPT, WORK, from_platform, is_canvas};
use super::store::{Entry, Kind, Store, starts_outside};
use common::text::decode;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

#[derive(Debug, Default)]
pub struct Student {
    pub name: String,
    pub id: String,
    /// `None` where the download does not say.
    pub late: Option<bool>,
    /// The entries of the latest attempt.
    pub entries: Vec<Entry>,
    pub earlier_files: usize,
    /// The length of the start of each entry's path that is not the student's own choice.
    pub prefix: usize,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub students: Vec<Student>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
}

/// `title` is the name of the download itself.
pub fn list(store: &mut Store, entries: Vec<Entry>, title: &str) -> Listing {
    let (mut entries, escaping): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| !starts_outside(&entry.path));
    let mut listing = Listing::default();
    listing
        .strays
        .extend(escaping.into_iter().map(|entry| entry.path));
    let has = |name: &str| entries.iter().any(|entry| entry.path == name);
    if has("starter/src/lib.rs") || (has("Cargo.toml") && has("src/lib.rs")) {
        let name = title.into();
        listing.students.push(Student {
            name,
            entries,
            ..Student::default()
        });
        return listing;
    }
    let prefix = enclosing_folder(&entries, title, store.is_zip());
    entries.retain(|entry| entry.path.len() > prefix);

    let mut tops: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        tops.entry(first_part(&entry.path[prefix..]).into())
            .or_default()
            .push(entry);
    }
    let is_canvas = is_canvas(tops.keys());
    let mut owned: BTreeMap<Owner, Vec<(Label, Vec<Entry>)>> = BTreeMap::new();
    for (top, entries) in tops {
        let label = from_platform(&top, is_canvas).or_else(|| plain(store, &top, &entries, prefix));
        match label {
            Some(label) => owned
                .entry(label.owner.clone())
                .or_default()
                .push((label, entries)),
            None => listing
                .strays
                .push(entries[0].path[..prefix].to_string() + &top),
        }
    }
    let on_blackboard = owned.values().filter(|parts| parts[0].0.is_blackboard);
    let assignment = shared_start(
        on_blackboard
            .map(|parts| parts[0].0.owner.0.as_str())
            .collect(),
    );
    for ((name, id), parts) in owned {
        let mut student = Student {
            name,
            id,
            prefix,
            ..Student::default()
        };
        for (label, entries) in &parts {
            let newer =
                |(other, _): &(Label, _)| other.slot == label.slot && other.attempt > label.attempt;
            if !parts.iter().any(newer) {
                student.late = student.late.max(label.late);
                student.entries.extend_from_slice(entries);
            } else {
                student.earlier_files += entries.len();
            }
        }
        if parts[0].0.is_blackboard {
            read_receipt(store, &mut student, assignment);
        } else if student.id.is_empty() {
            student.prefix += student.name.len();
        }
        listing.students.push(student);
    }
    listing
}

fn first_part(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The length of the folders that wrap the whole class, as opposed to one student's work.
fn enclosing_folder(entries: &[Entry], title: &str, is_zip: bool) -> usize {
    let (mut prefix, mut surely_wrapping) = (0, 0);
    loop {
        let paths: Vec<&str> = entries
            .iter()
            .filter_map(|entry| entry.path.get(prefix..))
            .filter(|path| !path.is_empty())
            .collect();
        let tops: BTreeSet<&str> = paths.iter().map(|path| first_part(path)).collect();
        let folders: BTreeSet<&str> = paths
            .iter()
            .filter_map(|path| Some(path.split_once('/')?.0))
            .collect();
        let is_canvas = is_canvas(&tops);
        let students = tops
            .iter()
            .filter(|top| folders.contains(*top) || WORK.is_match(top));
        // In a plain folder, two things may well be one student's two versions.
        let is_a_class = students.count() >= if is_zip { 2 } else { 3 };
        let is_own_work = tops.iter().any(|top| OWN_WORK.is_match(top));
        if tops
            .iter()
            .any(|top| from_platform(top, is_canvas).is_some())
            || (is_a_class && !is_own_work)
        {
            return prefix;
        }
        let Some(only) = folders.first().filter(|_| tops.len() == 1 && !is_own_work) else {
            return surely_wrapping;
        };
        prefix += only.len() + 1;
        let mut inside = paths.iter().filter_map(|path| path.split('/').nth(1));
        if *only == title && !inside.any(|name| OWN_WORK.is_match(name)) {
            surely_wrapping = prefix;
        }
    }
}

/// A folder, `NAME.rs`, an archive, or any other file that holds the puzzle.
fn plain(store: &mut Store, top: &str, entries: &[Entry], prefix: usize) -> Option<Label> {
    let first = &entries[0];
    let name = match WORK.captures(top) {
        _ if top.starts_with('.') => return None,
        _ if first.kind == Kind::Folder || first.path[prefix..].contains('/') => top,
        Some(found) => found.get(1)?.as_str(),
        None if first.kind != Kind::File => top,
        None if start_of(store, first).contains("struct EightPuzzle") => {
            top.rsplit_once('.').map_or(top, |(stem, _)| stem)
        }
        None => return None,
    };
    let owner = (name.into(), String::new());
    Some(Label {
        owner,
        ..Label::default()
    })
}

fn start_of(store: &mut Store, entry: &Entry) -> String {
    let mut bytes = Vec::new();
    if let (Kind::File, Ok(file)) = (&entry.kind, store.read(entry)) {
        // What cannot be read is listed as a stray, or reported by the search.
        let _ = file.take(64 * 1024).read_to_end(&mut bytes);
    }
    decode(&bytes)
}

/// The length of the `<assignment>_` that all these `<assignment>_<student>` start with.
fn shared_start(owners: Vec<&str>) -> usize {
    let ends = owners
        .first()
        .into_iter()
        .flat_map(|first| first.match_indices('_'));
    let is_shared = |end: &usize| {
        owners
            .iter()
            .all(|owner| owner.starts_with(&owners[0][..*end]))
    };
    ends.map(|(index, _)| index + 1)
        .take_while(is_shared)
        .last()
        .unwrap_or(0)
}

/// Takes a Blackboard student's name from the receipt, which is no part of the work.
fn read_receipt(store: &mut Store, student: &mut Student, assignment: usize) {
    let length = student.prefix + student.name.len() + "_attempt_2026-01-01-00-00-00.txt".len();
    let is_receipt = |entry: &mut Entry| entry.path.len() == length && entry.path.ends_with(".txt");
    let receipt = student.entries.extract_if(.., is_receipt).last();
    let text = receipt
        .map(|entry| start_of(store, &entry))
        .unwrap_or_default();
    (student.name, student.id) = match RECEIPT.captures(&text) {
        Some(found) if student.name.ends_with(&found[2]) => (found[1].into(), found[2].into()),
        _ => (
            student.name[assignment..].into(),
            student.name[assignment..].into(),
        ),
    };
}
