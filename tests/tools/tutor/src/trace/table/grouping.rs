//! Shares the events of a recording out among tables, and among their rows.
//!
//! A table starts at a turn of a loop, or at a call of a function or a closure that ran several
//! times outside any loop. All that happens inside belongs to the same table. A row ends where the
//! next turn starts, so a row is a turn of the innermost loop. What an outer turn does before its
//! inner loop lands in that loop's first row, and what it does afterwards lands in the last.

use super::Row;
use crate::trace::recording::Recording;
use crate::trace::sensor::Purpose;

#[derive(Clone, Copy)]
struct Place {
    table: usize,
    row: usize,
}

struct Grouping<'a> {
    recording: &'a Recording,
    tables: Vec<Vec<Row>>,
    /// Where each event so far went. For a call, a loop or a turn, the row that it is now filling.
    places: Vec<Option<Place>>,
}

/// The rows of each table.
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
    /// The place for an event whose scope is in no table. `None` unless it is code that repeats.
    fn place_at_the_top(&mut self, index: usize) -> Option<Place> {
        let events = &self.recording.events;
        let is_the_same_code = |other: usize| events[other].sensor == events[index].sensor;
        let previous = self.places.last().copied().flatten();
        let repeats = match events[index].purpose {
            Purpose::Turn => true,
            Purpose::LastTest => previous.is_some(),
            Purpose::Function | Purpose::Closure => {
                let mut others =
                    (0..events.len()).filter(|&it| it != index && is_the_same_code(it));
                let is_a_turn = |scope: usize| events[scope].purpose.is_a_turn();
                others.any(|other| !self.recording.scopes_round(other).any(is_a_turn))
            }
            _ => false,
        };
        if !repeats {
            return None;
        }
        // The closures of one chain run in turn with nothing between them, and share a table.
        let its_own = || self.tables.iter().position(|it| is_the_same_code(it[0][0]));
        let table = previous.map(|it| it.table).or_else(its_own);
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

    /// Whether this event starts a turn or a call, in a row that already holds a finished one.
    fn ends_the_row(&self, index: usize, Place { table, row }: Place) -> bool {
        let events = &self.recording.events;
        let event = &events[index];
        let is_in_a_table = event.scope.is_some_and(|it| self.places[it].is_some());
        let is_like_it = |other: usize| match event.purpose {
            Purpose::Turn | Purpose::LastTest => events[other].purpose.is_a_turn(),
            Purpose::Closure => events[other].sensor == event.sensor,
            // A turn stays one row, however often it calls a helper.
            Purpose::Function => events[other].sensor == event.sensor && !is_in_a_table,
            _ => false,
        };
        let is_finished = |other: usize| self.recording.scopes_round(index).all(|it| it != other);
        let mut others = self.tables[table][row].iter();
        others.any(|&other| is_like_it(other) && is_finished(other))
    }

    /// Adds a row for this event, which repeats the unchanged variables of the turns round it.
    fn next_row(&mut self, index: usize, Place { table, row }: Place) -> Place {
        let open: Vec<usize> = self.recording.scopes_round(index).collect();
        let events = &self.recording.events;
        let old_row = &self.tables[table][row];
        let changed = old_row.iter().filter(|&&it| events[it].purpose.stores());
        let changed: Vec<&String> = changed.map(|&it| &events[it].heading).collect();
        let is_repeated = |other: &usize| {
            let event = &events[*other];
            let is_a_variable = matches!(event.purpose, Purpose::LoopVariable | Purpose::Parameter)
                && event.scope.is_some_and(|it| open.contains(&it));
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
