//! Turns the class into one job for each student, and stages the file to grade.

use crate::intake::adjustments::{Adjustment, Adjustments, Replacement};
use crate::intake::attendance::{Attendee, Presence};
use crate::intake::roster::Roster;
use crate::intake::{self, NoFile, Search, Store, Student, Submission};
use crate::results::file_names::{FileNames, source_name};
use crate::results::folder::{FEEDBACK, SOURCES};
use crate::results::unclear;
use anyhow::{Context, bail};
use common::text::{decode, read_limited};
use engine::{SOURCE_LIMIT, signals};
use std::fs;
use std::path::Path;

/// One student, ready to mark. The text waits on disk, so that memory does not grow with the class.
pub struct Job {
    pub student: Student,
    /// Their place on the roster.
    pub person: Option<usize>,
    pub is_in_download: bool,
    /// They are not in this download, but were marked before, so their 0 is no mark to add to.
    pub has_work_elsewhere: bool,
    pub stem: String,
    /// Where the file to grade came from.
    pub file: Result<String, NoFile>,
    /// What a person should look at.
    pub remarks: Vec<String>,
    pub earlier_files: usize,
    pub adjustment: Adjustment,
}

pub fn prepare(
    store: &mut Store,
    class: Vec<Attendee>,
    roster: Option<&Roster>,
    adjustments: &Adjustments,
    staged: &Path,
) -> anyhow::Result<Vec<Job>> {
    let shares = adjustments.share_out(&class, roster)?;
    for name in [FEEDBACK, SOURCES] {
        fs::create_dir(staged.join(name))?;
    }
    let (mut jobs, mut names) = (Vec::new(), FileNames::default());
    for (attendee, adjustment) in class.into_iter().zip(shares) {
        signals::check()?;
        let student = attendee.student;
        let is_in_download = matches!(attendee.presence, Presence::InDownload);
        let mut search = match attendee.presence {
            Presence::InDownload => intake::find(store, &student),
            Presence::Missing(reason) => Search::without_a_file(reason),
            Presence::Unidentified if !adjustment.gives_a_mark() => continue,
            Presence::Unidentified => Search::without_a_file(NoFile::Unclear(
                "could not be matched to the download".into(),
            )),
        };
        let stem = names.next(&student.name, &student.id);
        // These stay once the row is settled, since the adjustment may name one of them.
        let set_out = unclear::set_out(store, &search, &stem, staged)?;
        let mut remarks = Vec::from_iter(attendee.remark);
        if let Some(file) = &adjustment.file {
            let found = read_replacement(file);
            search.found = Ok(found.map_err(|fault| adjustments.refusal(file.line, fault))?);
        } else {
            remarks.extend(search.passed_over.into_iter().take(5));
            remarks.extend(set_out.map(|folder| format!("the files are in {folder}")));
        }
        if let Ok(file) = &search.found {
            fs::write(staged.join(source_name(&stem)), &file.text)?;
        }
        jobs.push(Job {
            student,
            person: attendee.person,
            is_in_download,
            has_work_elsewhere: false,
            stem,
            file: search.found.map(|file| file.path),
            remarks,
            earlier_files: search.earlier_files,
            adjustment,
        });
    }
    jobs.sort_by_cached_key(|job| job.student.name.to_lowercase());
    Ok(jobs)
}

/// A plain file is graded whatever it holds. In a zip or a folder, the file is looked for.
fn read_replacement(file: &Replacement) -> anyhow::Result<Submission> {
    let Replacement {
        path, as_written, ..
    } = file;
    let unreadable = || format!("the file {} cannot be read", path.display());
    let is_zip = as_written.to_lowercase().ends_with(".zip");
    if path.is_file() && !is_zip {
        let text = decode(&read_limited(path, SOURCE_LIMIT).with_context(unreadable)?);
        return Ok(Submission {
            path: as_written.clone(),
            text,
            is_untouched: false,
        });
    }
    let (mut store, entries) = Store::open(path).with_context(unreadable)?;
    let student = Student {
        entries,
        ..Student::default()
    };
    match intake::find(&mut store, &student).found {
        Ok(inside) => Ok(Submission {
            path: format!("{}/{}", as_written.trim_end_matches('/'), inside.path),
            ..inside
        }),
        Err(NoFile::Nothing(cause) | NoFile::Unclear(cause) | NoFile::Fault(cause)) => {
            bail!("{} gives no one file to grade: {cause}", path.display())
        }
    }
}
