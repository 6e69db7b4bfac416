//! The failing method, its helpers and their constants: each line once, with what it did.
//!
//! What a table shows is not repeated beside the code.

use super::Trace;
use super::event::{Event, in_words};
use super::rows::{self, TraceRow};
use super::sensor::Purpose;
use super::table::Table;
use common::Step;
use engine::Outline;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind, one_line};
use std::collections::HashSet;

/// Fewer branches than this in a row are listed, even if they were not taken.
const SHORTEST_RUN: usize = 3;

struct Line {
    number: usize,
    values: String,
    /// Whether it never ran, or only tested a false condition that has no values to show.
    is_passed_over: bool,
}

pub fn rows(trace: &Trace, tables: &[Table], outline: &Outline) -> Vec<TraceRow> {
    let in_a_table: HashSet<usize> = tables.iter().flat_map(Table::events).collect();
    // For a square off the board, the test that was false may be the very slip.
    let square = trace.call.square();
    let may_fold = square.is_none_or(|square| square.place().is_some());
    let (mut listing, mut listed) = (Vec::new(), HashSet::new());
    for item in items(trace, outline) {
        let numbers = outline.line_of(item)..=outline.tokens[item.tokens.end - 1].line;
        let lines: Vec<Line> = numbers
            .filter(|&number| says_something(outline, number, trace.call.step()))
            .filter(|&number| listed.insert(number))
            .map(|number| line(trace, number, &in_a_table))
            .collect();
        for run in lines.chunk_by(|line, next| line.is_passed_over && next.is_passed_over) {
            let branches = run.iter().filter(|it| opens_a_branch(outline, it.number));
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
                listing.extend(rows::of_line(*number, &code, values));
            }
        }
    }
    listing
}

/// The method, and then in the file's order whatever else ran or has no sensors to say.
fn items<'a>(trace: &Trace, outline: &'a Outline) -> Vec<&'a Item> {
    let steps = || trace.opened.iter().copied();
    let methods = steps().filter_map(|step| outline.method(step));
    let helpers = steps().flat_map(|step| outline.helpers_of(step));
    let mut items: Vec<&Item> = methods.chain(helpers).collect();
    items.retain(|item| {
        let line = outline.line_of(item);
        !trace.sensors.iter().any(|sensor| sensor.line == line)
            || trace.recording.events.iter().any(|it| it.line == line)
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

fn why_silent(trace: &Trace, line: usize) -> &'static str {
    let recording = &trace.recording;
    let has_panicked = recording.events.last().map(|it| it.purpose) == Some(Purpose::Panic);
    let has_returned = !has_panicked && !recording.is_cut_short;
    // Other sensors report once their value is known, which a panic inside it prevents.
    let mut sensors = trace.sensors.iter().filter(|sensor| sensor.line == line);
    let is_sure = sensors.any(|sensor| has_returned || sensor.purpose == Purpose::Statement);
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

/// False for comments, lone brackets, and the step's header as the starter has it.
fn says_something(outline: &Outline, line: usize, step: Step) -> bool {
    let tokens = rows::tokens_on(line, outline);
    tokens.iter().any(|token| token.kind != Kind::Symbol)
        && one_line(tokens).trim_end_matches(" {") != step.header()
}
