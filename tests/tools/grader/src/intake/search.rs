//! Finds the one file to grade among a student's files, looking inside zips too.

use super::store::{Entry, EntryKind, Store};
use super::versions::{Submission, Version, choose, is_rust, project_of};
use crate::text::first_few;
use common::text::decode;
use engine::{Course, SOURCE_LIMIT, Scratch};
use std::io::{self, ErrorKind, Read};

/// The most zips, one inside another, that are opened.
const NESTING_LIMIT: usize = 3;
/// The most bytes (1 GiB) that are unpacked from zips inside one student's submission, so that a
/// zip bomb cannot fill the disk.
const UNPACKED_LIMIT: u64 = 1 << 30;
/// The most bytes that are read as text for one student, over all their files.
const TEXT_LIMIT: u64 = 64 << 20;
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];
/// A file with one of these extensions is never graded or opened, although a report may quote the
/// puzzle and a `docx` is really a zip.
const DOCUMENTS: [&str; 12] = [
    "md", "html", "htm", "rtf", "pdf", "docx", "odt", "pptx", "xlsx", "json", "patch", "diff",
];

/// Why there is no file to grade. The student is shown the text, so it must mention no other
/// student.
#[derive(Debug, Clone)]
pub enum NoFile {
    /// The student handed in nothing that could be graded.
    Nothing(String),
    /// The instructor must choose between files, or open a file that the grader cannot open.
    Unclear(String),
    /// This machine could not read the work, for a reason such as a missing permission.
    Unreadable(String),
}

impl NoFile {
    pub fn cause(&self) -> &str {
        let (NoFile::Nothing(cause) | NoFile::Unclear(cause) | NoFile::Unreadable(cause)) = self;
        cause
    }
}

/// The result of searching one student's work for the file to grade.
pub struct Search {
    pub found: Result<Submission, NoFile>,
    /// When a file was found, a remark on each thing that was not graded, such as another version
    /// or a damaged zip.
    pub passed_over: Vec<String>,
    /// The different files that are equally likely to be meant, which a person must choose between.
    pub rivals: Vec<Submission>,
    /// The files that the grader could not look into, such as a `.rar`, which a person must open.
    pub unopened: Vec<Entry>,
    /// How many files were not graded because a later attempt replaced them.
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

    /// Whether the search found nothing at all, or only a starter with nothing filled in.
    pub fn has_no_work(&self) -> bool {
        match &self.found {
            Ok(file) => file.is_untouched,
            Err(reason) => matches!(reason, NoFile::Nothing(_)),
        }
    }
}

/// Everything that a search has come across so far in one student's files.
#[derive(Default)]
struct SeenFiles {
    versions: Vec<Version>,
    /// A message for each file that may hold the puzzle but cannot be opened here, such as a
    /// `.rar`.
    cannot_open: Vec<String>,
    /// The submitted files that cannot be opened here. For a file inside a student's zip, this
    /// holds the zip.
    unopened: Vec<Entry>,
    /// A message for each file that holds nothing to grade: it is empty, damaged or a link.
    useless: Vec<String>,
    /// A message for each file that this machine failed to read, through no mistake of the
    /// student's.
    read_errors: Vec<String>,
    /// The paths of the files that are not the puzzle, such as a report.
    other_files: Vec<String>,
    /// The top folder of each copy of the project that students were given, known by its
    /// `starter/src/lib.rs`. A copy counts even if that file is empty.
    projects: Vec<String>,
    bytes_unpacked: u64,
    bytes_read: u64,
}

/// Where the entries being searched are: in the download itself, or in a zip inside it.
#[derive(Clone, Copy)]
struct Location<'a> {
    /// The path of the enclosing zip with a `/` after it, such as `a.zip/inner.zip/`. It is empty
    /// in the download itself.
    path: &'a str,
    /// How many bytes at the start of each entry's path the student did not choose.
    prefix: usize,
    /// How many zips inside the download enclose the entries.
    depth: usize,
    course: &'a Course,
}

/// Searches one student's `entries` for the file to grade. `prefix` is how many bytes at the start
/// of each path the student did not choose, such as the class's folder.
pub fn search(store: &mut Store, entries: &[Entry], prefix: usize, course: &Course) -> Search {
    let at = Location {
        path: "",
        prefix,
        depth: 0,
        course,
    };
    let mut seen = SeenFiles::default();
    seen.look_through(store, entries, at);
    let (mut likeliest, outranked) = choose(seen.versions, &seen.projects);
    let has_work = likeliest.iter().any(|file| !file.is_untouched);
    let found = match likeliest.len() {
        _ if !seen.read_errors.is_empty() => Err(NoFile::Unreadable(first_few(&seen.read_errors))),
        _ if !has_work && !seen.cannot_open.is_empty() => {
            Err(NoFile::Unclear(first_few(&seen.cannot_open)))
        }
        1 => Ok(likeliest.remove(0)),
        0 if !seen.useless.is_empty() => Err(NoFile::Nothing(first_few(&seen.useless))),
        0 if seen.other_files.is_empty() => Err(NoFile::Nothing("no files were handed in".into())),
        0 => Err(NoFile::Nothing(format!(
            "no Rust file defines EightPuzzle among: {}",
            first_few(&seen.other_files)
        ))),
        _ => Err(NoFile::Unclear(format!(
            "different files could be meant: {}",
            first_few(likeliest.iter().map(|file| &file.path))
        ))),
    };
    let passed_over = match found {
        Ok(_) => [outranked, seen.cannot_open, seen.useless].concat(),
        Err(_) => Vec::new(),
    };
    Search {
        found,
        passed_over,
        rivals: likeliest,
        unopened: seen.unopened,
        earlier_files: 0,
    }
}

