//! Tests what the trace of a call shows a student.

mod listings;
mod tables;

use cases::Fields;
use common::{Board, Call, Steps};
use engine::{Compiler, Course, Runner, Source, Unconfined};
use std::sync::LazyLock;
use tutor::words::{self, Colour, Words};
use tutor::{Explanation, Trace};

/// The code that prints a trace. The library only appends it, as text, to a copy of a student's
/// file. It is a module here so that rustfmt and clippy check it.
#[allow(dead_code, unused_macros)]
#[path = "../../src/trace/recorder.rs"]
mod trace_recorder;

/// How many calls to leave untraced. `recorder.rs` needs this constant, which is normally written
/// into the copy of a student's file that it is appended to.
const TRACE_CALLS_SKIPPED: usize = 0;

/// `recorder.rs` is normally compiled inside a student's file and uses their struct, so this one
/// takes its place.
pub struct EightPuzzle {
    board: [[char; 3]; 3],
    empty_row: usize,
    empty_column: usize,
    moves: u32,
}

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::find().unwrap());

/// The text that a student sees for the file's first failing step, or `None` if it has no trace.
/// Also asserts that each row of the trace fits a terminal, and that no line is listed twice.
fn screen_of(text: &str) -> Option<String> {
    let source = Source::new(Source::STARTER_PATH, text);
    let judgement = engine::judge(&source, &COMPILER, &Unconfined, &Course::default()).unwrap();
    let report = &judgement.report;
    let mut not_right = report.not_right().into_iter();
    let step = not_right.find(|&step| report.verdicts[step].failed_step().is_some())?;
    let steps = Steps::from([step]);
    let mut explanation = Explanation::new(&judgement, &steps).unwrap();
    explanation.add_traces(&judgement, &steps).unwrap();
    let words = Words {
        source: &source,
        report,
        explanation: &explanation,
        colour: Colour::Off,
    };
    let screen = words.verdict(step);

    let trace = explanation.steps[step]
        .explained_failure()?
        .trace
        .as_ref()?;
    let mut lines_seen = Vec::new();
    for row in trace.listing(&source) {
        assert!(row.to_string().chars().count() < 80, "{screen}");
        let Some(line) = row.line else { continue };
        let code = text.lines().nth(line - 1)?.split_whitespace().next()?;
        assert!(row.text.contains(code), "{screen}");
        assert!(!lines_seen.contains(&line), "{screen}");
        lines_seen.push(line);
    }
    Some(screen)
}

/// The text that `try --trace` shows for a call on the solved board.
fn whole_trace_of(text: &str, call: Call) -> Option<String> {
    let (source, case) = (
        Source::new("", text),
        Fields::from_board(Board::GOAL).call(call),
    );
    let build = COMPILER.build(&source, &Unconfined).unwrap();
    let puzzle = Runner::new(build.program.as_ref().unwrap(), &Steps::new());
    let trace = Trace::of_call(&build, &case, &puzzle.call(&case).unwrap().0).unwrap()?;
    Some(words::whole_trace(&trace, &source))
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Replaces each `<<code>>` in `words` with the number of the first line of `text` that holds that
/// code, so that a test need not spell out line numbers.
fn with_lines(words: &str, text: &str) -> String {
    let Some((before, rest)) = words.split_once("<<") else {
        return words.into();
    };
    let (code, after) = rest.split_once(">>").expect("an end");
    let line = specimens::line_of(code, text);
    format!("{before}{line}{}", with_lines(after, text))
}
