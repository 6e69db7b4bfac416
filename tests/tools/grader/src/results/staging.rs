//! Finds each student's file, and copies it into the staging folder: a temporary folder in which a
//! run builds all its output. A run that fails therefore leaves the results folder as it was.

use super::file_names::{AMBIGUOUS, FEEDBACK, FileNames, GITIGNORE, SOURCES, safe, source_name};
use crate::intake::adjustments::adjustment::{Adjustment, Replacement};
use crate::intake::attendance::Member;
use crate::intake::handin::Handin;
use crate::intake::search::{NoFile, Search};
use crate::intake::store::Store;
use crate::intake::versions::Submission;
use crate::intake::{Tables, single};
use crate::lateness::Lateness;
use crate::work_code::WorkCode;
use anyhow::{Context, anyhow};
use engine::{Course, SOURCE_LIMIT, Scratch, signals};
use fs_err as fs;
use std::io;
use std::path::Path;

/// When it is unclear which of a student's files to grade, at most this many are copied out for the
/// instructor. The rest can still be found in the download.
const MOST_FILES: usize = 20;
/// Archives that the grader cannot open, such as a `.7z`, are copied out for the instructor up to
/// this many bytes for each student.
const MOST_BYTES: u64 = 64 << 20;

/// One student, ready to be marked. The text of their file is kept in a temporary folder and not
/// here, so that a large class does not fill the memory.
pub struct Student {
    pub member: Member,
    pub adjustment: Adjustment,
    /// The student's file name without its extension, as in `feedback/<stem>.txt` and
    /// `sources/<stem>.rs`.
    pub stem: String,
    /// The path that the file to grade came from, or the reason why there is no such file.
    pub file: Result<String, NoFile>,
    /// The checksum of the file to grade, or `None` if there is no such file.
    pub checksum: Option<u32>,
    /// The checksum of what the student submitted. It stays the same if the instructor names
    /// another `file` to grade.
    pub work: WorkCode,
    /// Whether the instructor's adjustments name a `file` to grade that differs from the one in the
    /// download.
    pub has_another_file: bool,
    /// Remarks for the instructor about files that the student handed in but that were not graded.
    pub remarks: Vec<String>,
    /// How many of the student's files were ignored because a later attempt replaced them.
    pub earlier_files: usize,
    /// Whether `--replace-marks` allows this student's mark on the course site to be overwritten.
    pub may_replace_mark: bool,
}

impl Student {
    /// How late the student's work counts as. `late` or `days_late` in the instructor's adjustments
    /// overrides what the course site says.
    pub fn lateness(&self) -> Lateness {
        let on_the_site = self.member.lateness;
        match (self.adjustment.days_late, self.adjustment.late) {
            (Some(days), _) => Lateness::from_days(days),
            (None, Some(late)) if on_the_site.is_late() != Some(late) => Lateness::from_flag(late),
            _ => on_the_site,
        }
    }
}

/// A temporary folder, laid out like the results folder, in which a run builds its output.
pub struct StagingFolder {
    folder: Scratch,
    stems: FileNames,
}

impl StagingFolder {
    pub fn new() -> io::Result<StagingFolder> {
        let (folder, stems) = (Scratch::new()?, FileNames::default());
        for name in [FEEDBACK, SOURCES] {
            fs::create_dir(folder.path().join(name))?;
        }
        let ignored = "# Students' names and marks stay out of git.\n*\n";
        fs::write(folder.path().join(GITIGNORE), ignored)?;
        Ok(StagingFolder { folder, stems })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Finds the student's file to grade, and copies it into `sources/` in the staging folder.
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
            WorkCode(work_checksum(handin, &search, store))
        });
        let (stem, mut remarks) = (self.stems.next(&member.identity), Vec::new());
        // The candidate files are copied out even if the adjustments have chosen a `file`, since
        // that `file` may be the path of one of these copies.
        let copies = self.copy_unclear_files(store, &search, &stem)?;
        if let Some(file) = &adjustment.file {
            let (found, adjustments) = (read_replacement(file, course), &tables.adjustments);
            search.found = Ok(found.map_err(|error| adjustments.refusal(&[(file.line, error)]))?);
        } else {
            remarks.extend(search.passed_over.into_iter().take(5));
            remarks.extend(copies.map(|folder| format!("the files are in {folder}")));
        }
        let text = search.found.as_ref().ok().map(|file| &file.text);
        if let Some(text) = text {
            fs::write(self.path().join(source_name(&stem)), text)?;
        }
        let checksum = text.map(|text| crc32fast::hash(text.as_bytes()));
        Ok(Student {
            has_another_file: adjustment.file.is_some() && checksum != Some(work.0),
            member,
            adjustment,
            stem,
            checksum,
            file: search.found.map(|file| file.path),
            work,
            remarks,
            earlier_files: search.earlier_files,
            may_replace_mark: false,
        })
    }

    /// If it is unclear which of a student's files to grade, copies them into `ambiguous/<stem>/`
    /// for the instructor to open. Returns that folder's name, or `None` if nothing was copied.
    fn copy_unclear_files(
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
        // A file that cannot be read is skipped. The student's `note` column in `grades.csv`
        // already names it.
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

/// The checksum that tells one version of a student's work from another. It covers the file to
/// grade, or if no single file was found, whatever the student handed in.
fn work_checksum(handin: &Handin, search: &Search, store: &mut Store) -> u32 {
    if let Ok(file) = &search.found {
        return crc32fast::hash(file.text.as_bytes());
    }
    let mut hasher = crc32fast::Hasher::new_with_initial(WorkCode::NONE.0 + 1);
    for entry in handin.typed_in.iter().chain(&handin.entries).take(100) {
        hasher.update(&store.start_of(entry, SOURCE_LIMIT).unwrap_or_default());
    }
    hasher.finalize()
}

/// Reads the `file` that the instructor's adjustments name to be graded in place of the one that
/// the student submitted.
fn read_replacement(file: &Replacement, course: &Course) -> anyhow::Result<Submission> {
    let shown = file.path.display();
    let found = single::find(&file.path, course);
    let found = found.with_context(|| format!("the file {shown} cannot be read"))?;
    let found =
        found.map_err(|why| anyhow!("{shown} gives no one file to grade: {}", why.cause()))?;
    let path = single::path_of(&found, &file.as_written);
    Ok(Submission { path, ..found })
}

/// A safe name for the copy of a student's file, such as `2-lib.rs`. The number keeps two files of
/// the same name apart, and follows the order in which the `note` column of `grades.csv` lists
/// them.
fn numbered(number: usize, path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    let parts = name.split('.').map(safe).filter(|part| !part.is_empty());
    let parts: Vec<String> = parts.collect();
    let name: Vec<char> = parts.join(".").chars().collect();
    // A long name keeps its end, because a course site puts its own prefix before the student's
    // name for the file.
    let end: String = name[name.len().saturating_sub(50)..].iter().collect();
    format!("{number}-{end}")
}