impl SeenFiles {
    fn look_through(&mut self, store: &mut Store, entries: &[Entry], at: Location) {
        for entry in entries {
            let path = format!("{}{}", at.path, entry.path);
            let own_part = entry.path.get(at.prefix..).unwrap_or_default();
            let mut folders = own_part.rsplit('/').skip(1);
            // Skip `target` and hidden folders, where builds and editors keep copies of the file.
            if folders.any(|name| name == "target" || (name.starts_with('.') && name != "..")) {
                continue;
            }
            if self.bytes_unpacked > UNPACKED_LIMIT || self.bytes_read > TEXT_LIMIT {
                // The right file may be among the files not yet searched, so none of those found is
                // chosen.
                self.versions.clear();
                let cause = "it unpacks to more than 1 GiB, or to more than 64 MiB of small files";
                self.cannot_open = vec![cause.into()];
                return;
            }
            self.projects.extend(project_of(&path));
            let cannot_open_before = self.cannot_open.len();
            if let Err(error) = self.look_at(store, entry, &path, at) {
                let (list, what) = match error.kind() {
                    ErrorKind::Unsupported => (&mut self.cannot_open, "cannot be opened here"),
                    _ if is_a_machine_error(&error) => (&mut self.read_errors, "cannot be read"),
                    _ => (&mut self.useless, "is damaged"),
                };
                list.push(format!("{path} {what}: {error}"));
            }
            if at.depth == 0 && self.cannot_open.len() > cannot_open_before {
                self.unopened.push(entry.clone());
            }
        }
    }

    fn look_at(
        &mut self,
        store: &mut Store,
        entry: &Entry,
        path: &str,
        at: Location,
    ) -> io::Result<()> {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        match &entry.kind {
            EntryKind::Folder => {}
            EntryKind::NotFollowed => {
                let cause = format!("{path} is a link or points outside, and was not followed");
                self.useless.push(cause);
            }
            EntryKind::Unreadable(cause) => self.read_errors.push(format!("{path}: {cause}")),
            EntryKind::File if DOCUMENTS.contains(&extension) => self.other_files.push(path.into()),
            EntryKind::File => {
                let start = store.start_of(entry, 4)?;
                if start == b"PK\x03\x04" || (extension == "zip" && !start.is_empty()) {
                    return self.unzip(store.read(entry)?, path, at);
                } else if OTHER_ARCHIVES.contains(&extension) {
                    let cause = "it is not a zip, so it must be unpacked by hand";
                    return Err(cannot_open(cause));
                }
                let bytes = store.start_of(entry, SOURCE_LIMIT + 1)?;
                self.bytes_read += bytes.len() as u64;
                let text = (bytes.len() as u64 <= SOURCE_LIMIT).then(|| decode(&bytes));
                match text {
                    None if is_rust(&name) => {
                        return Err(cannot_open("it is over the limit of 1 MiB"));
                    }
                    Some(text)
                        if text.trim().is_empty() && (is_rust(&name) || extension == "zip") =>
                    {
                        self.useless.push(format!("{path} is empty"));
                    }
                    _ => match text.and_then(|text| Version::if_puzzle(path, text, at.course)) {
                        Some(version) => self.versions.push(version),
                        None => self.other_files.push(path.into()),
                    },
                }
            }
        }
        Ok(())
    }

    fn unzip(&mut self, zip: impl Read, path: &str, at: Location) -> io::Result<()> {
        if at.depth == NESTING_LIMIT {
            let cause = "it is past the limit of 3 zips, one inside another";
            return Err(cannot_open(cause));
        }
        let mut copy = tempfile::NamedTempFile::new_in(Scratch::parent())?;
        let bytes_left = UNPACKED_LIMIT - self.bytes_unpacked;
        self.bytes_unpacked += io::copy(&mut zip.take(bytes_left + 1), &mut copy)?;
        if self.bytes_unpacked > UNPACKED_LIMIT {
            return Err(cannot_open("it unpacks to more than the limit of 1 GiB"));
        }
        let (mut store, entries) = Store::from_zip(copy.reopen()?)?;
        let path = format!("{path}/");
        let mut inside = at;
        inside.path = &path;
        inside.prefix = 0;
        inside.depth += 1;
        self.look_through(&mut store, &entries, inside);
        Ok(())
    }
}

/// The error for a file that may hold the puzzle, but that a person must open.
fn cannot_open(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, cause)
}

/// Whether an error comes from this machine, and not from a damaged file. A damaged zip gives only
/// the four kinds listed here. `InvalidInput` is one, since a bad offset makes a seek fail.
fn is_a_machine_error(error: &io::Error) -> bool {
    use ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};
    !matches!(
        error.kind(),
        InvalidData | InvalidInput | UnexpectedEof | Other
    )
}
