//! Turns a download and a roster into one job for each student.

use crate::intake::{self, NoFile, Search, Store, Student, attendance, roster};
use crate::results::file_names::FileNames;
use crate::results::folder::FOLDERS;
use engine::signals;
use std::path::Path;
use std::{fs, io};

/// One student, ready to mark. The text waits on disk, so that memory does not grow with the class.
pub struct Job {
    pub student: Student,
    pub stem: String,
    /// Where the file to grade is in the download.
    pub file: Result<String, NoFile>,
    pub remarks: Vec<String>,
}

pub fn feedback_name(stem: &str) -> String {
    format!("feedback/{stem}.txt")
}

pub fn source_name(stem: &str) -> String {
    format!("sources/{stem}.rs")
}

pub fn prepare(
    store: &mut Store,
    mut students: Vec<Student>,
    roster: Option<&[roster::Person]>,
    staged: &Path,
) -> io::Result<Vec<Job>> {
    FOLDERS
        .iter()
        .try_for_each(|name| fs::create_dir(staged.join(name)))?;
    let attendance = roster.map(|roster| attendance::take(roster, &mut students));
    let (mut jobs, mut names) = (Vec::new(), FileNames::default());
    for (index, student) in students.into_iter().enumerate() {
        signals::check()?;
        let Search {
            found,
            passed_over: mut remarks,
        } = intake::find(store, &student);
        if attendance
            .as_ref()
            .is_some_and(|attendance| !attendance.listed[index])
        {
            remarks.push("not on the roster".into());
        }
        let stem = names.next(&student.name, &student.id);
        if let Ok(file) = &found {
            fs::write(staged.join(source_name(&stem)), &file.text)?;
        }
        jobs.push(Job {
            student,
            stem,
            file: found.map(|file| file.path),
            remarks,
        });
    }
    for (student, in_doubt) in attendance
        .into_iter()
        .flat_map(|attendance| attendance.absent)
    {
        let reason = match in_doubt {
            true => NoFile::Unclear("the roster has this name more often than the download, and the ids do not say who is missing".into()),
            false => NoFile::Nothing("on the roster, but not in the download".into()),
        };
        let (stem, remarks) = (names.next(&student.name, &student.id), Vec::new());
        jobs.push(Job {
            student,
            stem,
            file: Err(reason),
            remarks,
        });
    }
    jobs.sort_by_cached_key(|job| job.student.name.to_lowercase());
    Ok(jobs)
}
