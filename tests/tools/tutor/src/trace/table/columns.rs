//! Sorts the values recorded in a loop's iterations into the columns of a table, by headings such
//! as `i` or `sum`.
//!
//! Columns are ordered so that a row reads from left to right in the order that things happened.

use super::Row;
use crate::trace::event::Event;
use crate::trace::recording::Recording;
use crate::trace::tracepoint::Purpose;
use common::text::excerpt;

#[derive(Clone)]
pub struct Column {
    /// The column's heading, and then a cell for each row. A cell is empty where its code did not
    /// run.
    pub cells: Vec<String>,
    /// The kind of the column's first value, such as a read or an assignment, which decides whether
    /// the column may be dropped.
    purpose: Purpose,
    /// The line of code that gave the column's first value. It orders the columns that come from
    /// different branches of an `if` or a `match`.
    line: usize,
}

impl Column {
    pub fn width(&self) -> usize {
        let widths = self.cells.iter().map(|cell| cell.chars().count());
        widths.max().unwrap_or(0)
    }

    pub fn has_a_blank(&self) -> bool {
        self.cells.iter().any(String::is_empty)
    }

    /// Ranks the column for dropping from a table that is too wide. The highest goes first:
    /// operands and library calls before other values that were read, and wide before narrow.
    /// `None` means that the column must stay.
    pub fn dispensability(&self) -> Option<(u8, usize)> {
        match self.purpose {
            Purpose::Operand | Purpose::LibraryCall => Some((1, self.width())),
            Purpose::Variable | Purpose::Reading => Some((0, self.width())),
            _ => None,
        }
    }

    pub fn shorten_to(&mut self, width: usize) {
        for cell in &mut self.cells {
            *cell = excerpt(cell, width);
        }
    }

    /// Whether an event belongs in this column. The headings must match, and both must be
    /// assignments or neither, since a variable has one column for the value that was read and
    /// another for the value stored.
    fn is_for(&self, event: &Event) -> bool {
        self.cells[0] == event.heading && self.purpose.stores() == event.purpose.stores()
    }
}

pub fn for_rows(recording: &Recording, rows: &[&Row]) -> Vec<Column> {
    let rows: Vec<Vec<&Event>> = rows.iter().map(|row| with_cells(recording, row)).collect();
    let setters = rows.iter().flatten();
    let setters = setters.filter(|event| event.purpose.binds() || event.purpose.stores());
    let changing: Vec<&String> = setters.map(|event| &event.heading).collect();

    let mut columns: Vec<Column> = Vec::new();
    for (row, events) in (1..).zip(&rows) {
        let mut next = 0;
        for event in events {
            if event.purpose == Purpose::Variable && !changing.contains(&&event.heading) {
                continue;
            }
            // The order of changes matters, so an assignment or a write never goes in a column to
            // the left of something that happened earlier in its row.
            let is_a_change = event.purpose.stores() || event.purpose == Purpose::Writing;
            let mut choices = if is_a_change { next } else { 0 }..columns.len();
            let is_free =
                |&at: &usize| columns[at].is_for(event) && columns[at].cells[row].is_empty();
            let index = choices.find(is_free).unwrap_or_else(|| {
                // Of two branches, the one that is higher in the file gets the column further left.
                let higher = columns[next..]
                    .iter()
                    .take_while(|column| column.line < event.line);
                let index = next + higher.count();
                columns.insert(index, new_column(event, rows.len()));
                index
            });
            columns[index].cells[row] = event.cell();
            next = index + 1;
        }
    }
    columns.sort_by_key(|column| matches!(column.purpose, Purpose::Jump | Purpose::Panic));
    tell_stores_apart(&mut columns);
    columns
}

/// The recorded events that get a cell in one row of a loop's table: those with a heading and a
/// value, unless they only repeat what the row already shows.
fn with_cells<'a>(recording: &'a Recording, row: &Row) -> Vec<&'a Event> {
    let mut shown: Vec<&Event> = Vec::new();
    for &index in row {
        let event = &recording.events[index];
        // A helper's parameters, variables and result are left out. Their names could be confused
        // with the caller's, and the caller's columns already show the arguments and the result.
        let is_the_callers = matches!(
            event.purpose,
            Purpose::Parameter | Purpose::Variable | Purpose::Answer
        ) && is_in_a_helper_of_the_row(recording, index, row);
        let latest = shown.iter().rfind(|other| other.heading == event.heading);
        let is_known = latest.is_some_and(|latest| latest.cell() == event.cell())
            && !event.purpose.stores()
            && !matches!(event.purpose, Purpose::Writing | Purpose::OwnCall);
        if !(event.heading.is_empty() || event.value.is_empty() || is_the_callers || is_known) {
            shown.push(event);
        }
    }
    shown
}

/// Whether the event at `index` happened inside a function that other code in the same row called.
fn is_in_a_helper_of_the_row(recording: &Recording, index: usize, row: &Row) -> bool {
    let mut scopes = recording
        .scopes_round(index)
        .map(|scope| &recording.events[scope]);
    let call = scopes.find(|scope| matches!(scope.purpose, Purpose::Function | Purpose::Closure));
    call.is_some_and(|call| {
        call.purpose == Purpose::Function && call.scope.is_some_and(|caller| row.contains(&caller))
    })
}

fn new_column(event: &Event, rows: usize) -> Column {
    let mut cells = vec![String::new(); 1 + rows];
    cells[0] = event.heading.clone();
    Column {
        cells,
        purpose: event.purpose,
        line: event.line,
    }
}

/// If a table has one column for `i` as it was read and another for `i` as it was assigned, renames
/// the second to `new i`.
fn tell_stores_apart(columns: &mut [Column]) {
    let others = columns.iter().filter(|column| !column.purpose.stores());
    let read: Vec<String> = others.map(|column| column.cells[0].clone()).collect();
    for column in columns {
        if column.purpose.stores() && read.contains(&column.cells[0]) {
            column.cells[0].insert_str(0, "new ");
        }
    }
}

/// Copies the columns. Where those of different lines have the same heading, it adds the line to
/// each, as in `writes (line 12)` and `writes (line 14)`.
pub fn with_lines_told_apart(columns: &[Column]) -> Vec<Column> {
    let mut copies = columns.to_vec();
    for Column { cells, line, .. } in &mut copies {
        let is_a_namesake = |other: &Column| other.cells[0] == cells[0] && other.line != *line;
        if columns.iter().any(is_a_namesake) {
            cells[0] += &format!(" (line {line})");
        }
    }
    copies
}
