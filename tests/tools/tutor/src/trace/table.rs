//! Draws a trace table: a row for each turn (iteration) of a loop, and a column for each thing that
//! changes.
//!
//! # Example
//!
//! ```text
//! let mut sum = 0;
//! for n in 1..4 {
//!     if n == 2 { continue; }
//!     sum += n;
//! }
//! ```
//!
//! The recording of that loop is one flat list of events. First, [`grouping`] cuts the list into
//! rows, starting a new row at each turn. These are the events that have a heading and a value:
//!
//! ```text
//! turn   n: 1   n == 2: false   sum: 1
//! turn   n: 2   n == 2: true    then: continue
//! turn   n: 3   n == 2: false   sum: 4
//! ```
//!
//! Next, [`columns`] puts each value into the column with its heading, and adds a column when it
//! meets a new heading. A cell stays empty where its code did not run. Last, this module fits the
//! columns to the terminal and adds a title:
//!
//! ```text
//! The loop at line 2, turn by turn:
//!   n  n == 2  sum  then
//!   1  false   1
//!   2  true         continue
//!   3  false   4
//! A blank means that the column's code did not run in that row.
//! ```

mod columns;
mod grouping;

use super::event::Event;
use super::recording::Recording;
use super::rows::CUT_SHORT;
use super::tracepoint::Purpose;
use crate::prose::WIDTH;
use columns::Column;
use common::text::excerpt;

/// The table of a loop with more iterations than this shows only the first and last few, unless all
/// are asked for.
const MOST_TURNS: usize = 12;
const FIRST_TURNS: usize = 6;
const LAST_TURNS: usize = 5;
/// The spaces that are printed before each column of a table.
const GAP: &str = "  ";
/// A column is never cut to fewer characters than this to make a table fit.
const NARROWEST: usize = 8;

/// What a student's code did in one loop, or in one function that was called repeatedly, with a row
/// for each iteration or call.
pub struct Table<'a> {
    recording: &'a Recording,
    rows: Vec<Row>,
}

/// One row of a table of a loop's values, as indices into `Recording::events`, the list of what the
/// code did. They are in the order that things happened.
type Row = Vec<usize>;

/// How many turns (iterations) of a long loop its table shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    FirstAndLast,
    All,
}

impl<'a> Table<'a> {
    pub fn all_in(recording: &'a Recording) -> Vec<Table<'a>> {
        let tables = grouping::tables_in(recording).into_iter();
        tables.map(|rows| Table { recording, rows }).collect()
    }

    /// The indices, in `Recording::events`, of all the events in this table.
    pub fn events(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flatten().copied()
    }

    /// Draws the table as lines of text: a title, the headings and the rows. There are no lines if
    /// the table has no values to show.
    pub fn drawn(&self, turns: Turns) -> Vec<String> {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        let count = rows.iter().filter(|row| self.is_a_turn(row)).count();
        let mut left_out = None;
        if turns == Turns::FirstAndLast && count > MOST_TURNS {
            let mut turns = (0..rows.len()).filter(|&row| self.is_a_turn(rows[row]));
            let start = turns.nth(FIRST_TURNS).expect("there are more turns");
            let end = turns
                .nth_back(LAST_TURNS - 1)
                .expect("there are more turns");
            rows.drain(start..end);
            left_out = Some((start, count - FIRST_TURNS - LAST_TURNS));
        }
        let mut columns = columns::for_rows(self.recording, &rows);
        if columns.is_empty() {
            return Vec::new();
        }
        // Line numbers are added to repeated headings only if the table still fits the terminal,
        // since the values matter more.
        let told_apart = columns::with_lines_told_apart(&columns);
        if !is_too_wide(&told_apart) {
            columns = told_apart;
        }
        fit_to_the_terminal(&mut columns);
        let mut lines = side_by_side(&columns);
        if let Some((row, count)) = left_out {
            lines.insert(1 + row, format!("{GAP}... {count} more turns ..."));
        }
        let last_event = self.recording.events.len() - 1;
        if self.recording.is_cut_short && self.events().any(|event| event == last_event) {
            lines.push(format!("{GAP}{CUT_SHORT}"));
        }
        if columns.iter().any(Column::has_a_blank) {
            lines.push("A blank means that the column's code did not run in that row.".into());
        }
        lines.insert(0, self.title());
        lines
    }

    /// Whether a row counts as an iteration of its loop. The false condition that ends a `while`
    /// has a row too, but does not count.
    fn is_a_turn(&self, row: &Row) -> bool {
        let is_a_last_test = |&at: &usize| self.recording.events[at].purpose == Purpose::LastTest;
        !row.iter().any(is_a_last_test)
    }

    fn title(&self) -> String {
        let events = &self.recording.events;
        let first: &Event = &events[self.rows[0][0]];
        // In `for x in list.map(..)` the first event is the closure's, but the title names the
        // loop.
        let scope = first.scope.map(|scope| &events[scope]);
        let its_loop = scope.filter(|scope| scope.purpose == Purpose::Loop);
        match (its_loop, first.purpose) {
            (Some(its_loop), _) => format!("The loop at line {}, turn by turn:", its_loop.line),
            (_, Purpose::Closure) => {
                format!(
                    "The code after `|..|` at line {}, call by call:",
                    first.line
                )
            }
            _ => format!("`{}`, call by call:", excerpt(&first.label, WIDTH / 2)),
        }
    }
}

fn is_too_wide(columns: &[Column]) -> bool {
    let widths = columns.iter().map(|column| GAP.len() + column.width());
    widths.sum::<usize>() >= WIDTH
}

/// Drops or narrows columns until they fit a terminal.
fn fit_to_the_terminal(columns: &mut Vec<Column>) {
    // First drop the columns of values that were only read. If that is not enough, cut the widest.
    while is_too_wide(columns) {
        let ranked = columns.iter().map(Column::dispensability).zip(0..);
        match ranked.max() {
            Some((Some(_), index)) => columns.remove(index),
            _ => break,
        };
    }
    while is_too_wide(columns) {
        match columns.iter_mut().max_by_key(|column| column.width()) {
            Some(widest) if widest.width() > NARROWEST => widest.shorten_to(widest.width() - 1),
            _ => break,
        }
    }
}

/// Joins the columns into lines of text: the headings, and then each row.
fn side_by_side(columns: &[Column]) -> Vec<String> {
    let line = |row: usize| {
        let cell = |column: &Column| format!("{GAP}{:1$}", column.cells[row], column.width());
        let cells: String = columns.iter().map(cell).collect();
        excerpt(cells.trim_end(), WIDTH - 1)
    };
    (0..columns[0].cells.len()).map(line).collect()
}
