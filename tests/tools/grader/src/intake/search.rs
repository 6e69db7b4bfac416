//! Finds the one file to grade among some entries, looking inside zips.

use super::store::{Entry, EntryKind, Store};
use super::versions::{Submission, Version, choose, is_rust, project_of};
use crate::text::first_few;
use common::text::decode;
use engine::{Course, SOURCE_LIMIT, Scratch};
use std::io::{self, ErrorKind, Read};

const NESTING_LIMIT: usize = 3;
const UNPACKED_LIMIT: u64 = 1 << 30;
/// All the files of one student that are read as text.
const TEXT_LIMIT: u64 = 64 << 20;
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];
/// These may quote the puzzle, or be zips inside, but are never the file.
const DOCUMENTS: [&str; 12] = [
    "md", "html", "htm", "rtf", "pdf", "docx", "odt", "pptx", "xlsx", "json", "patch", "diff",
];

/// Why there is no file to grade. The student is told, so it speaks only of their own work.
#[derive(Debug, Clone)]
pub enum NoFile {
    Nothing(String),
    /// A person must choose between files, or open something that cannot be opened here.
    Unclear(String),
    /// The machine could not read it.
    Unreadable(String),
}

impl NoFile {
    pub fn cause(&self) -> &str {
        let (NoFile::Nothing(cause) | NoFile::Unclear(cause) | NoFile::Unreadable(cause)) = self;
        cause
    }
}

pub struct Search {
    pub found: Result<Submission, NoFile>,
    /// What was passed over although a file was found.
    pub passed_over: Vec<String>,
    /// The files that a person must choose between.
    pub rivals: Vec<Submission>,
    /// What a person must open, since it could not be looked into.
    pub unopened: Vec<Entry>,
    /// How many files were left alone because a later attempt replaced them.
    pub earlier_files: usize,
}

impl Search {
    pub fn without_a_file(reason: NoFile) -> Search {
        Search {
            found: Err(reason),
            passed_over: Vec::new(),
            rivals: Vec::new(),
            unopened: Vec::new(),
            earlier_files: 0,
        }
    }

    pub fn has_no_work(&self) -> bool {
        match &self.found {
            Ok(file) => file.is_untouched,
            Err(reason) => matches!(reason, NoFile::Nothing(_)),
        }
    }
}

#[derive(Default)]
struct Haul {
    versions: Vec<Version>,
    /// Things that may hold the file, but could not be looked into.
    closed: Vec<String>,
    /// The entries of the download that those are in.
    unopened: Vec<Entry>,
    /// Things that hold nothing to grade.
    useless: Vec<String>,
    faults: Vec<String>,
    others: Vec<String>,
    /// The top of each whole project, even one whose starter is of no use.
    projects: Vec<String>,
    unpacked: u64,
    text_read: u64,
}

/// Where some entries are: in the download itself, or in zips inside it.
#[derive(Clone, Copy)]
struct Within<'a> {
    /// The zips' own path, with a `/` after it.
    path: &'a str,
    prefix: usize,
    depth: usize,
    course: &'a Course,
}

/// `prefix` is the length of the start of each path that is not the student's own choice.
pub fn search(store: &mut Store, entries: &[Entry], prefix: usize, course: &Course) -> Search {
    let at = Within {
        path: "",
        prefix,
        depth: 0,
        course,
    };
    let mut haul = Haul::default();
    haul.look_through(store, entries, at);
    let (mut likeliest, outranked) = choose(haul.versions, &haul.projects);
    let has_work = likeliest.iter().any(|file| !file.is_untouched);
    let found = match likeliest.len() {
        _ if !haul.faults.is_empty() => Err(NoFile::Unreadable(first_few(&haul.faults))),
        _ if !has_work && !haul.closed.is_empty() => Err(NoFile::Unclear(first_few(&haul.closed))),
        1 => Ok(likeliest.remove(0)),
        0 if !haul.useless.is_empty() => Err(NoFile::Nothing(first_few(&haul.useless))),
        0 if haul.others.is_empty() => Err(NoFile::Nothing("no files were handed in".into())),
        0 => Err(NoFile::Nothing(format!(
            "no Rust file defines EightPuzzle among: {}",
            first_few(&haul.others)
        ))),
        _ => Err(NoFile::Unclear(format!(
            "different files could be meant: {}",
            first_few(likeliest.iter().map(|file| &file.path))
        ))),
    };
    let passed_over = match found {
        Ok(_) => [outranked, haul.closed, haul.useless].concat(),
        Err(_) => Vec::new(),
    };
    Search {
        found,
        passed_over,
        rivals: likeliest,
        unopened: haul.unopened,
        earlier_files: 0,
    }
}

