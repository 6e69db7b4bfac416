//! Runs a test on the model, and keeps the calls that it makes as cases.

use crate::property::Property;
use crate::{Case, rules};
use common::{Panic, Step};
use std::cell::RefCell;
use std::mem;

struct Recorder {
    step: Step,
    cases: Vec<Case>,
    property: Option<Property>,
}

thread_local! {
    /// Kept here, so that a test's puzzle needs no field that a student's lacks.
    static RECORDER: RefCell<Option<Recorder>> = const { RefCell::new(None) };
}

/// Adds the test's calls of `step` to `cases`, and gives its property if it is one.
/// The error says how the test disagrees with the rules.
pub(crate) fn record(
    step: Step,
    cases: &mut Vec<Case>,
    test: &dyn Fn(),
) -> Result<Option<Property>, String> {
    let cases_before = cases.len();
    RECORDER.set(Some(Recorder {
        step,
        cases: mem::take(cases),
        property: None,
    }));
    let result = Panic::catch(test);
    let recorder = RECORDER.take().expect("the recorder was set above");
    *cases = recorder.cases;
    match result {
        Ok(()) => Ok(recorder.property),
        Err(panic) => Err(disagreement(&panic, cases[cases_before..].last())),
    }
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
    with_recorder(|recorder| {
        // One slip costs one step, so the other steps' methods are left to the model.
        if case.call.step() == recorder.step {
            recorder.cases.push(case);
        }
    });
    rules::expected(&case)
}

/// Notes that the test is a property, whose samples are still to be run.
pub(crate) fn declare(property: Property) {
    with_recorder(|recorder| recorder.property = Some(property));
}

fn with_recorder(change: impl FnOnce(&mut Recorder)) {
    RECORDER.with_borrow_mut(|recorder| {
        change(recorder.as_mut().expect("a test stays on its own thread"));
    });
}
