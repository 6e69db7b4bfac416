//! A run's files are all made in a temporary folder, so a run that fails leaves the results alone.

use super::file_names::{AMBIGUOUS, FEEDBACK, FileNames, GITIGNORE, SOURCES, safe, source_name};
use crate::intake::adjustments::adjustment::{Adjustment, Replacement};
use crate::intake::attendance::Member;
use crate::intake::handin::Handin;
use crate::intake::search::{NoFile, Search};
use crate::intake::store::Store;
use crate::intake::versions::Submission;
use crate::intake::{Tables, single};
use crate::work_code::WorkCode;
use anyhow::{Context, anyhow};
use engine::{Course, SOURCE_LIMIT, Scratch, signals};
use fs_err as fs;
use std::io;
use std::path::Path;

/// For one student. What is past either limit can still be had from the download.
const MOST_FILES: usize = 20;
const MOST_BYTES: u64 = 64 << 20;

/// One student, ready to mark. The text waits on disk, so that memory does not grow with the class.
pub struct Student {
    pub member: Member,
    pub adjustment: Adjustment,
    /// What the student's feedback and source are named by.
    pub stem: String,
    /// Where the file to grade came from.
    pub file: Result<String, NoFile>,
    /// The checksum of that file.
    pub source: Option<u32>,
    /// What the download has for them.
    pub work: WorkCode,
    /// The adjustments name a file, and it is not the one that would have been graded.
    pub has_another_file: bool,
    /// What a person should know of their other files.
    pub remarks: Vec<String>,
    pub earlier_files: usize,
    /// `--replace-marks` covers this student.
    pub may_replace_mark: bool,
}

pub struct Staging {
    folder: Scratch,
    stems: FileNames,
}

impl Staging {
    pub fn new() -> io::Result<Staging> {
        let (folder, stems) = (Scratch::new()?, FileNames::default());
        for name in [FEEDBACK, SOURCES] {
            fs::create_dir(folder.path().join(name))?;
        }
        let ignored = "# Students' names and marks stay out of git.\n*\n";
        fs::write(folder.path().join(GITIGNORE), ignored)?;
        Ok(Staging { folder, stems })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Finds the student's file to grade, and stages it.
    pub fn add(
        &mut self,
        member: Member,
        adjustment: Adjustment,
        store: &mut Store,
        tables: &Tables,
        course: &Course,
    ) -> anyhow::Result<Student> {
        signals::check()?;
        let mut search = match &member.handin {
            Ok(handin) => handin.search(store, course),
            Err(reason) => Search::without_a_file(reason.clone()),
        };
        let work = member.handin.as_ref().map_or(WorkCode::NONE, |handin| {
            WorkCode(checksum(handin, &search, store))
        });
        let (stem, mut remarks) = (self.stems.next(&member.identity), Vec::new());
        // These stay once the row is settled, since the adjustment may name one of them.
        let set_out = self.set_out(store, &search, &stem)?;
        if let Some(file) = &adjustment.file {
            let (found, adjustments) = (read_replacement(file, course), &tables.adjustments);
            search.found = Ok(found.map_err(|fault| adjustments.refusal(&[(file.line, fault)]))?);
        } else {
            remarks.extend(search.passed_over.into_iter().take(5));
            remarks.extend(set_out.map(|folder| format!("the files are in {folder}")));
        }
        let text = search.found.as_ref().ok().map(|file| &file.text);
        if let Some(text) = text {
            fs::write(self.path().join(source_name(&stem)), text)?;
        }
        let source = text.map(|text| crc32fast::hash(text.as_bytes()));
        Ok(Student {
            has_another_file: adjustment.file.is_some() && source != Some(work.0),
            member,
            adjustment,
            stem,
            source,
            file: search.found.map(|file| file.path),
            work,
            remarks,
            earlier_files: search.earlier_files,
            may_replace_mark: false,
        })
    }

    /// Puts the files of an unclear row where a person can open them, and gives that folder.
    fn set_out(
        &self,
        store: &mut Store,
        search: &Search,
        stem: &str,
    ) -> io::Result<Option<String>> {
        if !matches!(search.found, Err(NoFile::Unclear(_))) {
            return Ok(None);
        }
        let mut room = MOST_BYTES;
        let rivals = search.rivals.iter();
        let rivals = rivals.map(|file| (&file.path, file.text.clone().into_bytes()));
        // The row's note already says what could not be read.
        let unopened = search.unopened.iter().take(MOST_FILES).filter_map(|entry| {
            let bytes = store.start_of(entry, room + 1).ok()?;
            room = room.checked_sub(bytes.len() as u64)?;
            Some((&entry.path, bytes))
        });
        let name = format!("{AMBIGUOUS}/{stem}/");
        let folder = self.path().join(&name);
        for (number, (path, bytes)) in (1..=MOST_FILES).zip(rivals.chain(unopened)) {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(numbered(number, path)), bytes)?;
        }
        Ok(folder.exists().then_some(name))
    }
}

/// Of the file to grade, or where there is no one file, of whatever was handed in.
fn checksum(handin: &Handin, search: &Search, store: &mut Store) -> u32 {
    if let Ok(file) = &search.found {
        return crc32fast::hash(file.text.as_bytes());
    }
    let mut hasher = crc32fast::Hasher::new_with_initial(WorkCode::NONE.0 + 1);
    for entry in handin.typed_in.iter().chain(&handin.entries).take(100) {
        hasher.update(&store.start_of(entry, SOURCE_LIMIT).unwrap_or_default());
    }
    hasher.finalize()
}

fn read_replacement(file: &Replacement, course: &Course) -> anyhow::Result<Submission> {
    let shown = file.path.display();
    let found = single::find(&file.path, course);
    let found = found.with_context(|| format!("the file {shown} cannot be read"))?;
    let found =
        found.map_err(|why| anyhow!("{shown} gives no one file to grade: {}", why.cause()))?;
    let path = single::path_of(&found, &file.as_written);
    Ok(Submission { path, ..found })
}

/// The numbers follow the order in the row's note, and keep two files named `lib.rs` apart.
fn numbered(number: usize, path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let parts = name.split('.').map(safe).filter(|part| !part.is_empty());
    let name: Vec<char> = Vec::from_iter(parts).join(".").chars().collect();
    // A site puts its own part of a name first.
    let end: String = name[name.len().saturating_sub(50)..].iter().collect();
    format!("{number}-{end}")
}
