//! Runs the shared tests under `cargo test`, inside the puzzle's crate, where its fields can be set.

use crate::{Answer, Case, Failure, Fields, Outcome, Plan, Stop, Subject, steps};
use common::{Panic, Step};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, io, thread};

/// A call that is still running after this many looks, a tenth of a second apart, is stuck.
const LOOKS_BEFORE_STUCK: u32 = 50;

/// Makes a `#[test]` of every shared test, for the `EightPuzzle` beside it.
#[macro_export]
macro_rules! shared_tests {
    () => {
        $crate::with_every_test!($crate::mount_tests);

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
macro_rules! mount_tests {
    ($($step:ident $file:ident [$($test:ident)*])*) => {$(
        mod $file {$(
            #[test]
            fn $test() -> Result<(), $crate::Report> {
                let make_call = super::shared_tests_adapter::make_call;
                $crate::run_mounted($crate::Step::$step, stringify!($test), make_call)
            }
        )*}
    )*};
}

/// A failure as a test's error, which `cargo test` prints with no panic round it.
pub struct Report(Box<Failure>);

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

type MakeCall = fn(&Case) -> (Answer, Fields);

struct Mounted {
    make_call: MakeCall,
    /// The call under way, and how often it has been seen there.
    current: Arc<Mutex<Option<(Case, u32)>>>,
}

impl Subject for Mounted {
    fn run(
        &self,
        cases: &[Case],
        watcher: &mut dyn FnMut(&Case, Outcome) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let _ = cases.iter().try_for_each(|case| {
            *self.current.lock().unwrap() = Some((*case, 0));
            let outcome = match Panic::catch(|| (self.make_call)(case)) {
                Ok((answer, after)) => Outcome::Returned { answer, after },
                Err(panic) => Outcome::Panicked(panic),
            };
            watcher(case, outcome)
        });
        Ok(())
    }
}

/// Runs one test on a thread of its own, so that an endless loop fails it too.
#[doc(hidden)]
pub fn run_mounted(step: Step, name: &str, make_call: MakeCall) -> Result<(), Report> {
    let plan = Plan::of(steps::tests(step, Some(name)));
    let current = Arc::default();
    let subject = Mounted {
        make_call,
        current: Arc::clone(&current),
    };
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().name(step.name().into());
    let worker = worker.spawn(move || drop(sender.send(plan.smallest_failure(&subject))));
    worker.expect("a thread starts");
    let failure = loop {
        match receiver.recv_timeout(Duration::from_millis(100)) {
            Err(RecvTimeoutError::Timeout) => {}
            result => break result.expect("the test ends").expect("every call is made"),
        }
        if let Some((case, looks)) = current.lock().unwrap().as_mut() {
            *looks += 1;
            if *looks > LOOKS_BEFORE_STUCK {
                break Failure::of(case, Outcome::Stopped(Stop::Stuck));
            }
        }
    };
    failure.map_or(Ok(()), |failure| Err(Report(failure.into())))
}
