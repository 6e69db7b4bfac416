//! A trace table: a row for each turn of a loop, and a column for each thing that changes.
//!
//! ```text
//! The loop at line 102, turn by turn:
//!   r  c  board[r][c]  goal[r][c]  line 104  won
//!   2  1  '7'          '8'         false     false
//!   2  2  ' '          ' '         true      true
//! ```
//!
//! `grouping` shares the events out among tables and rows, `columns` gives each event of a row its
//! cell, and this module draws the result.

mod columns;
mod grouping;

use super::event::Event;
use super::recording::Recording;
use super::rows::CUT_SHORT;
use super::sensor::Purpose;
use crate::prose::WIDTH;
use columns::Column;
use common::text::excerpt;

/// A screen shows this many turns in full. Of more, it shows the first few and the last.
const MOST_TURNS: usize = 12;
const FIRST_TURNS: usize = 6;
const LAST_TURNS: usize = 5;
/// Stands before each column.
const GAP: &str = "  ";
/// A column's text is never shortened to less than this.
const NARROWEST: usize = 8;

pub struct Table<'a> {
    recording: &'a Recording,
    rows: Vec<Row>,
}

/// The indices of a row's events, in the order of time.
type Row = Vec<usize>;

/// Which turns of a long loop to show.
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

    /// The indices of the events that it covers.
    pub fn events(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flatten().copied()
    }

    /// Its title, its headings and its rows. Empty if it has no values to show.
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
        let columns = columns::for_rows(self.recording, &rows);
        if columns.is_empty() {
            return Vec::new();
        }
        let mut lines = side_by_side(columns);
        if let Some((row, count)) = left_out {
            lines.insert(1 + row, format!("{GAP}... {count} more turns ..."));
        }
        let last_event = self.recording.events.len() - 1;
        if self.recording.is_cut_short && self.events().any(|event| event == last_event) {
            lines.push(format!("{GAP}{CUT_SHORT}"));
        }
        lines.insert(0, self.title());
        lines
    }

    /// The false test that ends a `while` has a row, but is no turn.
    fn is_a_turn(&self, row: &Row) -> bool {
        let is_a_last_test = |&it: &usize| self.recording.events[it].purpose == Purpose::LastTest;
        !row.iter().any(is_a_last_test)
    }

    fn title(&self) -> String {
        let events = &self.recording.events;
        let first: &Event = &events[self.rows[0][0]];
        // A loop may get its items from a closure, which then runs before each turn.
        let scope = first.scope.map(|scope| &events[scope]);
        let its_loop = scope.filter(|scope| scope.purpose == Purpose::Loop);
        match (its_loop, first.purpose) {
            (Some(its_loop), _) => format!("The loop at line {}, turn by turn:", its_loop.line),
            (_, Purpose::Closure) => format!("The closure at line {}, call by call:", first.line),
            _ => format!("`{}`, call by call:", excerpt(&first.subject, WIDTH / 2)),
        }
    }
}

/// The headings and the rows, narrow enough for a terminal.
fn side_by_side(mut columns: Vec<Column>) -> Vec<String> {
    let is_too_wide = |columns: &[Column]| {
        let widths = columns.iter().map(|column| GAP.len() + column.width());
        widths.sum::<usize>() >= WIDTH
    };
    // What was only read is left out first, and then long text is shortened.
    while is_too_wide(&columns) {
        let ranked = columns.iter().map(Column::dispensability).zip(0..);
        match ranked.max() {
            Some((Some(_), index)) => columns.remove(index),
            _ => break,
        };
    }
    while is_too_wide(&columns) {
        match columns.iter_mut().max_by_key(|column| column.width()) {
            Some(widest) if widest.width() > NARROWEST => widest.shorten_to(widest.width() - 1),
            _ => break,
        }
    }
    let line = |row: usize| {
        let cell = |column: &Column| format!("{GAP}{:1$}", column.cells[row], column.width());
        let cells: String = columns.iter().map(cell).collect();
        excerpt(cells.trim_end(), WIDTH - 1)
    };
    (0..columns[0].cells.len()).map(line).collect()
}
