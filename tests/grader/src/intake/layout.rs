//! Sorts a download's entries into students.

use super::attempts::{Part, Student};
use super::store::{Entry, Kind, Store, starts_outside};
use crate::lms::label::{Label, Labeller, Owner};
use crate::lms::{Pattern, Site, blackboard, brightspace, gradescope, pattern};
use anyhow::{Context, ensure};
use common::text::decode;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::path::Path;

/// A file that is named for its student.
static WORK: Pattern = pattern!(r"(?is)^(.+?)(?:\.(?:rs\.txt|rs|zip|7z|rar|tar|tar\.gz|tgz))+$");
/// What is found inside one student's work, and is no student's name.
static OWN_WORK: Pattern =
    pattern!(r"(?i)^(?:cargo\.toml|starter|src|(?:lib|main|eight.?puzzle)\b.*\.rs.*)$");

#[derive(Debug, Default)]
pub struct Listing {
    pub students: Vec<Student>,
    /// Entries that belong to no student.
    pub strays: Vec<String>,
}

impl Listing {
    /// Counts the work of these accounts, which are no students, among the strays.
    pub fn set_aside(&mut self, ids: &[String]) {
        let accounts = self
            .students
            .extract_if(.., |student| ids.contains(&student.id));
        self.strays.extend(
            accounts.map(|account| format!("the work of {}, a test account", account.title())),
        );
    }
}

/// Opens a download, and fails if it holds nobody's work.
pub fn open(path: &Path) -> anyhow::Result<(Store, Listing)> {
    let shown = path.display();
    let (mut store, entries) = Store::open(path).with_context(|| {
        format!("Name the folder or zip of submissions. {shown} cannot be read")
    })?;
    let real = path.canonicalize()?;
    let title = if real.is_dir() {
        real.file_name()
    } else {
        real.file_stem()
    };
    let listing = list(
        &mut store,
        entries,
        &title.unwrap_or_default().to_string_lossy(),
    )?;
    ensure!(
        !listing.students.is_empty(),
        "{shown} holds no submissions.\nName a download from Canvas, Moodle, Blackboard, Brightspace \
         or Gradescope, or a folder with a folder, NAME.rs or NAME.zip for each student."
    );
    Ok((store, listing))
}

/// `title` is the name of the download itself.
fn list(store: &mut Store, entries: Vec<Entry>, title: &str) -> anyhow::Result<Listing> {
    let (entries, escaping): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| !starts_outside(&entry.path));
    let mut strays: Vec<String> = escaping.into_iter().map(|entry| entry.path).collect();
    let has = |name: &str| entries.iter().any(|entry| entry.path == name);
    if has("starter/src/lib.rs") || (has("Cargo.toml") && has("src/lib.rs")) {
        let students = vec![Student {
            name: title.into(),
            entries,
            ..Student::default()
        }];
        return Ok(Listing { students, strays });
    }
    let prefix = enclosing_folder(&entries, title, store.is_zip());
    let mut tops: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries
        .into_iter()
        .filter(|entry| entry.path.len() > prefix)
    {
        let top = first_part(&entry.path[prefix..]);
        tops.entry(top.into()).or_default().push(entry);
    }
    let mut submitters = match tops.remove(gradescope::METADATA) {
        Some(entries) => read_submitters(store, &entries[0])?,
        None => HashMap::new(),
    };

    let labeller = Labeller::of(&Vec::from_iter(tops.keys().map(String::as_str)));
    let mut students = Vec::new();
    let mut owned: BTreeMap<Owner, Vec<Part>> = BTreeMap::new();
    for (top, entries) in tops {
        if let Some(owners) = submitters.remove(&top) {
            students.extend(owners.into_iter().map(|owner| Student {
                entries: entries.clone(),
                ..Student::of(owner, Vec::new(), prefix)
            }));
        } else if let Some(label) = labeller
            .label(&top)
            .or_else(|| plain(store, &top, &entries, prefix))
        {
            let parts = owned.entry(label.owner.clone()).or_default();
            parts.push(Part { label, entries });
        } else if top != brightspace::INDEX {
            strays.push(entries[0].path[..prefix].to_string() + &top);
        }
    }
    let on_blackboard = owned
        .iter()
        .filter(|(_, parts)| parts[0].label.site == Some(Site::Blackboard));
    let assignment = blackboard::assignment(&Vec::from_iter(
        on_blackboard.map(|(owner, _)| &*owner.name),
    ));
    for (owner, parts) in owned {
        let mut student = Student::of(owner, parts, prefix);
        match student.site {
            Some(Site::Blackboard) => read_receipt(store, &mut student, &assignment),
            Some(Site::Brightspace) => {
                let is_typed_in = |entry: &mut Entry| brightspace::is_typed_in(&entry.path);
                student.typed_in = student.entries.extract_if(.., is_typed_in).collect();
            }
            Some(_) => {}
            None => student.prefix += student.name.len(),
        }
        students.push(student);
    }
    Ok(Listing { students, strays })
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
        let labeller = Labeller::of(&Vec::from_iter(tops.iter().copied()));
        let students = tops
            .iter()
            .filter(|top| folders.contains(*top) || WORK.is_match(top));
        // In a plain folder, two things may well be one student's two versions.
        let is_a_class = students.count() >= if is_zip { 2 } else { 3 };
        let is_own_work = tops.iter().any(|top| OWN_WORK.is_match(top));
        if tops
            .iter()
            .any(|top| labeller.label(top).is_some() || *top == gradescope::METADATA)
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
    let owner = Owner {
        name: name.into(),
        id: String::new(),
    };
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

fn read_submitters(
    store: &mut Store,
    entry: &Entry,
) -> anyhow::Result<HashMap<String, Vec<Owner>>> {
    let mut read = || {
        let (mut bytes, limit) = (Vec::new(), gradescope::METADATA_LIMIT);
        ensure!(entry.is_file(), "it is not a file");
        store.read(entry)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit,
            "it is over the limit of {} MiB",
            limit >> 20
        );
        gradescope::submitters(&decode(&bytes))
    };
    read().with_context(|| {
        format!(
            "Export the submissions again. {} cannot be read",
            entry.path
        )
    })
}

/// Takes a Blackboard student's name from the receipt, which is no file of theirs.
fn read_receipt(store: &mut Store, student: &mut Student, assignment: &str) {
    let prefix = student.prefix;
    let is_receipt = |entry: &mut Entry| blackboard::is_receipt(&entry.path[prefix..]);
    let receipt = student.entries.extract_if(.., is_receipt).last();
    student.earlier.retain_mut(|entry| !is_receipt(entry));
    let text = receipt
        .as_ref()
        .map(|entry| start_of(store, entry))
        .unwrap_or_default();
    student
        .typed_in
        .extend(receipt.filter(|_| blackboard::has_typed_work(&text)));
    let owner = blackboard::owner(&student.name, assignment, &text);
    (student.name, student.id) = (owner.name, owner.id);
}
