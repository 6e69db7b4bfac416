//! Runs the shared tests under `cargo test`, inside the puzzle's crate, where its fields can be set.

use crate::case::{Answer, Case, Fields, Outcome, Player, Stop, Subject, Watcher};
use crate::plan::Plan;
use crate::{games, rules, steps};
use common::{Board, Call, Panic, STACK_SIZE, Step};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, io, thread};

/// A call that takes longer than this is stuck.
const PATIENCE: Duration = Duration::from_secs(5);

/// Makes a `#[test]` of every shared test, for the `EightPuzzle` beside it.
#[macro_export]
macro_rules! shared_tests {
    () => {
        $crate::mount_every_step!();

        mod whole_games {
            #[test]
            fn find_no_fault_once_all_nine_methods_pass() -> Result<(), $crate::TestError> {
                $crate::play_mounted(super::shared_tests_adapter::make_call)
            }
        }

        mod shared_tests_adapter {
            use super::EightPuzzle;
            use $crate::{Answer, Call, Case, Fields, Square};

            pub(crate) fn make_call(&Case { before, call }: &Case) -> (Answer, Fields) {
                let [a, b, c, d, e, f, g, h, i] = before.board;
                let mut puzzle = EightPuzzle {
                    board: [[a, b, c], [d, e, f], [g, h, i]],
                    empty_row: before.note.0,
                    empty_column: before.note.1,
                    moves: before.moves,
                };
                let answer = match call {
                    Call::Empty(Square(r, c)) => Answer::Bool(puzzle.empty(r, c)),
                    Call::LegalMove(Square(r, c)) => Answer::Bool(puzzle.legal_move(r, c)),
                    Call::AddAMove(Square(r, c)) => {
                        puzzle.add_a_move(r, c);
                        Answer::Nothing
                    }
                    Call::GameWon => Answer::Bool(puzzle.game_won()),
                    Call::GetMoves => Answer::Count(puzzle.get_moves()),
                    Call::New(board) => {
                        puzzle = EightPuzzle::new(board.tiles().map(u32::from));
                        Answer::Nothing
                    }
                    Call::Reset(board) => {
                        puzzle.reset(board.tiles().map(u32::from));
                        Answer::Nothing
                    }
                    Call::GetTile(Square(r, c)) => Answer::Tile(puzzle.get_tile(r, c)),
                    Call::Display => Answer::Picture(ToString::to_string(&puzzle)),
                };
                let [[a, b, c], [d, e, f], [g, h, i]] = puzzle.board;
                let after = Fields {
                    board: [a, b, c, d, e, f, g, h, i],
                    note: (puzzle.empty_row, puzzle.empty_column),
                    moves: puzzle.moves,
                };
                (answer, after)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! mount_step {
    ($index:literal $module:ident $($test:ident)*) => {
        mod $module {$(
            #[test]
            fn $test() -> Result<(), $crate::TestError> {
                let make_call = super::shared_tests_adapter::make_call;
                $crate::run_mounted($crate::Step::ALL[$index], ::core::stringify!($test), make_call)
            }
        )*}
    };
}

/// A test's error, which `cargo test` prints with no panic round it.
pub struct TestError(String);

impl fmt::Debug for TestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<io::Error> for TestError {
    fn from(error: io::Error) -> TestError {
        TestError(error.to_string())
    }
}

type MakeCall = fn(&Case) -> (Answer, Fields);

#[doc(hidden)]
pub fn run_mounted(step: Step, name: &str, make_call: MakeCall) -> Result<(), TestError> {
    let test = steps::tests(step).iter().find(|test| test.name == name);
    let plan = Plan::of(step, &[*test.expect("a mounted test is listed")]);
    match plan.smallest_failure(&Mounted(make_call))? {
        Some(failure) => Err(TestError(failure.to_string())),
        None => Ok(()),
    }
}

#[doc(hidden)]
pub fn play_mounted(make_call: MakeCall) -> Result<(), TestError> {
    let puzzle = Mounted(make_call);
    for step in Step::ALL {
        // A test cannot skip itself, and must not pass without a game.
        if Plan::first_failure(&puzzle, Plan::of_step(step).cases())?.is_some() {
            return Err(TestError(format!(
                "No game was played: the games wait for {step}."
            )));
        }
    }
    match games::first_failure(&puzzle)? {
        Some(failure) => Err(TestError(failure.to_string())),
        None => Ok(()),
    }
}

/// The puzzle of the crate under test. It makes no more calls after a wrong outcome.
struct Mounted(MakeCall);

#[derive(Clone, Copy)]
enum Start {
    FromEachCase,
    FromTheCallBefore,
}

impl Start {
    fn apply(self, case: Case, left: Option<Fields>) -> Case {
        match (self, left) {
            (Start::FromTheCallBefore, Some(fields)) => fields.call(case.call),
            _ => case,
        }
    }
}

impl Mounted {
    /// The calls run on a thread of their own, so that an endless loop fails a test too.
    fn watch(&self, cases: &[Case], start: Start, watcher: &mut Watcher) -> io::Result<()> {
        let (sender, outcomes) = mpsc::channel();
        let (make_call, to_make) = (self.0, cases.to_vec());
        // A stack overflow is reported under this name.
        let name = thread::current().name().unwrap_or_default().into();
        let worker = thread::Builder::new().name(name);
        worker.stack_size(STACK_SIZE).spawn(move || {
            let mut left = None;
            for case in to_make {
                let case = start.apply(case, left);
                let outcome = match Panic::catch(|| make_call(&case)) {
                    Ok((answer, after)) => Outcome::Returned { answer, after },
                    Err(panic) => Outcome::Panicked(panic),
                };
                left = outcome.after();
                let is_wrong = rules::broken(&case, &outcome).is_some();
                if sender.send(outcome).is_err() || is_wrong {
                    break;
                }
            }
        })?;
        let mut left = None;
        for &case in cases {
            let case = start.apply(case, left);
            let outcome = match outcomes.recv_timeout(PATIENCE) {
                Ok(outcome) => outcome,
                Err(RecvTimeoutError::Timeout) => Outcome::Stopped(Stop::Stuck),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            left = outcome.after();
            if watcher(&case, outcome).is_break() || left.is_none() {
                break;
            }
        }
        Ok(())
    }
}

impl Subject for Mounted {
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        self.watch(cases, Start::FromEachCase, watcher)
    }
}

impl Player for Mounted {
    fn play(&self, calls: &[Call], watcher: &mut Watcher) -> io::Result<()> {
        let unused = Fields::of(Board::GOAL);
        let cases: Vec<Case> = calls.iter().map(|&call| unused.call(call)).collect();
        self.watch(&cases, Start::FromTheCallBefore, watcher)
    }
}
