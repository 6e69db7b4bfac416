//! Opens the results folders of earlier releases.

use super::file_names::{FileNames, GRADES, source_name};
use super::history::{Memory, Run, Tie};
use super::staging::Student;
use crate::people::identity::Identity;
use crate::spreadsheet::{Record, Spreadsheet, has_any};
use crate::text::{LazyRegex, regex};
use crate::work_code::WorkCode;
use std::collections::BTreeMap;
use std::path::Path;

/// A manifest that has only the checksums of its `files` leaves the rest to `grades.csv`.
pub fn run_in_grades(folder: &Path, files: &BTreeMap<String, Vec<u32>>) -> Option<Run> {
    let are_titles = |cells: &[String]| has_any(cells, "status");
    let grades = Spreadsheet::read(&folder.join(GRADES), are_titles).ok()?;
    let mut stems = FileNames::default();
    let memory = |row: &Record| {
        let cell = |title| grades.cell(row, title).trim_start_matches('\'');
        let identity = Identity::new(cell("student"), cell("id"));
        let source = files.get(&source_name(&stems.next(&identity)));
        Memory {
            identity,
            status: cell("status").into(),
            score: cell("score").into(),
            source: source.and_then(|checksums| checksums.first().copied()),
            ..Memory::default()
        }
    };
    let was_adjusted = grades.records.iter().any(|row| {
        let cell = |title| grades.cell(row, title);
        cell("note").contains("the instructor") || !cell("reason").is_empty()
    });
    Some(Run {
        flags: Vec::from_iter(was_adjusted.then(|| "--adjust".into())),
        students: grades.records.iter().map(memory).collect(),
    })
}

/// Fills in what an earlier release did not record of a student, from how they are `now`.
pub fn brought_up_to_date(past: &Memory, now: &Student) -> Memory {
    // Where the work was not recorded, only the graded file can show that it has changed.
    let has_changed = now.adjustment.file.is_none() && past.source != now.source;
    let graded_then = past.source.map_or(WorkCode::NONE, WorkCode);
    let is_the_same = !has_changed && now.work != WorkCode::NONE;
    let by_the_file = if is_the_same { now.work } else { graded_then };
    let ties = past.overriding.as_ref().and_then(ties_in);
    Memory {
        work: past.work.or(Some(by_the_file)),
        ties: ties.unwrap_or(past.ties.clone()),
        ..past.clone()
    }
}

/// It has one piece of work, and a line of `score,file,late,days_late,reason` for each instruction.
fn ties_in(overriding: &serde_json::Value) -> Option<Vec<Tie>> {
    static LINE: LazyRegex =
        regex!(r"(?m)^([\d.]+),(.*?),(?:None|Some\((\w+)\)),(?:None|Some\((\d+)\)),");
    let work = serde_json::from_value(overriding["work"].clone()).ok()?;
    let mut ties = Vec::new();
    for line in LINE.captures_iter(overriding["lines"].as_str()?) {
        let titles = ["score", "file", "late", "days_late"];
        for (title, value) in titles.iter().zip(line.iter().skip(1)) {
            let words = value.map(|value| format!("{title}={}", value.as_str()));
            ties.extend(words.map(|words| Tie {
                words,
                work,
                was_seen: false,
            }));
        }
    }
    Some(ties)
}
