//! Finds the endless loop in the trace of a call that had to be stopped.

use super::recording::Recording;
use super::tracepoint::Purpose;
use crate::prose::{joined, wrapped};

/// In a call that had to be stopped, an unfinished loop with more iterations than this is taken to
/// be endless.
const MANY_TURNS: usize = 12;

/// Cuts the record of a call short after the first iterations of an endless loop, and returns a
/// sentence that names the loop and the variables that it fails to change. Returns `None` if no
/// loop looks endless.
pub fn cut_and_explain(recording: &mut Recording) -> Option<String> {
    let events = &recording.events;
    let inside = |scope: usize, purpose: Purpose| {
        (scope..events.len())
            .filter(move |&at| events[at].scope == Some(scope) && events[at].purpose == purpose)
    };
    let turns_of = |scope| inside(scope, Purpose::Turn).collect::<Vec<usize>>();
    let open_loops = recording.scopes_round(events.len() - 1).map(turns_of);
    let turns = open_loops.filter(|turns| turns.len() > MANY_TURNS).last()?;

    let variables_at = |turn| {
        let variables = inside(turn, Purpose::LoopVariable).map(|at| &events[at]);
        variables.map(|variable| (&variable.label, &variable.value))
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
