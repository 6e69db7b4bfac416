//! Runs a test on the model, and keeps the calls that it makes as cases.

use crate::case::Case;
use crate::rules;
use common::{Panic, Step};
use std::cell::RefCell;
use std::mem;

struct Recorder {
    step: Step,
    cases: Vec<Case>,
}

thread_local! {
    /// Kept here, so that a test's puzzle needs no field that a student's lacks.
    static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
}

/// Adds the test's calls of `step` to `cases`.
/// The error says how the test disagrees with the rules.
pub(crate) fn record(step: Step, cases: &mut Vec<Case>, test: &dyn Fn()) -> Result<(), String> {
    let cases_before = cases.len();
    RECORDER.set(Some(Recorder {
        step,
        cases: mem::take(cases),
    }));
    let result = Panic::catch(test);
    let recorder = RECORDER.take().expect("the recorder was set above");
    *cases = recorder.cases;
    result.map_err(|panic| disagreement(&panic, cases[cases_before..].last()))
}

fn disagreement(panic: &Panic, last: Option<&Case>) -> String {
    let mut words = format!("On a right puzzle it fails: {}", panic.message);
    if let Some(last) = last {
        let (call, board) = (last.call, last.board());
        words += &format!("\nIts last call of this step was {call}, on {board}.");
        if rules::expected(last).any_note {
            words += "\nWhat the note holds after that call is left to the student.";
        }
    }
    words
}

/// Notes a call that the test makes, and gives what the rules say of it.
pub(crate) fn call(case: Case) -> rules::Expected {
    if let Some(reason) = rules::left_open(&case) {
        panic!("no test may call {} when {reason}", case.call);
    }
    RECORDER.with_borrow_mut(|recorder| {
        let recorder = recorder.as_mut().expect("a test stays on its own thread");
        // One slip costs one step, so the other steps' methods are left to the model.
        if case.call.step() == recorder.step {
            recorder.cases.push(case);
        }
    });
    rules::expected(&case)
}
