//! Finds the one file to grade among some entries, looking inside zips.

use super::candidate::{Candidate, Choice, choose, is_rust, project_of};
use super::listed;
use super::store::{Entry, Kind, Store};
use common::text::decode;
use engine::SOURCE_LIMIT;
use std::io::{self, Read, Seek, Write};

const NESTING_LIMIT: usize = 3;
const UNPACKED_LIMIT: u64 = 1 << 30;
/// All the files of one student that are read as text.
const TEXT_LIMIT: u64 = 64 << 20;
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];
/// These may quote the puzzle, or be zips inside, but are never the file.
const DOCUMENTS: [&str; 12] = [
    "md", "html", "htm", "rtf", "pdf", "docx", "odt", "pptx", "xlsx", "json", "patch", "diff",
];

pub struct Submission {
    pub path: String,
    pub text: String,
    pub is_untouched: bool,
}

/// Why there is no file to grade.
pub enum NoFile {
    Nothing(String),
    /// A person must choose between files, or open something that cannot be opened here.
    Unclear(String),
    /// The machine could not read it.
    Fault(String),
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
}

#[derive(Default)]
struct Searcher {
    candidates: Vec<Candidate>,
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

/// `prefix` is the length of the start of each path that is not the student's own choice.
pub fn search(store: &mut Store, entries: &[Entry], prefix: usize) -> Search {
    let mut searcher = Searcher::default();
    searcher.look_through(store, entries, prefix, "", 0);
    let Searcher {
        candidates,
        closed,
        unopened,
        useless,
        faults,
        others,
        projects,
        ..
    } = searcher;
    let Choice {
        mut likeliest,
        outranked,
    } = choose(candidates, &projects);
    let has_work = likeliest.iter().any(|file| !file.is_untouched);
    let found = match likeliest.len() {
        _ if !faults.is_empty() => Err(NoFile::Fault(listed(&faults))),
        _ if !has_work && !closed.is_empty() => Err(NoFile::Unclear(listed(&closed))),
        1 => Ok(likeliest.remove(0)),
        0 if !useless.is_empty() => Err(NoFile::Nothing(listed(&useless))),
        0 if others.is_empty() => Err(NoFile::Nothing("no files were handed in".into())),
        0 => Err(NoFile::Nothing(format!(
            "no Rust file defines EightPuzzle among: {}",
            listed(&others)
        ))),
        _ => {
            let paths: Vec<String> = likeliest.iter().map(|file| file.path.clone()).collect();
            Err(NoFile::Unclear(format!(
                "different files could be meant: {}",
                listed(&paths)
            )))
        }
    };
    let passed_over = match found {
        Ok(_) => [outranked, closed, useless].concat(),
        Err(_) => Vec::new(),
    };
    Search {
        found,
        passed_over,
        rivals: likeliest,
        unopened,
        earlier_files: 0,
    }
}

impl Searcher {
    fn look_through(
        &mut self,
        store: &mut Store,
        entries: &[Entry],
        prefix: usize,
        outer: &str,
        depth: usize,
    ) {
        for entry in entries {
            let path = format!("{outer}{}", entry.path);
            let mut folders = entry
                .path
                .get(prefix..)
                .unwrap_or_default()
                .rsplit('/')
                .skip(1);
            // Builds and editors keep copies in these.
            if folders.any(|name| name == "target" || (name.starts_with('.') && name != "..")) {
                continue;
            }
            if self.unpacked > UNPACKED_LIMIT || self.text_read > TEXT_LIMIT {
                // The right file may be among those not reached, so none is chosen.
                self.candidates.clear();
                self.closed = vec![
                    "it unpacks to more than 1 GiB, or to more than 64 MiB of small files".into(),
                ];
                return;
            }
            self.projects.extend(project_of(&path));
            let closed_before = self.closed.len();
            match &entry.kind {
                Kind::Folder => {}
                Kind::NotFollowed => self.useless.push(format!(
                    "{path} is a link or points outside, and was not followed"
                )),
                Kind::Unreadable(cause) => {
                    self.faults.push(format!("{path} cannot be read: {cause}"))
                }
                Kind::File => match self.look_at(store, entry, &path, depth) {
                    Ok(()) => {}
                    Err(error) if is_the_machines(&error) => {
                        self.faults.push(format!("{path} cannot be read: {error}"))
                    }
                    Err(error) if error.kind() == io::ErrorKind::Unsupported => self
                        .closed
                        .push(format!("{path} cannot be opened here: {error}")),
                    Err(error) => self.useless.push(format!("{path} is damaged: {error}")),
                },
            }
            if depth == 0 && self.closed.len() > closed_before {
                self.unopened.push(entry.clone());
            }
        }
    }

    fn look_at(
        &mut self,
        store: &mut Store,
        entry: &Entry,
        path: &str,
        depth: usize,
    ) -> io::Result<()> {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_rust = is_rust(&name);
        if DOCUMENTS.contains(&extension) {
            self.others.push(path.into());
            return Ok(());
        }
        let mut bytes = Vec::new();
        let mut file = store.read(entry)?;
        (&mut file).take(4).read_to_end(&mut bytes)?;
        if bytes == b"PK\x03\x04" || (extension == "zip" && !bytes.is_empty()) {
            return self.unzip(&bytes, file, path, depth + 1);
        }
        if OTHER_ARCHIVES.contains(&extension) {
            self.closed.push(format!(
                "{path} is not a zip, so it must be unpacked by hand"
            ));
            return Ok(());
        }
        file.take(SOURCE_LIMIT).read_to_end(&mut bytes)?;
        self.text_read += bytes.len() as u64;
        if bytes.len() as u64 > SOURCE_LIMIT {
            match is_rust {
                true => self
                    .closed
                    .push(format!("{path} is over the limit of 1 MiB")),
                false => self.others.push(path.into()),
            }
            return Ok(());
        }
        let text = decode(&bytes);
        if text.trim().is_empty() && (is_rust || extension == "zip") {
            self.useless.push(format!("{path} is empty"));
            return Ok(());
        }
        match Candidate::of(path, text) {
            Some(candidate) => self.candidates.push(candidate),
            None => self.others.push(path.into()),
        }
        Ok(())
    }

    fn unzip(&mut self, start: &[u8], rest: impl Read, path: &str, depth: usize) -> io::Result<()> {
        if depth > NESTING_LIMIT {
            self.closed.push(format!(
                "{path} is past the limit of {NESTING_LIMIT} zips, one inside another"
            ));
            return Ok(());
        }
        let mut copy = tempfile::tempfile()?;
        copy.write_all(start)?;
        self.unpacked += io::copy(
            &mut rest.take(UNPACKED_LIMIT + 1 - self.unpacked),
            &mut copy,
        )?;
        if self.unpacked > UNPACKED_LIMIT {
            self.closed
                .push(format!("{path} unpacks to more than the limit of 1 GiB"));
            return Ok(());
        }
        copy.rewind()?;
        let (mut store, entries) = Store::of_zip(copy)?;
        self.look_through(&mut store, &entries, 0, &format!("{path}/"), depth);
        Ok(())
    }
}

/// A damaged zip can ask for a seek that the system calls invalid.
fn is_the_machines(error: &io::Error) -> bool {
    error.raw_os_error().is_some() && error.kind() != io::ErrorKind::InvalidInput
}
