//! The shape of a site's gradebook export, and of the file that goes back to it.

use super::label::ReturnAddress;
use crate::lateness::Lateness;
use crate::spreadsheet::Spreadsheet;
use crate::text::{LazyRegex, regex};

/// Why the site's own cell must be left alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exemption {
    Excused,
    NotAssigned,
    Locked,
}

/// What the site holds for a student, set against the mark that a run has for them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    ThisMark,
    /// Anything else, with words for both marks: `70 of 100 on the site, and 80 of 100 now`.
    Other(String),
}

/// Columns are counted from 0.
#[derive(Default)]
pub struct Export {
    /// The column by which the site knows a student.
    pub key: usize,
    /// The columns of a student's name, for when their titles are translated.
    pub names: Vec<usize>,
    pub group: Option<usize>,
    pub assignments: Vec<Assignment>,
    /// It is one assignment's own sheet, and so does not name it.
    pub is_untitled: bool,
}

pub struct Assignment {
    pub column: usize,
    /// The title, without what the site adds to it.
    pub name: String,
    /// As the export writes it. It is empty where the export states none.
    pub maximum: String,
    /// False where the column holds letters or words.
    pub takes_points: bool,
    /// The columns of the file to import: each one's title, and what goes under it.
    pub upload: Vec<(String, UploadCell)>,
}

#[derive(Clone, Copy)]
pub enum UploadCell {
    /// The export's own cell in this column.
    Copied(usize),
    /// The same, for a cell that the site does not read, and so can be made safe to open.
    Text(usize),
    Fixed(&'static str),
    Name,
    Mark,
    MarkWithDecimalComma,
    /// What the function makes of the export's cell in this column, and the feedback.
    Comment(usize, fn(&str, &str) -> String),
}

/// What a site says of one student, besides their name and mark.
#[derive(Debug, Clone, Default)]
pub struct SiteRow {
    pub key: String,
    pub is_test_account: bool,
    pub is_locked: bool,
    pub lateness: Lateness,
    pub is_draft: bool,
    /// A new attempt was opened, so the download leaves out the work handed in before.
    pub is_reopened: bool,
    /// Where the site takes feedback for this student alone, whatever they handed in.
    pub return_address: Option<ReturnAddress>,
}

impl SiteRow {
    pub(super) fn with_key(key: &str) -> Option<SiteRow> {
        key.contains(char::is_alphanumeric).then(|| SiteRow {
            key: key.into(),
            ..SiteRow::default()
        })
    }
}

impl Assignment {
    pub fn takes_comments(&self) -> bool {
        let mut cells = self.upload.iter().map(|(_, cell)| cell);
        cells.any(|cell| matches!(cell, UploadCell::Comment(..)))
    }
}

/// Why a cell of marks must be left alone, if it says so.
pub fn exemption(cell: &str) -> Option<Exemption> {
    match cell.to_lowercase().as_str() {
        "ex" | "excused" | "exempt" | "exempted" => Some(Exemption::Excused),
        "n/a" => Some(Exemption::NotAssigned),
        _ => None,
    }
}

/// A column of the upload that has the export's own title.
pub(super) fn titled(sheet: &Spreadsheet, column: usize, cell: UploadCell) -> (String, UploadCell) {
    (sheet.titles[column].clone(), cell)
}

pub(super) fn copied(sheet: &Spreadsheet, column: usize) -> (String, UploadCell) {
    titled(sheet, column, UploadCell::Copied(column))
}

/// A number in an export, with how many decimals it is written to.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub decimals: usize,
}

/// Reads `62.5`, `62,50` or `1,000.00`. The last point or comma comes before the decimals, so
/// `10.000` is ten.
pub fn number(cell: &str) -> Option<Number> {
    static NUMBER: LazyRegex = regex!(r"^(-?\d*(?:[.,'’ \u{A0}\u{202F}]\d{3})*?)(?:[.,](\d+))?$");
    let found = NUMBER.captures(cell)?;
    let whole = found[1].replace(|c: char| !c.is_ascii_digit() && c != '-', "");
    let decimals = found.get(2).map_or("", |decimals| decimals.as_str());
    Some(Number {
        value: format!("{whole}.{decimals}").parse().ok()?,
        decimals: decimals.len(),
    })
}
