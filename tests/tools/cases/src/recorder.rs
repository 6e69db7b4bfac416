//! Runs the tests in `tests/steps` on the model, a puzzle that is always right. Each call that they
//! make is recorded as a [`Case`], to be made later on a student's puzzle.
//!
//! The rules leave a student two choices: what `empty_row` and `empty_column` hold after some
//! calls, and whether a picture ends in a newline. No test may depend on either. So a test that
//! meets such a choice is run twice, once for each [`Style`] of choosing, and must pass both times.

use crate::case::{Answer, Case, Fields};
use crate::refusal::Refusal;
use crate::rules;
use crate::test_list::{self, Test, Topic};
use common::{Call, Panic};
use std::cell::RefCell;

/// Which way the model (the kit's own right puzzle) behaves where the rules let a student choose.
/// The two styles are opposites, so a test that depends on the choice fails under one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// The puzzle puts `empty_row` and `empty_column` off the board whenever the rules allow, and
    /// ends its picture of the board without a newline.
    Careless,
    /// The puzzle keeps `empty_row` and `empty_column` on the empty square whenever the rules
    /// allow, and ends its picture of the board with a newline.
    Tidy,
}

const OFF_BOARD_NOTE: (usize, usize) = (usize::MAX, usize::MAX);

/// The calls that a running test has made so far, and anything found wrong with the test.
struct Recording {
    topic: Topic,
    style: Style,
    cases: Vec<Case>,
    /// The puzzle's fields after the test's latest call. In a whole game, the next call must start
    /// from them.
    last_fields: Option<Fields>,
    /// The latest call at which the rules allowed a choice, such as what `new` puts in `empty_row`
    /// and `empty_column`.
    last_choice: Option<Call>,
    refusal: Option<Refusal>,
    /// The message with which the test failed, or `None` if it passed or is still running.
    failure_message: Option<String>,
}

thread_local! {
    /// The calls made so far by the test that is running on this thread. They cannot be kept in the
    /// puzzle that the test calls, because tests build that with exactly the same four fields as a
    /// student's puzzle.
    static RECORDING: RefCell<Option<Recording>> = const { RefCell::new(None) };
}

/// Records the calls that the tests of `topic` (one step, or whole games) make, in order. For a
/// step, only the calls of that step's method are kept. The error names a test that cannot be used,
/// and says why.
pub(crate) fn cases_of(topic: Topic) -> Result<Vec<Case>, String> {
    match test_list::misplaced_test() {
        Some(test) => Err(Refusal::Misplaced.explain(test)),
        None => record_tests(topic, &topic.tests()),
    }
}

/// Runs `tests` on the kit's own right puzzle, as tests of `topic` (one step, or whole games), and
/// returns the calls that they make. The error names a test that cannot be used, and says why.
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

/// Runs one test, and returns the `earlier` recorded calls followed by this test's calls. The error
/// says why the test cannot be used for marking.
fn record(test: &Test, topic: Topic, earlier: Vec<Case>) -> Result<Vec<Case>, Refusal> {
    let earlier_count = earlier.len();
    let careless = run(test, topic, Style::Careless, earlier);
    if let Some(refusal) = careless.refusal {
        return Err(refusal);
    }
    if careless.last_choice.is_some() {
        let tidy = run(test, topic, Style::Tidy, Vec::new());
        if careless.failure_message.is_some() != tidy.failure_message.is_some() {
            let failed = if tidy.failure_message.is_some() {
                &tidy
            } else {
                &careless
            };
            let message = failed.failure_message.clone();
            if let (Some(choice), Some(message)) = (failed.last_choice, message) {
                return Err(Refusal::DemandsMore { choice, message });
            }
        }
    }
    match (careless.failure_message, topic) {
        (Some(message), _) => Err(Refusal::Fails { message }),
        (None, Topic::Step(step)) if careless.cases.len() == earlier_count => {
            Err(Refusal::NeverCalls(step))
        }
        (None, _) => Ok(careless.cases),
    }
}

/// Runs `test` once on the kit's own right puzzle, which follows `style` wherever the rules allow a
/// choice. The result holds `cases`, followed by any calls that this run recorded.
fn run(test: &Test, topic: Topic, style: Style, cases: Vec<Case>) -> Recording {
    RECORDING.set(Some(Recording {
        topic,
        style,
        cases,
        last_fields: None,
        last_choice: None,
        refusal: None,
        failure_message: None,
    }));
    let failure_message = match (Panic::catch(test.run), test.should_panic) {
        (Ok(true), false) | (Err(_), true) => None,
        (Ok(false), false) => Some("it returned an error".into()),
        (Ok(_), true) => Some("it did not panic".into()),
        (Err(panic), false) => Some(panic.message),
    };
    let recording = RECORDING.take().expect("the recording was set above");
    Recording {
        failure_message,
        ..recording
    }
}

/// Records a call that the running test makes on a puzzle with the fields `before`. Returns the
/// right answer, and the puzzle's fields after the call.
pub(crate) fn call(before: Fields, call: Call) -> (Answer, Fields) {
    let mut case = before.call(call);
    // The kit's own puzzle may have put `empty_row` and `empty_column` off the board on purpose. A
    // step's tests always start with them on the board, so (0, 0) is recorded instead. `add_a_move`
    // is the exception: it needs them to name the empty square, so a test that calls it when they
    // do not is refused below.
    if before.note == OFF_BOARD_NOTE && !matches!(call, Call::AddAMove(_)) {
        case.before.note = (0, 0);
    }
    if let Some(reason) = rules::left_open(&case) {
        refuse_call(call.to_string(), reason);
    }
    with_recording(|recording| recording.answer(before, case))
}

/// Marks the running test as unusable because it made `call`, and ends the test with a panic. The
/// reason is stored first, so it counts even if the test expects or catches the panic.
pub(crate) fn refuse_call(call: String, reason: &'static str) -> ! {
    with_recording(|recording| recording.refusal = Some(Refusal::LeftOpen { call, reason }));
    panic!("{reason}");
}

fn with_recording<T>(work: impl FnOnce(&mut Recording) -> T) -> T {
    RECORDING.with_borrow_mut(|it| work(it.as_mut().expect("a test stays on its own thread")))
}

impl Recording {
    /// Records the test call `case`, and returns the right answer and the fields after the call.
    ///
    /// `before` holds the fields of the puzzle that the test called. `case` holds the fields that a
    /// student's puzzle will be given, which are the same except that an off-board `empty_row` and
    /// `empty_column` become (0, 0).
    fn answer(&mut self, before: Fields, case: Case) -> (Answer, Fields) {
        let is_wanted = match self.topic {
            // A step is judged only by calls of its own method. Otherwise a mistake in one method
            // would cost the points of every step whose tests use it.
            Topic::Step(step) => case.call.step() == step,
            Topic::WholeGames => {
                if !matches!(case.call, Call::New(_)) && self.last_fields != Some(before) {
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
                self.last_choice = Some(case.call);
                after = match (self.style, after.tiles()) {
                    (Style::Tidy, Some(board)) => after.noting(board.gap()),
                    _ => Fields {
                        note: OFF_BOARD_NOTE,
                        ..after
                    },
                };
            }
            // After `true`, `empty_row` and `empty_column` must name the empty square, as they
            // already do in `after`.
            (Answer::Bool(true), Call::Empty(_) | Call::LegalMove(_)) => {}
            (Answer::Picture(picture), _) => {
                self.last_choice = Some(case.call);
                if self.style == Style::Tidy {
                    picture.push('\n');
                }
                after = before;
            }
            _ => after = before,
        }
        self.last_fields = Some(after);
        (answer, after)
    }
}
