//! Parses one line of the instructor's CSV file of changes to marks, as a person or a spreadsheet
//! in any country may write it.

use super::adjustment::{Adjustment, Replacement, Statement};
use crate::people::identity::Identity;
use crate::spreadsheet::{Record, Spreadsheet, has_any};
use crate::text::normalised;
use anyhow::{bail, ensure};
use common::text::{excerpt, printable};
use engine::Score;
use std::path::Path;
use std::slice;

/// The titles of the columns that say which student a line of the instructor's adjustments is
/// about.
pub const WHO: &str = "id student name";
/// The titles of the columns in which the instructor changes something, parted by spaces.
pub const CHANGES: &str = "score add late days_late file same_as reason";
/// The title of the column for a checksum of the student's work, which says what version of it a
/// line of the instructor's adjustments is about. A line with only that column filled in changes
/// nothing.
pub const WORK: &str = "work";
const REASON_LIMIT: usize = 1000;
/// The words that mean true in the `late` column. A spreadsheet translates TRUE into its own
/// language.
const YES: &str = "true yes y 1 wahr vrai verdadero verdadeiro vero waar";
const NO: &str = "false no n 0 falsch faux falso onwaar";

/// One line of the instructor's adjustments: the student whom it names, and what it changes for
/// them.
pub struct Instruction {
    pub line: usize,
    pub who: Identity,
    pub same_as: Option<String>,
    pub adjustment: Adjustment,
}

/// Returns the titles of the columns that the grader does not know. Fails if a known title is there
/// twice, or if the sheet is a copy of `grades.csv`.
pub fn unread_titles(sheet: &Spreadsheet) -> anyhow::Result<Vec<String>> {
    // The scores in `grades.csv` are final. Read as adjustments, they would lose points for
    // lateness twice, and each absent student's 0 would be uploaded.
    ensure!(
        sheet.columns("score max_score status").len() < 3,
        "it is a copy of grades.csv. List only your changes, in a file of their own"
    );
    let mut unread = Vec::new();
    for (column, written) in sheet.titles.iter().enumerate() {
        let title = normalised(written);
        if has_any(slice::from_ref(written), &format!("{WHO} {CHANGES} {WORK}")) {
            let is_the_first = sheet.column(&title) == Some(column);
            ensure!(is_the_first, "it has two columns titled `{title}`");
        } else if !title.is_empty() {
            unread.push(written.clone());
        }
    }
    Ok(unread)
}

