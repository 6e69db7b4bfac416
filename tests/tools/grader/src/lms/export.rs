//! Describes the columns of a course site's gradebook export, and of the file of marks to upload.

use super::label::ReturnAddress;
use crate::lateness::Lateness;
use crate::spreadsheet::Spreadsheet;
use crate::text::{LazyRegex, regex};

/// Why no mark may be uploaded for a student, according to the course site's export.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exemption {
    Excused,
    NotAssigned,
    Locked,
}

/// How the mark that the course site already holds for a student compares with this run's mark.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    Empty,
    ThisMark,
    /// The course site holds something other than this run's mark. The text gives both, as in
    /// `70 of 100 on the site, and 80 of 100 now`.
    Other(String),
}

/// Which columns of a course site's gradebook export hold what. Columns are counted from 0.
#[derive(Default)]
pub struct Export {
    /// The column of the id by which the course site knows a student.
    pub key: usize,
    /// The columns that make up a student's name. They are used when the titles are translated, and
    /// the name cannot be found by its title.
    pub names: Vec<usize>,
    /// The column that names a student's team.
    pub group: Option<usize>,
    pub assignments: Vec<Assignment>,
    /// Whether the export is for one assignment and does not name it, as with Moodle's worksheet.
    /// `--column` is then ignored.
    pub is_untitled: bool,
}

/// One assignment's column of marks in a course site's export.
pub struct Assignment {
    pub column: usize,
    /// The assignment's name, without what the course site adds in the column's title: `Lab` for
    /// `Lab (9)`.
    pub name: String,
    /// The assignment's maximum mark as the gradebook export writes it, or empty if the export
    /// states none.
    pub maximum: String,
    /// Whether the assignment is marked in points, and not in letters or words.
    pub takes_points: bool,
    /// The columns of the file of marks to upload: each column's title, and what its cells hold.
    pub upload: Vec<(String, UploadCell)>,
}

/// What the cells of one column hold, in the file of marks to upload.
#[derive(Clone, Copy)]
pub enum UploadCell {
    /// The cell is an exact copy of the student's cell in this column of the gradebook export.
    Copied(usize),
    /// The cell is a copy from this column of the export, changed so that no spreadsheet runs it as
    /// a formula. That suits only a column that the course site does not read.
    Text(usize),
    /// The cell is this text in every row.
    Fixed(&'static str),
    Name,
    Mark,
    MarkWithDecimalComma,
    /// The cell is a comment. The function makes it from the student's existing comment, which is
    /// in this column of the gradebook export, and the grader's feedback.
    Comment(usize, fn(&str, &str) -> String),
}

/// What a course site's export says about one student, besides their name and mark.
#[derive(Debug, Clone, Default)]
pub struct SiteRow {
    /// The id by which the course site knows the student.
    pub key: String,
    pub is_test_account: bool,
    /// Whether the course site does not allow the student's mark to be changed.
    pub is_locked: bool,
    pub lateness: Lateness,
    pub is_draft: bool,
    /// Whether a new attempt was opened for the student. The download then leaves out the work that
    /// they handed in before.
    pub is_reopened: bool,
    /// The name for a feedback file that reaches only this student, if the gradebook export gives
    /// one. The name works whatever the student handed in.
    pub return_address: Option<ReturnAddress>,
}

impl SiteRow {
    /// A row that has only the student's id, or `None` if `key` has no letter or digit.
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

/// Reads a gradebook cell such as `EX` or `N/A`, which says that the student is to get no mark.
pub fn exemption(cell: &str) -> Option<Exemption> {
    match cell.to_lowercase().as_str() {
        "ex" | "excused" | "exempt" | "exempted" => Some(Exemption::Excused),
        "n/a" => Some(Exemption::NotAssigned),
        _ => None,
    }
}

/// A column for the file to upload, which has the title of the gradebook export's `column` and
/// holds `cell`.
pub(super) fn titled(sheet: &Spreadsheet, column: usize, cell: UploadCell) -> (String, UploadCell) {
    (sheet.titles[column].clone(), cell)
}

pub(super) fn copied(sheet: &Spreadsheet, column: usize) -> (String, UploadCell) {
    titled(sheet, column, UploadCell::Copied(column))
}

/// A number from an export, and how many decimals it was written with: `9.50` has two.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub decimals: usize,
}

/// Parses a number as any country writes it, such as `62.5`, `62,50` or `1,000.00`. The last point
/// or comma is taken as the decimal mark, so `10.000` is ten.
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
