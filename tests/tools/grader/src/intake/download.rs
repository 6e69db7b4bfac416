//! Sorts the files downloaded from a course site into hand-ins. A hand-in is all that one student
//! or team submitted.

use super::handin::{Handin, LabelledEntries};
use super::store::{Entry, EntryKind, Store, starts_outside};
use crate::lms::label::Label;
use crate::lms::{self, gradescope};
use crate::people::identity::Identity;
use crate::text::{LazyRegex, regex};
use anyhow::{Context, ensure};
use common::text::decode;
use engine::Course;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

/// Matches a file that is named for its student, such as `NAME.rs` or `NAME.zip`, and captures the
/// name.
static WORK: LazyRegex = regex!(r"(?is)^(.+?)(?:\.(?:rs\.txt|rs|zip|7z|rar|tar|tar\.gz|tgz))+$");
/// Matches a name such as `src` or `lib.rs`, which is found inside one student's work and is never
/// the name of a student.
static OWN_WORK: LazyRegex =
    regex!(r"(?i)^(?:cargo\.toml|starter|src|(?:lib|main|eight.?puzzle)\b.*\.rs.*)$");

/// Some course sites put a page of this name at the top of a download of submissions. The page is
/// no student's work.
const INDEX: &str = "index.html";

/// The folder or zip that holds the work of a whole class.
pub struct Download {
    pub store: Store,
    pub handins: Vec<Handin>,
    /// What the download holds that belongs to no student, such as `marking scheme.pdf`.
    pub strays: Vec<String>,
}

impl Download {
    /// Opens the folder or zip at `path`, and sorts it into hand-ins, one for each student or team.
    /// Fails if it holds no hand-in.
    pub fn open(path: &Path, course: &Course) -> anyhow::Result<Download> {
        let shown = path.display();
        let (store, entries) = Store::open(path).with_context(|| {
            format!("Name the folder or zip of submissions. {shown} cannot be read")
        })?;
        let (escaping, entries): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .partition(|entry| starts_outside(&entry.path));
        let mut download = Download {
            store,
            handins: Vec::new(),
            strays: escaping.into_iter().map(|entry| entry.path).collect(),
        };
        let real = fs_err::canonicalize(path)?;
        let title = if real.is_dir() {
            real.file_name()
        } else {
            real.file_stem()
        };
        let title = title.unwrap_or_default().to_string_lossy();
        let has = |name: &str| entries.iter().any(|entry| entry.path == name);
        if has("starter/src/lib.rs") || (has("Cargo.toml") && has("src/lib.rs")) {
            download.add(Identity::new(&title, ""), entries, 0);
        } else {
            let prefix = enclosing_folder(&entries, &title, download.store.is_zip());
            download.sort(entries, prefix, course)?;
        }
        ensure!(
            !download.handins.is_empty(),
            "{shown} holds no submissions.\nName a download from Canvas, Moodle, Blackboard, Brightspace \
             or Gradescope, or a folder with a folder, NAME.rs or NAME.zip for each student."
        );
        Ok(download)
    }

    /// Removes the hand-ins of the test accounts that have these `ids`, and lists them in `strays`,
    /// as belonging to no student.
    pub fn remove_test_accounts(&mut self, ids: &[String]) {
        let is_theirs = |handin: &mut Handin| ids.contains(&handin.owner.id);
        for Handin { owner, .. } in self.handins.extract_if(.., is_theirs) {
            let stray = format!("the work of {}, a test account", owner.title());
            self.strays.push(stray);
        }
    }

    fn add(&mut self, owner: Identity, entries: Vec<Entry>, prefix: usize) {
        self.handins.push(Handin {
            owner,
            entries,
            prefix,
            ..Handin::default()
        });
    }

