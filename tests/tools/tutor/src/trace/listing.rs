//! Shows what a student's code did in one call, as a listing: each line of the method, its helpers
//! and their constants once, with the line's values beside it.
//!
//! A value that is in a loop's table, below the listing, is not repeated beside the code.

use super::Trace;
use super::event::{Event, in_words};
use super::rows::{self, TraceRow};
use super::table::Table;
use super::tracepoint::Purpose;
use common::Step;
use engine::Outline;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind, one_line};
use std::collections::HashSet;

/// At least this many untaken branches in a row are replaced, in the code shown to a student, by
/// one remark that counts them. Fewer are listed in full.
const SHORTEST_RUN: usize = 3;

/// A line of the student's code, with the text to show beside it.
struct Line {
    number: usize,
    values: String,
    /// Whether the line may be hidden, as part of a run of branches that were not taken: it never
    /// ran, or all that it shows is a bare `false`.
    is_passed_over: bool,
}

pub fn rows(trace: &Trace, tables: &[Table], outline: &Outline) -> Vec<TraceRow> {
    let in_a_table: HashSet<usize> = tables.iter().flat_map(Table::events).collect();
    // No untaken branches are hidden if the call's square is off the board, since a bounds check
    // that came out false may be the very bug.
    let square = trace.call.square();
    let may_fold = square.is_none_or(|square| square.place().is_some());
    let (mut listing, mut seen) = (Vec::new(), HashSet::new());
    for item in items(trace, outline) {
        let numbers = outline.line_of(item)..=outline.tokens[item.tokens.end - 1].line;
        let lines: Vec<Line> = numbers
            .filter(|&number| says_something(outline, number, trace.call.step()))
            .filter(|&number| seen.insert(number))
            .map(|number| line(trace, number, &in_a_table))
            .collect();
        for run in lines.chunk_by(|line, next| line.is_passed_over && next.is_passed_over) {
            let branches = run
                .iter()
                .filter(|line| opens_a_branch(outline, line.number));
            let branches = branches.count();
            if may_fold && branches >= SHORTEST_RUN {
                let (first, last) = (run[0].number, run[run.len() - 1].number);
                listing.extend(rows::aside(&format!(
                    "(lines {first} to {last}: {branches} branches that were not taken)"
                )));
                continue;
            }
            for Line { number, values, .. } in run {
                let code = rows::code_on(*number, 0, outline);
                listing.extend(rows::for_line(*number, &code, values));
            }
        }
    }
    listing
}

/// The functions and constants to list: the called method first, and the rest in the file's order.
/// A function that was set to report what it does, and never ran, is left out.
fn items<'a>(trace: &Trace, outline: &'a Outline) -> Vec<&'a Item> {
    let steps = || trace.traced.iter().copied();
    let methods = steps().filter_map(|step| outline.method(step));
    let helpers = steps().flat_map(|step| outline.helpers_of(step));
    let mut items: Vec<&Item> = methods.chain(helpers).collect();
    items.retain(|item| {
        let line = outline.line_of(item);
        !trace.points.iter().any(|point| point.line == line)
            || trace
                .recording
                .events
                .iter()
                .any(|event| event.line == line)
    });
    items.sort_by_key(|item| (item.role != Role::Method(trace.call.step()), item.start));
    items
}

fn line(trace: &Trace, number: usize, in_a_table: &HashSet<usize>) -> Line {
    let events = trace.recording.events.iter().enumerate();
    let events = events.filter(|(_, event)| event.line == number);
    let has_run = events.clone().next().is_some();
    let values = if has_run {
        let beside = events.filter(|(index, _)| !in_a_table.contains(index));
        in_words(&beside.map(|(_, event)| event).collect::<Vec<&Event>>())
    } else {
        why_silent(trace, number).into()
    };
    Line {
        number,
        is_passed_over: !has_run && !trace.recording.is_cut_short || values == false.to_string(),
        values,
    }
}

/// The words to show beside a line for which nothing was recorded, such as "never ran". They are
/// empty if the trace cannot tell whether the line ran.
fn why_silent(trace: &Trace, line: usize) -> &'static str {
    let recording = &trace.recording;
    let has_panicked = recording.events.last().map(|last| last.purpose) == Some(Purpose::Panic);
    let has_returned = !has_panicked && !recording.is_cut_short;
    // A statement is reported before its code runs. A value is reported afterwards, so a missing
    // value proves nothing unless the call returned.
    let mut points = trace.points.iter().filter(|point| point.line == line);
    let is_sure = points.any(|point| has_returned || point.purpose == Purpose::Statement);
    match (is_sure, recording.is_cut_short) {
        (false, _) => "",
        (true, true) => "not reached so far",
        (true, false) => "never ran",
    }
}

fn opens_a_branch(outline: &Outline, line: usize) -> bool {
    let has = |words: &[&str]| tokens::find(rows::tokens_on(line, outline), words).is_some();
    has(&["if"]) || has(&["else"]) || has(&["=", ">"])
}

/// Whether a line is worth listing. Comments, lone brackets and the step's unchanged header are
/// not.
fn says_something(outline: &Outline, line: usize, step: Step) -> bool {
    let tokens = rows::tokens_on(line, outline);
    tokens.iter().any(|token| token.kind != Kind::Symbol)
        && one_line(tokens).trim_end_matches(" {") != step.header()
}
