//! One line of the adjustments, as a person or a spreadsheet in any country writes it.

use super::{Adjustment, Replacement};
use crate::intake::table::{Record, Table, squeezed};
use anyhow::{anyhow, bail, ensure};
use common::text::{excerpt, printable};
use engine::Score;
use std::path::Path;

pub const WHO: [&str; 3] = ["id", "student", "name"];
pub const CHANGES: [&str; 5] = ["score", "add", "late", "file", "reason"];
const REASON_LIMIT: usize = 1000;
/// Spreadsheets translate TRUE and FALSE.
const YES: [&str; 10] = [
    "true",
    "yes",
    "y",
    "1",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
];
const NO: [&str; 8] = ["false", "no", "n", "0", "falsch", "faux", "falso", "onwaar"];

pub struct Line {
    pub number: usize,
    pub id: String,
    pub student: String,
    pub adjustment: Adjustment,
}

pub struct Columns<'a> {
    table: &'a Table,
    pub unread: Vec<String>,
}

impl Columns<'_> {
    pub fn of(table: &Table) -> anyhow::Result<Columns<'_>> {
        // Its scores are final, so they would pay for lateness twice, and its zeros be uploaded.
        ensure!(
            table.columns(&["score", "maxscore", "status"]).len() < 3,
            "it is a copy of grades.csv. List only your changes, in a file of their own"
        );
        let mut unread = Vec::new();
        for (column, written) in table.titles.iter().enumerate() {
            let title = squeezed(written);
            if WHO.contains(&title.as_str()) || CHANGES.contains(&title.as_str()) {
                ensure!(
                    table.column(&[&title]) == Some(column),
                    "it has two columns titled `{title}`"
                );
            } else if !title.is_empty() {
                unread.push(written.clone());
            }
        }
        Ok(Columns { table, unread })
    }

    /// A `file` is looked for from `folder`.
    pub fn line(&self, row: &Record, folder: &Path) -> anyhow::Result<Line> {
        let cell = |titles: &[&str]| {
            let cell = self.table.column(titles).map(|column| &row[column]);
            cell.filter(|cell| !cell.is_empty())
        };
        let (id, student, reason) = (cell(&["id"]), cell(&["student", "name"]), cell(&["reason"]));
        // An unquoted `2,5` spills its decimals into the next cell.
        let has_spilt = reason.is_some_and(|reason| reason.parse::<u8>().is_ok());
        ensure!(
            row.width() <= self.table.titles.len() && !has_spilt,
            "its cells do not fit the titles. Put quotes round a cell that holds a comma, such as \"2,5\""
        );
        ensure!(id.or(student).is_some(), "it has no id or student");
        let score = cell(&["score"])
            .map(|cell| number("score", cell))
            .transpose()?;
        let add = cell(&["add"]).map(|cell| number("add", cell)).transpose()?;
        let mut adjustment = Adjustment {
            late: cell(&["late"]).map(truth).transpose()?,
            file: cell(&["file"]).map(|written| Replacement {
                line: row.line,
                as_written: written.into(),
                path: folder.join(written.replace('\\', "/")),
            }),
            reasons: reason
                .map(self::reason)
                .into_iter()
                .collect::<anyhow::Result<_>>()?,
            ..Adjustment::default()
        };
        match score {
            Some(Number::Negative(_)) => {
                bail!("`score` cannot be below 0. A deduction goes under `add`")
            }
            Some(Number::Positive(score)) => adjustment.score = Some(score),
            None => {}
        }
        match add {
            Some(Number::Negative(points)) => adjustment.deducted = points,
            Some(Number::Positive(points)) => adjustment.added = points,
            None => {}
        }
        Ok(Line {
            number: row.line,
            id: id.unwrap_or_default().into(),
            student: student.unwrap_or_default().into(),
            adjustment,
        })
    }
}

enum Number {
    Positive(Score),
    Negative(Score),
}

fn number(title: &str, cell: &str) -> anyhow::Result<Number> {
    let text = cell.trim_start_matches('\'').replace(',', ".");
    let in_brackets = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let negative = text.strip_prefix(['-', '−', '–']).or(in_brackets);
    let digits = negative.or(text.strip_prefix('+')).unwrap_or(&text).trim();
    // `1,000` is one or a thousand, depending on the country.
    let is_unclear = digits
        .split_once('.')
        .is_some_and(|(_, decimals)| decimals.len() == 3);
    let points = digits.parse().ok().filter(|_| !is_unclear).ok_or_else(|| {
        anyhow!(
            "`{title}` is `{}`. Write a number of points, up to 10000 and with at most two decimals",
            excerpt(cell, 40)
        )
    })?;
    Ok(match negative {
        Some(_) => Number::Negative(points),
        None => Number::Positive(points),
    })
}

fn truth(cell: &str) -> anyhow::Result<bool> {
    match cell.to_lowercase().as_str() {
        word if YES.contains(&word) => Ok(true),
        word if NO.contains(&word) => Ok(false),
        _ => bail!("`late` is `{}`. Write true or false", excerpt(cell, 40)),
    }
}

fn reason(cell: &str) -> anyhow::Result<String> {
    ensure!(
        cell.chars().count() <= REASON_LIMIT,
        "`reason` is over the limit of {REASON_LIMIT} characters"
    );
    Ok(printable(cell))
}
