//! `grades.csv`

use super::row::Row;
use common::Step;
use common::text::excerpt;
use engine::{Points, Score};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];
const CELL_LIMIT: usize = 2000;

/// With a byte-order mark and CRLF, which Excel needs to read accents and rows rightly.
pub fn csv(rows: &[Row], points: Points) -> anyhow::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    let before = ["student", "id", "late", "status", "score", "max_score"];
    let after = ["file", "note", "sound_points", "reason"];
    csv.write_record([&before[..], &Step::ALL.map(Step::name), &after].concat())?;
    let number = |score: Option<Score>| score.map(|score| score.to_string()).unwrap_or_default();
    for row in rows {
        let mark = &row.mark;
        let mut cells = vec![
            as_text(&row.name),
            as_text(&row.id),
            row.late.map(|late| late.to_string()).unwrap_or_default(),
            mark.status.name().into(),
            number(row.score()),
            points.total().to_string(),
        ];
        cells.extend(Step::ALL.map(|step| number(mark.score.map(|_| mark.step_points[step]))));
        let notes: Vec<String> = row
            .working()
            .into_iter()
            .chain(mark.notes.clone())
            .collect();
        cells.extend([
            as_text(&row.file),
            as_text(&notes.join("; ")),
            mark.sound_points.to_string(),
            as_text(&row.reason()),
        ]);
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

/// A cell that no spreadsheet will take for a formula.
pub fn as_text(cell: &str) -> String {
    let is_formula =
        cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS);
    let mut text = excerpt(cell, CELL_LIMIT);
    // Where the list separator is a semicolon, Excel starts a new cell after each one.
    for start in FORMULA_STARTS {
        text = text
            .replace(&format!(";{start}"), &format!(";'{start}"))
            .replace(&format!("; {start}"), &format!("; '{start}"));
    }
    if is_formula { format!("'{text}") } else { text }
}
