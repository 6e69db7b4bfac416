//! Keeps the last run's results when a new run would drop students from them.

use super::folder::{FEEDBACK, GRADES, SOURCES};
use super::record::Record;
use crate::intake::listed;
use crate::mark::Status;
use anyhow::Context;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// How much the results hold of a student.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    OnlyARow,
    UngradedWork,
    GradedFile,
}

struct Entry {
    name: String,
    id: String,
    file: String,
    held: Held,
}

/// Says where the results in `folder` were copied, if those in `staged` have less.
pub fn keep_if_needed(
    folder: &Path,
    record: &Record,
    staged: &Path,
) -> anyhow::Result<Option<String>> {
    let dropped = match entries(folder).ok().filter(|_| record.has(GRADES)) {
        Some(old) => dropped(old, &entries(staged)?),
        // Without the table, the students are known by their files.
        None => {
            let names = record
                .names()
                .filter(|name| name.starts_with(FEEDBACK) || name.starts_with(SOURCES));
            let lost =
                names.filter(|name| folder.join(name).exists() && !staged.join(name).exists());
            lost.map(String::from).collect()
        }
    };
    if dropped.is_empty() {
        return Ok(None);
    }
    let kept = copy(folder, record).with_context(|| {
        format!(
            "Choose another folder for --out. The earlier results in {} could not be kept, so nothing was changed",
            folder.display()
        )
    })?;
    Ok(Some(format!(
        "The earlier results are kept whole in {}.\nThis run drops these students, or their work: {}.",
        kept.display(),
        listed(&dropped)
    )))
}

/// The names and ids of those whose work the results in `folder` hold, if there are any.
pub fn handed_in(folder: &Path) -> HashSet<String> {
    let entries = entries(folder).unwrap_or_default().into_iter();
    let with_work = entries.filter(|entry| entry.held > Held::OnlyARow);
    with_work
        .flat_map(|entry| [entry.name, entry.id])
        .filter(|key| !key.is_empty())
        .collect()
}

fn entries(folder: &Path) -> anyhow::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for row in csv::Reader::from_path(folder.join(GRADES))?.deserialize() {
        let mut row: HashMap<String, String> = row?;
        let mut cell = |title| row.remove(title).context("a column is missing");
        let (name, id, file) = (cell("student")?, cell("id")?, cell("file")?);
        let held = match cell("status")? {
            _ if !file.is_empty() => Held::GradedFile,
            status if status == Status::NoSubmission.name() => Held::OnlyARow,
            _ => Held::UngradedWork,
        };
        entries.push(Entry {
            name,
            id,
            file,
            held,
        });
    }
    Ok(entries)
}

/// A roster can give a student an id or a better name, and that drops nobody.
fn dropped(old: Vec<Entry>, new: &[Entry]) -> Vec<String> {
    let mut by_name_or_id: HashMap<&str, Vec<&Entry>> = HashMap::new();
    for entry in new {
        for key in [&entry.name, &entry.id]
            .into_iter()
            .filter(|key| !key.is_empty())
        {
            by_name_or_id.entry(key).or_default().push(entry);
        }
    }
    let survives = |old: &Entry| {
        let is_the_same = |new: &Entry| {
            let has_the_file = !old.file.is_empty() && new.file == old.file;
            has_the_file || (new.name == old.name && (new.id == old.id || old.id.is_empty()))
        };
        let keys = [old.id.as_str(), &old.name].into_iter();
        let mut alike = keys.filter_map(|key| by_name_or_id.get(key)).flatten();
        alike.any(|new| is_the_same(new) && new.held >= old.held)
    };
    let dropped = old.into_iter().filter(|entry| !survives(entry));
    dropped.map(|entry| entry.name).collect()
}

/// The copy is a results folder in its own right, and gets its name only once it is complete.
fn copy(folder: &Path, record: &Record) -> anyhow::Result<PathBuf> {
    let unfinished = tempfile::tempdir_in(folder)?;
    let copy = unfinished.path().join("copy");
    for name in record.names().filter(|name| folder.join(name).is_file()) {
        fs::create_dir_all(copy.join(name).with_file_name(""))?;
        fs::copy(folder.join(name), copy.join(name))?;
    }
    record.write(&copy)?;
    let mut places = (1..).map(|number| folder.join(format!("earlier-{number}")));
    let place = places.find(|place| place.symlink_metadata().is_err());
    let place = place.expect("numbers do not run out");
    fs::rename(copy, &place)?;
    Ok(place)
}
