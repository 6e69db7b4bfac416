//! Reads results folders that earlier versions of the grader wrote, which record less about a run.

use super::adjusted_work::AdjustedWork;
use super::file_names::{FileNames, GRADES, source_name};
use super::history::{SavedRun, SavedStudent};
use super::staging::Student;
use crate::people::identity::Identity;
use crate::spreadsheet::{Record, Spreadsheet, has_any};
use crate::text::{LazyRegex, regex};
use crate::work_code::WorkCode;
use std::collections::BTreeMap;
use std::path::Path;

/// Rebuilds the last run from `grades.csv`, for an old folder whose `.grader.json` holds only the
/// checksums in `files`. Returns `None` if `grades.csv` cannot be read.
pub fn run_in_grades(folder: &Path, files: &BTreeMap<String, Vec<u32>>) -> Option<SavedRun> {
    let are_titles = |cells: &[String]| has_any(cells, "status");
    let grades = Spreadsheet::read(&folder.join(GRADES), are_titles).ok()?;
    let mut stems = FileNames::default();
    let student = |row: &Record| {
        let cell = |title| grades.cell(row, title).trim_start_matches('\'');
        let identity = Identity::new(cell("student"), cell("id"));
        let source = files.get(&source_name(&stems.next(&identity)));
        SavedStudent {
            identity,
            status: cell("status").into(),
            score: cell("score").into(),
            checksum: source.and_then(|checksums| checksums.first().copied()),
            ..SavedStudent::default()
        }
    };
    let was_adjusted = grades.records.iter().any(|row| {
        let cell = |title| grades.cell(row, title);
        cell("note").contains("the instructor") || !cell("reason").is_empty()
    });
    let flag = was_adjusted.then(|| "--adjust".into());
    Some(SavedRun {
        flags: flag.into_iter().collect(),
        students: grades.records.iter().map(student).collect(),
    })
}

/// Completes a student's `saved` record with what earlier versions of the grader did not save: the
/// checksum of the student's work, and which work each of the instructor's changes was made for.
/// `now` is the same student in this run.
pub fn brought_up_to_date(saved: &SavedStudent, now: &Student) -> SavedStudent {
    // An old record may have no checksum of the whole submission, so only the graded file's
    // checksum can show that the work changed.
    let has_changed = now.adjustment.file.is_none() && saved.checksum != now.checksum;
    let graded_then = saved.checksum.map_or(WorkCode::NONE, WorkCode);
    let is_the_same = !has_changed && now.work != WorkCode::NONE;
    let by_the_file = if is_the_same { now.work } else { graded_then };
    let adjusted = saved.overriding.as_ref().and_then(adjusted_work_in);
    SavedStudent {
        work: saved.work.or(Some(by_the_file)),
        adjusted: adjusted.unwrap_or(saved.adjusted.clone()),
        ..saved.clone()
    }
}

/// Converts the `overriding` field of an old `.grader.json`. That field has one checksum of the
/// student's work, and a text with a line of `score,file,late,days_late,reason` for each line of
/// the instructor's adjustments.
fn adjusted_work_in(overriding: &serde_json::Value) -> Option<Vec<AdjustedWork>> {
    static LINE: LazyRegex =
        regex!(r"(?m)^([\d.]+),(.*?),(?:None|Some\((\w+)\)),(?:None|Some\((\d+)\)),");
    let work = serde_json::from_value(overriding["work"].clone()).ok()?;
    let mut adjusted = Vec::new();
    for line in LINE.captures_iter(overriding["lines"].as_str()?) {
        let titles = ["score", "file", "late", "days_late"];
        for (title, value) in titles.iter().zip(line.iter().skip(1)) {
            let statement = value.map(|value| format!("{title}={}", value.as_str()));
            adjusted.extend(statement.map(|statement| AdjustedWork {
                statement,
                work,
                was_seen: false,
            }));
        }
    }
    Some(adjusted)
}
