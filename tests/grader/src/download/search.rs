//! Finds the one file to grade among all that a student handed in.

use super::Student;
use super::store::{Entry, Kind, Store};
use coach::{Outline, SOURCE_LIMIT};
use common::text::{decode, excerpt};
use std::io::{self, Read, Seek, Write};

const NESTING_LIMIT: usize = 3;
const UNPACKED_LIMIT: u64 = 1 << 30;
/// All the files of one student that are read as text.
const TEXT_LIMIT: u64 = 64 << 20;
const STARTER: &str = "/starter/src/lib.rs";
const OTHER_ARCHIVES: [&str; 7] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"];
/// These may quote the puzzle, or be zips inside, but are never the file.
const DOCUMENTS: [&str; 12] = [
    "md", "html", "htm", "rtf", "pdf", "docx", "odt", "pptx", "xlsx", "json", "patch", "diff",
];

#[derive(Debug)]
pub enum Found {
    File {
        path: String,
        text: String,
    },
    Nothing(String),
    /// A person must choose between files, or open something that cannot be opened here.
    Unclear(String),
    /// The machine could not read it.
    Fault(String),
}

pub struct Search {
    pub found: Found,
    /// What was passed over although a file was found.
    pub passed_over: Vec<String>,
}

struct Candidate {
    path: String,
    /// In lower case, with a `/` in front.
    key: String,
    text: String,
    is_untouched: bool,
    /// Lower is likelier.
    rank: u8,
}

#[derive(Default)]
struct Searcher {
    candidates: Vec<Candidate>,
    /// Things that may hold the file, but could not be looked into.
    closed: Vec<String>,
    /// Things that hold nothing to grade.
    useless: Vec<String>,
    faults: Vec<String>,
    others: Vec<String>,
    unpacked: u64,
    text_read: u64,
}

pub fn find(store: &mut Store, student: &Student) -> Search {
    let mut searcher = Searcher::default();
    searcher.look_through(store, &student.entries, student.prefix, "", 0);
    let Searcher {
        candidates,
        closed,
        useless,
        faults,
        others,
        ..
    } = searcher;
    let found = match &likeliest(candidates)[..] {
        _ if !faults.is_empty() => Found::Fault(listed(&faults)),
        [only] => Found::File {
            path: only.path.clone(),
            text: only.text.clone(),
        },
        [] if !closed.is_empty() => Found::Unclear(listed(&closed)),
        [] if !useless.is_empty() => Found::Nothing(listed(&useless)),
        [] if others.is_empty() => Found::Nothing("no files were handed in".into()),
        [] => Found::Nothing(format!(
            "no Rust file defines EightPuzzle among: {}",
            listed(&others)
        )),
        several => {
            let paths: Vec<String> = several.iter().map(|file| file.path.clone()).collect();
            Found::Unclear(format!(
                "different files could be meant: {}",
                listed(&paths)
            ))
        }
    };
    let passed_over = match found {
        Found::File { .. } => [closed, useless].concat(),
        _ => Vec::new(),
    };
    Search { found, passed_over }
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
                    Err(error)
                        if error
                            .raw_os_error()
                            .is_some_and(|_| error.kind() != io::ErrorKind::InvalidInput) =>
                    {
                        self.faults.push(format!("{path} cannot be read: {error}"))
                    }
                    Err(error) if error.kind() == io::ErrorKind::Unsupported => self
                        .closed
                        .push(format!("{path} cannot be opened here: {error}")),
                    Err(error) => self.useless.push(format!("{path} is damaged: {error}")),
                },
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
        let key = format!("/{}", path.to_lowercase());
        let name = key.rsplit('/').next().unwrap_or_default();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_rust = name.ends_with(".rs") || name.ends_with(".rs.txt");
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
        // Pictures and programs are not worth reading on.
        if is_rust || matches!(extension, "" | "txt") || name.contains(".rs") || bytes.is_ascii() {
            file.take(SOURCE_LIMIT).read_to_end(&mut bytes)?;
        }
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
        let outline = Outline::of(if text.contains("EightPuzzle") {
            &text
        } else {
            ""
        });
        let rank = match (outline.defines_puzzle(), is_rust) {
            _ if key.ends_with(STARTER) => 0,
            (true, true) => 0,
            (true, false) if !text.contains('\0') => 1,
            // A slip such as an unclosed quote hides the struct, and a new name is a changed interface.
            (false, true) if text.contains("fn legal_move") && text.contains("empty_row") => 2,
            _ => {
                self.others.push(path.into());
                return Ok(());
            }
        };
        let (path, is_untouched) = (path.into(), outline.is_untouched());
        self.candidates.push(Candidate {
            path,
            key,
            text,
            is_untouched,
            rank,
        });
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

/// The different files that could be meant.
fn likeliest(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let project = |file: &Candidate| {
        Some((
            format!("{}/", file.key.strip_suffix(STARTER)?),
            file.is_untouched,
        ))
    };
    let projects: Vec<(String, bool)> = candidates.iter().filter_map(project).collect();
    // In a project the file is the starter's, unless that is untouched and the work may be elsewhere.
    candidates.retain(|file| {
        let is_outranked = |(top, is_untouched): &(String, bool)| match file.key.strip_prefix(top) {
            Some(rest) => {
                !is_untouched || rest.starts_with("solution/") || rest.starts_with("tests/")
            }
            None => false,
        };
        file.key.ends_with(STARTER) || !projects.iter().any(is_outranked)
    });
    // A backup or a text file is only a rival when the likelier file has no work in it.
    let worked_on = candidates.iter().filter(|file| !file.is_untouched);
    let best = worked_on.map(|file| file.rank).min().unwrap_or(u8::MAX);
    candidates.retain(|file| file.rank <= best || (file.rank == 1 && file.key.ends_with(".txt")));
    candidates.sort_by(|a, b| a.text.trim_end().cmp(b.text.trim_end()));
    candidates.dedup_by(|a, b| a.text.trim_end() == b.text.trim_end());
    candidates.sort_by(|a, b| a.path.cmp(&b.path));
    candidates
}

fn listed(items: &[String]) -> String {
    let mut shown: Vec<String> = items
        .iter()
        .take(5)
        .map(|item| excerpt(item, 300))
        .collect();
    shown.extend((items.len() > 5).then(|| format!("and {} more", items.len() - 5)));
    shown.join("; ")
}
