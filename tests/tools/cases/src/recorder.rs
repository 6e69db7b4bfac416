//! Runs tests on the model, and keeps the calls that they make as cases.
//!
//! The rules leave a student two choices: the note after some calls, and a picture's final newline.
//! A test that meets one of them is run twice, once for each [`Style`], and must pass both times.

use crate::case::{Answer, Case, Fields};
use crate::listing::{self, Test, Topic};
use crate::refusal::Refusal;
use crate::rules;
use common::{Call, Panic};
use std::cell::RefCell;

/// How the model makes the choices that the rules leave to a student.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// It leaves [`STRAY_NOTE`], and draws no final newline.
    Careless,
    /// It leaves the note on the empty square, and draws a final newline.
    Tidy,
}

const STRAY_NOTE: (usize, usize) = (usize::MAX, usize::MAX);

/// What one run of one test has done so far.
struct Recording {
    topic: Topic,
    style: Style,
    cases: Vec<Case>,
    /// The fields that the last call left.
    left: Option<Fields>,
    /// The last call in which the style played a part.
    choice: Option<Call>,
    refusal: Option<Refusal>,
    /// The test's own message, once it has ended and failed.
    failure: Option<String>,
}

thread_local! {
    /// The recording is kept here, so that the model needs no field that a student's puzzle lacks.
    static RECORDING: RefCell<Option<Recording>> = const { RefCell::new(None) };
}

/// The calls that the topic's tests make, in order. For a step, only those of its own method.
/// The error names a test that cannot be used, and says why.
pub(crate) fn cases_of(topic: Topic) -> Result<Vec<Case>, String> {
    match listing::stray_test() {
        Some(test) => Err(Refusal::Stray.explain(test)),
        None => record_tests(topic, &topic.tests()),
    }
}

/// The calls that these tests would make as the tests of `topic`.
pub fn record_tests(topic: Topic, tests: &[&Test]) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    for test in tests {
        cases = record(test, topic, cases).map_err(|refusal| refusal.explain(test))?;
    }
    if cases.is_empty() {
        let module = topic.module();
        return Err(format!("tests/steps/{module}.rs holds no test. Add one."));
    }
    Ok(cases)
}

/// Adds the cases of one test to those of the tests before it.
fn record(test: &Test, topic: Topic, earlier: Vec<Case>) -> Result<Vec<Case>, Refusal> {
    let earlier_count = earlier.len();
    let careless = run(test, topic, Style::Careless, earlier);
    if let Some(refusal) = careless.refusal {
        return Err(refusal);
    }
    if careless.choice.is_some() {
        let tidy = run(test, topic, Style::Tidy, Vec::new());
        if careless.failure.is_some() != tidy.failure.is_some() {
            let failed = if tidy.failure.is_some() {
                &tidy
            } else {
                &careless
            };
            if let (Some(choice), Some(message)) = (failed.choice, failed.failure.clone()) {
                return Err(Refusal::DemandsMore { choice, message });
            }
        }
    }
    match (careless.failure, topic) {
        (Some(message), _) => Err(Refusal::Fails { message }),
        (None, Topic::Step(step)) if careless.cases.len() == earlier_count => {
            Err(Refusal::NeverCalls(step))
        }
        (None, _) => Ok(careless.cases),
    }
}

/// Runs the test once, and adds its cases to `cases`.
fn run(test: &Test, topic: Topic, style: Style, cases: Vec<Case>) -> Recording {
    RECORDING.set(Some(Recording {
        topic,
        style,
        cases,
        left: None,
        choice: None,
        refusal: None,
        failure: None,
    }));
    let failure = match (Panic::catch(test.run), test.should_panic) {
        (Ok(true), false) | (Err(_), true) => None,
        (Ok(false), false) => Some("it returned an error".into()),
        (Ok(_), true) => Some("it did not panic".into()),
        (Err(panic), false) => Some(panic.message),
    };
    let recording = RECORDING.take().expect("the recording was set above");
    Recording {
        failure,
        ..recording
    }
}

/// Records a call that the running test makes. Gives the right answer, and the fields afterwards.
pub(crate) fn call(before: Fields, call: Call) -> (Answer, Fields) {
    let mut case = before.call(call);
    // The engine starts each case from a note on the board. A move alone needs a true one.
    if before.note == STRAY_NOTE && !matches!(call, Call::AddAMove(_)) {
        case.before.note = (0, 0);
    }
    if let Some(reason) = rules::left_open(&case) {
        refuse_call(call.to_string(), reason);
    }
    with_recording(|recording| recording.answer(before, case))
}

/// Ends the running test. The refusal stands even if the test expects a panic, or catches one.
pub(crate) fn refuse_call(call: String, reason: &'static str) -> ! {
    with_recording(|recording| recording.refusal = Some(Refusal::LeftOpen { call, reason }));
    panic!("{reason}");
}

fn with_recording<T>(work: impl FnOnce(&mut Recording) -> T) -> T {
    RECORDING.with_borrow_mut(|it| work(it.as_mut().expect("a test stays on its own thread")))
}

impl Recording {
    /// `before` is the puzzle as the test has it, and `case` is what a student's puzzle will get.
    fn answer(&mut self, before: Fields, case: Case) -> (Answer, Fields) {
        let is_wanted = match self.topic {
            // One slip costs one step, so a step is not judged by the calls of other methods.
            Topic::Step(step) => case.call.step() == step,
            Topic::WholeGames => {
                if !matches!(case.call, Call::New(_)) && self.left != Some(before) {
                    self.refusal.get_or_insert(Refusal::IsNoGame);
                }
                true
            }
        };
        if is_wanted && self.style == Style::Careless {
            self.cases.push(case);
        }

        let rules::Expected {
            mut answer,
            mut after,
            any_note,
        } = rules::expected(&case);
        match (&mut answer, case.call) {
            _ if any_note => {
                self.choice = Some(case.call);
                after = match (self.style, after.tiles()) {
                    (Style::Tidy, Some(board)) => after.noting(board.gap()),
                    _ => Fields {
                        note: STRAY_NOTE,
                        ..after
                    },
                };
            }
            (Answer::Bool(true), Call::Empty(_) | Call::LegalMove(_)) => {}
            (Answer::Picture(picture), _) => {
                self.choice = Some(case.call);
                picture.extend((self.style == Style::Tidy).then_some('\n'));
                after = before;
            }
            _ => after = before,
        }
        self.left = Some(after);
        (answer, after)
    }
}
