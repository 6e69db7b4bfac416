//! Divides what a student's code did in one call into tables, one for each piece of code that
//! repeats, and each table into rows.
//!
//! A table starts at a turn (iteration) of a loop, or at a call of a function or a closure that ran
//! several times outside any loop. Everything that happens inside belongs to the same table. A row
//! ends where the next turn starts, so with nested loops a row is one turn of the innermost loop.
//! What an outer turn does before its inner loop goes in that loop's first row, and what it does
//! afterwards goes in the last.

use super::Row;
use crate::trace::recording::Recording;
use crate::trace::tracepoint::Purpose;

#[derive(Clone, Copy)]
struct Place {
    table: usize,
    row: usize,
}

struct Grouping<'a> {
    recording: &'a Recording,
    tables: Vec<Vec<Row>>,
    /// The table and row of each event so far, or `None` for an event in no table. An event that
    /// starts a call, a loop or an iteration can span many rows, so its entry is the row that is
    /// being filled.
    places: Vec<Option<Place>>,
}

/// Groups what a student's code did into a table for each loop or repeatedly called function, and
/// returns each table as a list of rows.
pub fn tables_in(recording: &Recording) -> Vec<Vec<Row>> {
    let mut grouping = Grouping {
        recording,
        tables: Vec::new(),
        places: Vec::new(),
    };
    for (index, event) in recording.events.iter().enumerate() {
        let in_its_scope = event.scope.and_then(|scope| grouping.places[scope]);
        let mut place = in_its_scope.or_else(|| grouping.place_at_the_top(index));
        if let Some(place) = &mut place {
            if grouping.ends_the_row(index, *place) {
                *place = grouping.next_row(index, *place);
            }
            grouping.tables[place.table][place.row].push(index);
        }
        grouping.places.push(place);
    }
    grouping.tables
}

impl Grouping<'_> {
    /// Finds or starts a table for an event that is not inside one already. Returns `None` unless
    /// the event starts code that repeats: an iteration of a loop, or one of several calls of a
    /// function.
    fn place_at_the_top(&mut self, index: usize) -> Option<Place> {
        let events = &self.recording.events;
        let is_the_same_code = |other: usize| events[other].point == events[index].point;
        let previous = self.places.last().copied().flatten();
        let repeats = match events[index].purpose {
            Purpose::Turn => true,
            Purpose::LastTest => previous.is_some(),
            Purpose::Function | Purpose::Closure => {
                let mut others =
                    (0..events.len()).filter(|&other| other != index && is_the_same_code(other));
                let is_a_turn = |scope: usize| events[scope].purpose.is_a_turn();
                others.any(|other| !self.recording.scopes_round(other).any(is_a_turn))
            }
            _ => false,
        };
        if !repeats {
            return None;
        }
        // The closures of a chain such as `.filter(..).map(..)` run straight after one another, so
        // an event that directly follows a table's event joins that table.
        let own_table = || {
            self.tables
                .iter()
                .position(|rows| is_the_same_code(rows[0][0]))
        };
        let table = previous.map(|place| place.table).or_else(own_table);
        let table = table.unwrap_or_else(|| {
            self.tables.push(Vec::new());
            self.tables.len() - 1
        });
        if previous.is_none() {
            self.tables[table].push(Row::new());
        }
        let row = self.tables[table].len() - 1;
        Some(Place { table, row })
    }

    /// Whether the event at `index` needs a new row: it starts a loop iteration or a call, and the
    /// current row already holds a finished one.
    fn ends_the_row(&self, index: usize, Place { table, row }: Place) -> bool {
        let events = &self.recording.events;
        let event = &events[index];
        let is_in_a_table = event
            .scope
            .is_some_and(|scope| self.places[scope].is_some());
        let is_alike = |other: usize| match event.purpose {
            Purpose::Turn | Purpose::LastTest => events[other].purpose.is_a_turn(),
            Purpose::Closure => events[other].point == event.point,
            // One iteration of a loop stays one row, however often it calls a helper.
            Purpose::Function => events[other].point == event.point && !is_in_a_table,
            _ => false,
        };
        let is_finished =
            |other: usize| self.recording.scopes_round(index).all(|open| open != other);
        let mut others = self.tables[table][row].iter();
        others.any(|&other| is_alike(other) && is_finished(other))
    }

    /// Starts a new row for the event at `index`. The row repeats the variables of the outer loops,
    /// such as `r` while `c` counts up, unless the last row changed them.
    fn next_row(&mut self, index: usize, Place { table, row }: Place) -> Place {
        let open: Vec<usize> = self.recording.scopes_round(index).collect();
        let events = &self.recording.events;
        let old_row = &self.tables[table][row];
        let changed = old_row.iter().filter(|&&at| events[at].purpose.stores());
        let changed: Vec<&String> = changed.map(|&at| &events[at].heading).collect();
        let is_repeated = |other: &usize| {
            let event = &events[*other];
            let is_a_variable = matches!(event.purpose, Purpose::LoopVariable | Purpose::Parameter)
                && event.scope.is_some_and(|scope| open.contains(&scope));
            open.contains(other) || is_a_variable && !changed.contains(&&event.heading)
        };
        let rows = &mut self.tables[table];
        rows.push(rows[row].iter().copied().filter(is_repeated).collect());
        let row = rows.len() - 1;
        for scope in open {
            self.places[scope] = self.places[scope].and(Some(Place { table, row }));
        }
        Place { table, row }
    }
}
