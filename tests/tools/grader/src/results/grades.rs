//! Makes the two spreadsheets of a results folder: `grades.csv`, and the blank `adjustments.csv`.

use super::row::GradeRow;
use crate::intake::adjustments::{CHANGES, WORK};
use crate::spreadsheet::as_text;
use common::Step;
use engine::Course;

/// The bytes of `grades.csv`, which has one line for each student.
pub fn table(rows: &[GradeRow], course: &Course) -> anyhow::Result<Vec<u8>> {
    let mut csv = writer();
    let before = ["student", "id", "late", "status", "score", "max_score"];
    let after = ["file", "note", "sound_points", "reason", "days_late"];
    csv.write_record([&before[..], &Step::ALL.map(Step::name), &after].concat())?;
    for row in rows {
        let (mark, student) = (&row.assessment, &row.student);
        let mut cells = vec![
            as_text(&student.member.identity.name),
            as_text(&student.member.identity.id),
            or_empty(row.student.lateness().is_late()),
            mark.status.name().into(),
            or_empty(row.score()),
            course.max_score().to_string(),
        ];
        cells.extend(Step::ALL.map(|step| or_empty(mark.score.map(|_| mark.step_points[step]))));
        let mut remarks: Vec<String> = row.breakdown().into_iter().map(String::from).collect();
        remarks.extend(row.note_column());
        cells.extend([
            as_text(student.file.as_deref().unwrap_or_default()),
            as_text(&remarks.join("; ")),
            mark.points_before_penalty.to_string(),
            as_text(&student.adjustment.reasons.join("\n")),
            or_empty(row.student.lateness().days()),
        ]);
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

/// The bytes of an `adjustments.csv` for the instructor to fill in. Each student's line has only
/// their id, their name and a checksum of their work.
pub fn blank_adjustments(rows: &[GradeRow]) -> anyhow::Result<Vec<u8>> {
    let mut csv = writer();
    let changes: Vec<&str> = CHANGES.split(' ').collect();
    csv.write_record([&["id", "student"], &changes[..], &[WORK]].concat())?;
    for row in rows {
        let identity = &row.student.member.identity;
        let mut cells = vec![as_text(&identity.id), as_text(&identity.name)];
        cells.extend(changes.iter().map(|_| String::new()));
        cells.push(or_empty(row.saved.work));
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

/// A CSV writer that starts with a byte-order mark and ends lines with CRLF. Excel needs those to
/// read accented letters and rows correctly.
fn writer() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".into())
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