    /// Groups the entries into hand-ins by their top-level names. `prefix` is the length of the
    /// folders that wrap the whole class, which each path starts with.
    fn sort(&mut self, entries: Vec<Entry>, prefix: usize, course: &Course) -> anyhow::Result<()> {
        let mut tops: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
        for entry in entries.into_iter().filter(|one| one.path.len() > prefix) {
            let top = first_part(&entry.path[prefix..]);
            tops.entry(top.into()).or_default().push(entry);
        }
        let mut submitters = match tops.remove(gradescope::METADATA) {
            Some(entries) => read_submitters(&mut self.store, &entries[0])?,
            None => HashMap::new(),
        };
        let names: Vec<&str> = tops.keys().map(String::as_str).collect();
        let labels = lms::labels(&names, &mut |top| start_of(&mut self.store, &tops[top][0]));
        let mut owned: BTreeMap<Identity, Vec<LabelledEntries>> = BTreeMap::new();
        for ((top, entries), labelled) in tops.into_iter().zip(labels) {
            let (lms, label) = labelled.unzip();
            if let Some(owners) = submitters.remove(&top) {
                for owner in owners {
                    self.add(owner, entries.clone(), prefix);
                }
            } else if let Some(label) =
                label.or_else(|| plain_label(&mut self.store, &top, &entries[0], prefix))
            {
                let groups = owned.entry(label.owner.clone()).or_default();
                groups.push(LabelledEntries {
                    lms,
                    label,
                    entries,
                });
            } else if top != INDEX {
                self.strays
                    .push(entries[0].path[..prefix].to_string() + &top);
            }
        }
        let handin = |groups: &Vec<LabelledEntries>| Handin::new(groups, prefix, course);
        self.handins.extend(owned.values().map(handin));
        Ok(())
    }
}

fn first_part(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The length of the start of each path that only wraps the whole class. For `week 9/a.rs` and
/// `week 9/b.rs` in a zip, that is the length of `week 9/`. The folder of a lone student is not
/// counted. `title` is the download's own name.
fn enclosing_folder(entries: &[Entry], title: &str, is_zip: bool) -> usize {
    let (mut prefix, mut surely_wrapping) = (0, 0);
    loop {
        let paths = entries.iter().filter_map(|entry| entry.path.get(prefix..));
        let paths: Vec<&str> = paths.filter(|path| !path.is_empty()).collect();
        let tops: BTreeSet<&str> = paths.iter().map(|path| first_part(path)).collect();
        let tops: Vec<&str> = tops.into_iter().collect();
        let folders = paths.iter().filter_map(|path| path.split_once('/'));
        let folders: BTreeSet<&str> = folders.map(|(folder, _)| folder).collect();
        let is_a_student = |top: &&&str| folders.contains(*top) || WORK.is_match(top);
        // A zip is a class if it has two students' files or folders. A folder needs three, since
        // two may well be one student's two versions.
        let is_a_class = tops.iter().filter(is_a_student).count() >= if is_zip { 2 } else { 3 };
        let is_own_work = tops.iter().any(|top| OWN_WORK.is_match(top));
        let labels = lms::labels(&tops, &mut |_| String::new());
        let is_a_sites = labels.iter().any(Option::is_some) || tops.contains(&gradescope::METADATA);
        if is_a_sites || (is_a_class && !is_own_work) {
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

/// Takes the name of a top-level file or folder as its student's name, where no course site chose
/// that name. That goes for a folder, `NAME.rs`, an archive, or any file that holds the puzzle.
/// Anything else is no student's work, and gives `None`.
fn plain_label(store: &mut Store, top: &str, first: &Entry, prefix: usize) -> Option<Label> {
    let name = match WORK.captures(top) {
        _ if top.starts_with('.') => return None,
        _ if first.is_folder() || first.path[prefix..].contains('/') => top,
        Some(found) => found.get(1)?.as_str(),
        None if first.kind != EntryKind::File => top,
        None if start_of(store, first).contains("struct EightPuzzle") => {
            top.rsplit_once('.').map_or(top, |(stem, _)| stem)
        }
        None => return None,
    };
    Some(Label {
        owner: Identity::new(name, ""),
        ..Label::default()
    })
}

/// The first 64 KiB of a file as text, or empty text if it cannot be read. The error can be
/// dropped, since the file is later reported anyway, as belonging to no student or as unreadable.
fn start_of(store: &mut Store, entry: &Entry) -> String {
    decode(&store.start_of(entry, 64 * 1024).unwrap_or_default())
}

/// Reads Gradescope's metadata file, and returns the students of each folder by the folder's name.
fn read_submitters(
    store: &mut Store,
    entry: &Entry,
) -> anyhow::Result<HashMap<String, Vec<Identity>>> {
    let mut read = || {
        let limit = gradescope::METADATA_LIMIT;
        let bytes = store.start_of(entry, limit + 1)?;
        let fits = bytes.len() as u64 <= limit;
        ensure!(fits, "it is over the limit of {} MiB", limit >> 20);
        gradescope::submitters(&decode(&bytes))
    };
    let name = &entry.path;
    read().with_context(|| format!("Export the submissions again. {name} cannot be read"))
}
