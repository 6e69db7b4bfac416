//! A student's result, as a row of `grades.csv` and as a feedback file.

use crate::mark::{Mark, Status, Words};
use common::Step;
use common::text::excerpt;
use engine::{Points, Score};

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];
const CELL_LIMIT: usize = 2000;

pub struct Row {
    pub name: String,
    pub id: String,
    pub late: Option<bool>,
    /// Where the graded file is in the download.
    pub file: String,
    pub mark: Mark,
}

impl Row {
    pub fn title(&self) -> String {
        let id = if self.id.is_empty() || self.id == self.name {
            String::new()
        } else {
            format!(" ({})", self.id)
        };
        excerpt(&format!("{}{id}", self.name), 100)
    }

    pub fn feedback(&self, words: &Words, points: Points) -> String {
        let mark = &self.mark;
        let score = match mark.status.has_score() {
            true => format!("Score: {} of {}", mark.score(points), points.total()),
            false => "No score yet: your instructor needs to look at this.".into(),
        };
        let mut parts = vec![format!(
            "Eight puzzle: feedback for {}\n{score}",
            self.title()
        )];
        if mark.status != Status::Graded {
            parts.push(words.overall.clone());
            return parts.join("\n\n") + "\n";
        }
        let rung = |step: Step| {
            let result = if mark.passed[step as usize] {
                "passed"
            } else {
                "not passed"
            };
            let (earned, most) = (mark.earned(step, points), points.of(step));
            format!(
                "  {} {:11} {result:11} {earned:>3} of {most}",
                step.number(),
                step.name()
            )
        };
        parts.push(Step::ALL.map(rung).join("\n"));
        let unpassed = words
            .steps
            .iter()
            .zip(mark.passed)
            .filter(|(_, passed)| !passed);
        parts.extend(unpassed.map(|(words, _)| words.clone()));
        if mark.passed == [true; 9] {
            parts.push("All nine steps pass. Well done!".into());
        }
        parts.join("\n\n") + "\n"
    }
}

/// With a byte-order mark and CRLF, which Excel needs to read accents and rows rightly.
pub fn grades_csv(rows: &[Row], points: Points) -> anyhow::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    let before = ["student", "id", "late", "status", "score", "max_score"];
    csv.write_record([&before[..], &Step::ALL.map(Step::name), &["file", "note"]].concat())?;
    for Row {
        name,
        id,
        late,
        file,
        mark,
    } in rows
    {
        let number = |score: Score| {
            if mark.status.has_score() {
                score.to_string()
            } else {
                String::new()
            }
        };
        let mut cells = vec![
            as_text(name),
            as_text(id),
            late.map(|late| late.to_string()).unwrap_or_default(),
            mark.status.name().into(),
            number(mark.score(points)),
            points.total().to_string(),
        ];
        cells.extend(Step::ALL.map(|step| number(mark.earned(step, points))));
        cells.extend([as_text(file), as_text(&mark.notes.join("; "))]);
        csv.write_record(cells)?;
    }
    Ok(csv.into_inner()?)
}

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
