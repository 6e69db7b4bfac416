//! Finds the loop that a stopped call never left.

use super::recording::Recording;
use super::sensor::Purpose;
use crate::prose::{joined, wrapped};

/// A loop that has gone round more often than this without ending is taken to be the endless one.
const MANY_TURNS: usize = 12;

/// Keeps only the first turns of that loop, and gives a sentence on what they fail to change.
pub fn cut_and_explain(recording: &mut Recording) -> Option<String> {
    let events = &recording.events;
    let inside = |scope: usize, purpose: Purpose| {
        (scope..events.len())
            .filter(move |&it| events[it].scope == Some(scope) && events[it].purpose == purpose)
    };
    let turns_of = |scope| inside(scope, Purpose::Turn).collect::<Vec<usize>>();
    let open_loops = recording.scopes_round(events.len() - 1).map(turns_of);
    let turns = open_loops.filter(|turns| turns.len() > MANY_TURNS).last()?;

    let variables_at = |turn| {
        let variables = inside(turn, Purpose::LoopVariable).map(|it| &events[it]);
        variables.map(|variable| (&variable.subject, &variable.value))
    };
    let unchanged: Vec<String> = variables_at(turns[MANY_TURNS - 1])
        .filter(|last| variables_at(turns[MANY_TURNS]).any(|next| next == *last))
        .map(|(name, _)| format!("`{name}`"))
        .collect();
    let reason = if unchanged.is_empty() {
        "Nothing in these turns brings it to an end.".into()
    } else {
        let names = joined(&unchanged, "or");
        format!("Its last turn here does not change {names}.")
    };
    let line = events[turns[0]].line;
    recording.events.truncate(turns[MANY_TURNS]);
    Some(wrapped(&format!(
        "The loop at line {line} goes round and round. {reason}"
    )))
}