impl Instruction {
    /// Parses one row, or returns `None` if the row changes nothing. A path under `file` is
    /// relative to `folder`.
    pub fn read(sheet: &Spreadsheet, row: &Record, folder: &Path) -> anyhow::Result<Option<Self>> {
        let cell = |title: &str| Some(sheet.cell(row, title)).filter(|cell| !cell.is_empty());
        // An unquoted `2,5` is read as two cells, so a `reason` that is a small number is probably
        // the decimals of the cell before it.
        let has_spilt = cell("reason").is_some_and(|reason| reason.parse::<u8>().is_ok());
        ensure!(
            row.width() <= sheet.titles.len() && !has_spilt,
            "its cells do not fit the titles. Put quotes round a cell that holds a comma, such as \"2,5\""
        );
        if CHANGES.split(' ').all(|title| cell(title).is_none()) {
            return Ok(None);
        }
        let who = Identity::new(sheet.cell(row, "student name"), sheet.cell(row, "id"));
        ensure!(!who.key().is_empty(), "it has no id or student");
        let (score, below_zero) = points("score", cell("score").unwrap_or("0"))?;
        ensure!(
            below_zero == Score::ZERO,
            "`score` cannot be below 0. A deduction goes under `add`"
        );
        let (added, deducted) = points("add", cell("add").unwrap_or("0"))?;
        let late = cell("late").map(truth).transpose()?;
        let days_late = cell("days_late").map(days).transpose()?;
        let late_by_days = days_late.map(|days| days > 0);
        ensure!(
            late.is_none() || late_by_days.is_none() || late == late_by_days,
            "`late` and `days_late` disagree"
        );
        let reason = cell("reason").unwrap_or_default();
        ensure!(
            reason.chars().count() <= REASON_LIMIT,
            "`reason` is over the limit of {REASON_LIMIT} characters"
        );
        let work = cell(WORK).map(str::parse).transpose()?;
        let signed = match deducted {
            Score::ZERO => added.to_string(),
            _ => format!("-{deducted}"),
        };
        // Each row is a column's title, its value if it is filled in, and whether it gives a mark.
        let said = [
            ("score", cell("score").map(|_| score.to_string()), true),
            ("add", cell("add").and(Some(signed)), true),
            ("file", cell("file").map(String::from), true),
            ("late", late.map(|late| late.to_string()), false),
            ("days_late", days_late.map(|days| days.to_string()), false),
            ("same_as", cell("same_as").map(String::from), false),
        ];
        let statement = |(title, value, is_a_mark): (&str, Option<String>, bool)| {
            Some(Statement {
                words: format!("{title}={}", value?),
                is_a_mark,
                work,
            })
        };
        let mut statements: Vec<Statement> = said.into_iter().filter_map(statement).collect();
        // A `reason` is tied to a version of the student's work only on a line that says nothing
        // else. So rewording the reason for an old score does not confirm that score for new work.
        if statements.is_empty() {
            statements.extend(statement(("reason", Some(reason.into()), false)));
        }
        let adjustment = Adjustment {
            score: cell("score").and(Some(score)),
            added,
            deducted,
            line_of_add: cell("add").and(Some(row.line)),
            late: late.or(late_by_days),
            days_late,
            file: cell("file").map(|written| Replacement {
                line: row.line,
                as_written: written.into(),
                path: folder.join(written.replace('\\', "/")),
            }),
            reasons: cell("reason").into_iter().map(printable).collect(),
            is_joined: cell("same_as").is_some(),
            statements,
        };
        Ok(Some(Instruction {
            line: row.line,
            who,
            same_as: cell("same_as").map(String::from),
            adjustment,
        }))
    }
}

/// Parses a number of points into a pair: points to add, and points to deduct. So `2,5` gives 2.5
/// and 0, while `-3` and `(3)` give 0 and 3. `title` is the column's, for the error.
fn points(title: &str, cell: &str) -> anyhow::Result<(Score, Score)> {
    let text = cell.trim_start_matches('\'').replace(',', ".");
    let in_brackets = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let negative = text.strip_prefix(['-', '−', '–']).or(in_brackets);
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(&text).trim();
    // Three decimals are refused, since `1,000` is one or a thousand depending on the country.
    let decimals = digits.split_once('.').map_or("", |(_, decimals)| decimals);
    match digits.parse().ok().filter(|_| decimals.len() != 3) {
        Some(points) if negative.is_some() => Ok((Score::ZERO, points)),
        Some(points) => Ok((points, Score::ZERO)),
        None => bail!(
            "`{title}` is `{}`. Write a number of points, up to 10000 and with at most two decimals",
            excerpt(cell, 40)
        ),
    }
}

fn truth(cell: &str) -> anyhow::Result<bool> {
    let is_among = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(cell));
    let shown = excerpt(cell, 40);
    ensure!(
        is_among(YES) || is_among(NO),
        "`late` is `{shown}`. Write true or false"
    );
    Ok(is_among(YES))
}

fn days(cell: &str) -> anyhow::Result<u32> {
    match points("days_late", cell) {
        Ok((days, Score::ZERO)) if days.number().fract() == 0.0 => Ok(days.number() as u32),
        _ => bail!(
            "`days_late` is `{}`. Write a whole number of started days",
            excerpt(cell, 40)
        ),
    }
}
