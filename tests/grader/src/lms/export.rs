//! The shape of a site's gradebook export, and of the file that goes back to it.

use super::{Site, blackboard, brightspace, canvas, moodle};
use crate::intake::table::Table;
use engine::Score;

/// Columns are counted from 0.
pub struct Export {
    pub site: Site,
    /// The column by which the site knows a student.
    pub key: usize,
    /// The columns of a student's name, for when their titles are translated.
    pub names: Vec<usize>,
    pub group: Option<usize>,
    pub assignments: Vec<Assignment>,
}

pub struct Assignment {
    pub column: usize,
    /// The title, without what the site adds to it.
    pub name: String,
    pub maximum: Option<Score>,
    /// False where the column holds letters or words.
    pub takes_points: bool,
    /// The columns of the file to import: each one's title, and what goes under it.
    pub upload: Vec<(String, Cell)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    /// The export's own cell in this column.
    Copied(usize),
    /// The same, for a cell that the site does not read, and so can be made safe to open.
    Text(usize),
    Fixed(&'static str),
    Name,
    Mark,
    MarkWithDecimalComma,
    /// The feedback as HTML, after whatever a person has written in this column.
    Comment(usize),
    /// The same, with no line break in the cell.
    CommentOnOneLine(usize),
}

impl Assignment {
    pub fn takes_comments(&self) -> bool {
        let mut cells = self.upload.iter().map(|(_, cell)| cell);
        cells.any(|cell| matches!(cell, Cell::Comment(_) | Cell::CommentOnOneLine(_)))
    }
}

impl Export {
    pub fn of(table: &Table) -> Option<Export> {
        canvas::export(table)
            .or_else(|| brightspace::export(table))
            .or_else(|| blackboard::export(table))
            .or_else(|| moodle::export(table))
    }

    /// Whether these are the titles of an export, in whatever language.
    pub fn has_titles(titles: &[String]) -> bool {
        blackboard::has_titles(titles) || moodle::has_titles(titles)
    }
}

/// A column of the upload that has the export's own title.
pub(super) fn titled(table: &Table, column: usize, cell: Cell) -> (String, Cell) {
    (table.titles[column].clone(), cell)
}

pub(super) fn copied(table: &Table, column: usize) -> (String, Cell) {
    titled(table, column, Cell::Copied(column))
}

/// Nothing can be scaled to a maximum of 0, so that counts as none.
pub(super) fn maximum(cell: &str) -> Option<Score> {
    number(cell).filter(|&most| most > Score::ZERO)
}

/// A number as a site writes it in any language: `62.5`, `62,50` or `1,000.00`.
pub fn number(cell: &str) -> Option<Score> {
    let (whole, decimals) = match cell.rsplit_once(['.', ',']) {
        // No site writes three decimals, so those are thousands.
        Some((whole, decimals)) if decimals.len() != 3 => (whole, decimals),
        _ => (cell, ""),
    };
    let whole = whole.replace(['.', ',', ' ', '\u{A0}', '\u{202F}'], "");
    format!("{whole}.{decimals}").parse().ok()
}
