//! Reads a CSV file as a spreadsheet or a course site saves it, and makes cells safe to write to
//! one. Rosters, gradebook exports and adjustments are all read here.

use crate::text::normalised;
use anyhow::{Context, bail, ensure};
use common::text::{decode, excerpt, read_limited};
use std::ops::Index;
use std::path::Path;

const SIZE_LIMIT: u64 = 16 << 20;
/// How many rows are searched for the column titles. A heading, or Excel's `sep=` line, may come
/// before them.
const ROWS_BEFORE_TITLES: usize = 20;
/// A line that is added to the file's text before parsing. If it does not come back as a row of its
/// own, the file has a quote that is never closed.
const LAST_LINE: &str = "end of the table";
/// A spreadsheet may run a cell as a formula if it starts with one of these characters.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];
const CELL_LIMIT: usize = 2000;

pub struct Spreadsheet {
    pub titles: Vec<String>,
    /// The rows under the column titles, without the blank rows.
    pub records: Vec<Record>,
    normalised_titles: Vec<String>,
}

/// One row of a spreadsheet. `row[column]` is a cell's trimmed text, and is empty past the end of
/// the row.
pub struct Record {
    /// The line of the file on which the row starts, counted from 1.
    pub line: usize,
    cells: csv::StringRecord,
}

impl Spreadsheet {
    /// Reads a file whose cells are divided by commas, semicolons or tabs. The first row that
    /// `are_titles` accepts is taken as the column titles.
    pub fn read(
        path: &Path,
        are_titles: impl Fn(&[String]) -> bool,
    ) -> anyhow::Result<Spreadsheet> {
        let bytes = read_limited(path, SIZE_LIMIT)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            bail!("it is a workbook. Use Save As, and choose CSV");
        }
        let text = format!("{}\n{LAST_LINE}", decode(&bytes));
        let titles_with = |divider: u8| {
            let mut rows = records(&text, divider).take(ROWS_BEFORE_TITLES);
            let titles = rows.find(|row| are_titles(&row.to_vec()))?;
            Some((divider, titles))
        };
        // The right divider is the one that finds the titles earliest, and then in the most cells.
        // A wrong divider misses the titles, runs them together, or finds them further down in a
        // student's typed-in work.
        let (divider, titles) = [b',', b';', b'\t']
            .into_iter()
            .filter_map(titles_with)
            .max_by_key(|(_, titles)| (std::cmp::Reverse(titles.line), titles.cells.len()))
            .context("the titles of its columns were not found")?;

        let mut rows: Vec<Record> = records(&text, divider).collect();
        if let Some(last) = rows.pop() {
            let line = last.line;
            ensure!(
                &last[0] == LAST_LINE,
                "line {line} opens a quote that is never closed"
            );
        }
        // Keep the filled rows under the titles. Drop a repeat of the titles, which is left when
        // two exports are pasted together.
        rows.retain(|row| row.line > titles.line && row.width() > 0 && row.cells != titles.cells);
        let mut titles = titles.to_vec();
        while titles.last().is_some_and(String::is_empty) {
            titles.pop();
        }
        Ok(Spreadsheet {
            normalised_titles: titles.iter().map(|title| normalised(title)).collect(),
            titles,
            records: rows,
        })
    }

    /// The indexes of the columns that have any of these `titles`, in the order of `titles`. The
    /// titles are in lower case and parted by spaces, as in `"id username"`.
    pub fn columns(&self, titles: &str) -> Vec<usize> {
        let titled = |title: String| self.normalised_titles.iter().position(|own| *own == title);
        split_titles(titles).filter_map(titled).collect()
    }

    pub fn column(&self, titles: &str) -> Option<usize> {
        self.columns(titles).first().copied()
    }

    /// The row's cell under the first of `titles` that the sheet has, or `""` if it has none of
    /// them.
    pub fn cell<'a>(&self, row: &'a Record, titles: &str) -> &'a str {
        self.column(titles).map_or("", |column| &row[column])
    }
}

impl Record {
    /// How many cells the row has, not counting the empty cells at its end.
    pub fn width(&self) -> usize {
        let last = (0..self.cells.len()).rfind(|&column| !self[column].is_empty());
        last.map_or(0, |column| column + 1)
    }

    pub fn untrimmed(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    fn to_vec(&self) -> Vec<String> {
        self.cells.iter().map(|cell| cell.trim().into()).collect()
    }
}

impl Index<usize> for Record {
    type Output = str;

    fn index(&self, column: usize) -> &str {
        self.untrimmed(column).trim()
    }
}

fn records(text: &str, divider: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(divider)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(|cells| {
        // The CSV reader gives a row the position of any empty lines before it, so add those lines.
        let start = cells.position()?;
        let rest = &text.as_bytes()[start.byte() as usize..];
        let skipped = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let line = start.line() as usize + skipped;
        Some(Record { line, cells })
    })
}

/// Whether any of the `cells` is one of the `titles`, which are in lower case and parted by spaces.
/// A cell's case, accents, spaces and signs are ignored, so `Full Name` is `fullname`.
pub fn has_any(cells: &[String], titles: &str) -> bool {
    let mut cells = cells.iter().map(|cell| normalised(cell));
    cells.any(|cell| split_titles(titles).any(|title| title == cell))
}

fn split_titles(titles: &str) -> impl Iterator<Item = String> {
    titles.split(' ').map(|title| title.replace('_', ""))
}

/// Makes text safe to write in a CSV cell, by putting `'` before anything that a spreadsheet would
/// run as a formula. Very long text is cut short.
pub fn as_text(cell: &str) -> String {
    let is_formula =
        cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS);
    let mut text = excerpt(cell, CELL_LIMIT);
    // In some countries Excel starts a new cell after each semicolon, so a formula could start
    // there too.
    for start in FORMULA_STARTS {
        text = text
            .replace(&format!(";{start}"), &format!(";'{start}"))
            .replace(&format!("; {start}"), &format!("; '{start}"));
    }
    if is_formula { format!("'{text}") } else { text }
}
