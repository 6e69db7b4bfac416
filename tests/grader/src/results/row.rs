//! A student's result, as a row of `grades.csv` and as a feedback file.

use crate::mark::{Feedback, Mark};
use common::Step;
use common::text::excerpt;
use engine::{Course, Points, Score};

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

    pub fn feedback(&self, feedback: &Feedback, course: &Course) -> String {
        let score = match self.mark.score {
            Some(score) => format!("Score: {score} of {}", course.points().total()),
            None => "No score yet: your instructor needs to look at this.".into(),
        };
        let (heading, title) = (course.heading(), self.title());
        format!(
            "{heading}: feedback for {title}\n{score}\n\n{}\n",
            feedback.whole
        )
    }
}

/// With a byte-order mark and CRLF, which Excel needs to read accents and rows rightly.
pub fn grades_csv(rows: &[Row], points: Points) -> anyhow::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    let before = ["student", "id", "late", "status", "score", "max_score"];
    csv.write_record(
        [
            &before[..],
            &Step::ALL.map(Step::name),
            &["file", "note", "sound_points"],
        ]
        .concat(),
    )?;
    for Row {
        name,
        id,
        late,
        file,
        mark,
    } in rows
    {
        let number =
            |score: Option<Score>| score.map(|score| score.to_string()).unwrap_or_default();
        let mut cells = vec![
            as_text(name),
            as_text(id),
            late.map(|late| late.to_string()).unwrap_or_default(),
            mark.status.name().into(),
            number(mark.score),
            points.total().to_string(),
        ];
        cells.extend(Step::ALL.map(|step| number(mark.score.map(|_| mark.step_points[step]))));
        cells.extend([
            as_text(file),
            as_text(&mark.notes.join("; ")),
            mark.sound_points.to_string(),
        ]);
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