impl Haul {
    fn look_through(&mut self, store: &mut Store, entries: &[Entry], at: Within) {
        for entry in entries {
            let path = format!("{}{}", at.path, entry.path);
            let own_part = entry.path.get(at.prefix..).unwrap_or_default();
            let mut folders = own_part.rsplit('/').skip(1);
            // Builds and editors keep copies in these.
            if folders.any(|name| name == "target" || (name.starts_with('.') && name != "..")) {
                continue;
            }
            if self.unpacked > UNPACKED_LIMIT || self.text_read > TEXT_LIMIT {
                // The right file may be among those not reached, so none is chosen.
                self.versions.clear();
                let cause = "it unpacks to more than 1 GiB, or to more than 64 MiB of small files";
                self.closed = vec![cause.into()];
                return;
            }
            self.projects.extend(project_of(&path));
            let closed_before = self.closed.len();
            if let Err(error) = self.look_at(store, entry, &path, at) {
                let (list, what) = match error.kind() {
                    ErrorKind::Unsupported => (&mut self.closed, "cannot be opened here"),
                    _ if is_the_machines(&error) => (&mut self.faults, "cannot be read"),
                    _ => (&mut self.useless, "is damaged"),
                };
                list.push(format!("{path} {what}: {error}"));
            }
            if at.depth == 0 && self.closed.len() > closed_before {
                self.unopened.push(entry.clone());
            }
        }
    }

    fn look_at(
        &mut self,
        store: &mut Store,
        entry: &Entry,
        path: &str,
        at: Within,
    ) -> io::Result<()> {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match &entry.kind {
            EntryKind::Folder => {}
            EntryKind::NotFollowed => {
                let cause = format!("{path} is a link or points outside, and was not followed");
                self.useless.push(cause);
            }
            EntryKind::Unreadable(cause) => self.faults.push(format!("{path}: {cause}")),
            EntryKind::File if DOCUMENTS.contains(&extension) => self.others.push(path.into()),
            EntryKind::File => {
                let start = store.start_of(entry, 4)?;
                if start == b"PK\x03\x04" || (extension == "zip" && !start.is_empty()) {
                    return self.unzip(store.read(entry)?, path, at);
                } else if OTHER_ARCHIVES.contains(&extension) {
                    return Err(closed("it is not a zip, so it must be unpacked by hand"));
                }
                let bytes = store.start_of(entry, SOURCE_LIMIT + 1)?;
                self.text_read += bytes.len() as u64;
                let text = (bytes.len() as u64 <= SOURCE_LIMIT).then(|| decode(&bytes));
                match text {
                    None if is_rust(&name) => return Err(closed("it is over the limit of 1 MiB")),
                    Some(text)
                        if text.trim().is_empty() && (is_rust(&name) || extension == "zip") =>
                    {
                        self.useless.push(format!("{path} is empty"));
                    }
                    _ => match text.and_then(|text| Version::if_puzzle(path, text, at.course)) {
                        Some(version) => self.versions.push(version),
                        None => self.others.push(path.into()),
                    },
                }
            }
        }
        Ok(())
    }

    fn unzip(&mut self, zip: impl Read, path: &str, at: Within) -> io::Result<()> {
        let mut at = at;
        if at.depth == NESTING_LIMIT {
            return Err(closed("it is past the limit of 3 zips, one inside another"));
        }
        let mut copy = tempfile::NamedTempFile::new_in(Scratch::parent())?;
        self.unpacked += io::copy(&mut zip.take(UNPACKED_LIMIT + 1 - self.unpacked), &mut copy)?;
        if self.unpacked > UNPACKED_LIMIT {
            return Err(closed("it unpacks to more than the limit of 1 GiB"));
        }
        let (mut store, entries) = Store::of_zip(copy.reopen()?)?;
        let path = format!("{path}/");
        (at.path, at.prefix, at.depth) = (&path, 0, at.depth + 1);
        self.look_through(&mut store, &entries, at);
        Ok(())
    }
}

fn closed(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, cause)
}

/// Damage shows as one of these few kinds, a seek that the system calls invalid among them.
fn is_the_machines(error: &io::Error) -> bool {
    use ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};
    !matches!(
        error.kind(),
        InvalidData | InvalidInput | UnexpectedEof | Other
    )
}
