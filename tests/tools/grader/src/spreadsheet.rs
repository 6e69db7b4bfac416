//! A table as a spreadsheet or a site saves it. Rosters, exports and adjustments are all read here.

use crate::text::normalised;
use anyhow::{Context, bail, ensure};
use common::text::{decode, excerpt, read_limited};
use std::ops::Index;
use std::path::Path;

const SIZE_LIMIT: u64 = 16 << 20;
/// A heading, or Excel's `sep=` line, may come before the titles.
const ROWS_BEFORE_TITLES: usize = 20;
/// Put after the text. If it does not come back as a row, a quote was left open.
const LAST_LINE: &str = "end of the table";
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n'];
const CELL_LIMIT: usize = 2000;

pub struct Spreadsheet {
    pub titles: Vec<String>,
    /// The rows under the titles, without the blank ones.
    pub records: Vec<Record>,
    normalised_titles: Vec<String>,
}

/// Index it by column. A cell past the end of the row is empty.
pub struct Record {
    pub line: usize,
    cells: csv::StringRecord,
}

impl Spreadsheet {
    /// The titles are the first row that `are_titles` accepts.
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
        // With the wrong divider the titles are not found, or run together. What only looks like
        // them, in a student's typed-in work, comes later.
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
        // Two exports that were pasted together have the titles twice.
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

    /// The columns that have these titles, in the order given. See [`has_any`] for their form.
    pub fn columns(&self, titles: &str) -> Vec<usize> {
        let titled = |title: String| self.normalised_titles.iter().position(|own| *own == title);
        each(titles).filter_map(titled).collect()
    }

    pub fn column(&self, titles: &str) -> Option<usize> {
        self.columns(titles).first().copied()
    }

    /// A row's cell under the first of these titles, or nothing if there is no such column.
    pub fn cell<'a>(&self, row: &'a Record, titles: &str) -> &'a str {
        self.column(titles).map_or("", |column| &row[column])
    }
}

impl Record {
    /// How many cells there are, up to the last that holds anything.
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
        // The reader counts from before the empty lines that it skipped.
        let start = cells.position()?;
        let rest = &text.as_bytes()[start.byte() as usize..];
        let skipped = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let line = start.line() as usize + skipped;
        Some(Record { line, cells })
    })
}

/// Whether any of these cells is one of the `titles`: words in lower case, parted by spaces. A
/// cell's own case, accents, spaces and signs do not count.
pub fn has_any(cells: &[String], titles: &str) -> bool {
    let mut cells = cells.iter().map(|cell| normalised(cell));
    cells.any(|cell| each(titles).any(|title| title == cell))
}

fn each(titles: &str) -> impl Iterator<Item = String> {
    titles.split(' ').map(|title| title.replace('_', ""))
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
