//! The types for testing one call on a puzzle: a [`Case`] is the call and the puzzle's fields
//! before it, an [`Outcome`] is how it ended, and a [`Subject`] or a [`Player`] is the puzzle under
//! test.

use common::{Board, Call, Panic, Square};
use std::ops::ControlFlow;
use std::{fmt, io};

/// A copy of the four fields of an `EightPuzzle`, with the board as one list of nine characters.
/// The fields may hold anything that a student's code put there, even an impossible board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fields {
    pub board: [char; 9],
    /// The fields `empty_row` and `empty_column`, in which the puzzle remembers the empty square.
    pub note: (usize, usize),
    pub moves: u32,
}

impl Fields {
    /// The fields of a puzzle that has this board and no moves made. Its `empty_row` and
    /// `empty_column` are both 0, wherever the empty square really is.
    pub fn from_board(board: Board) -> Fields {
        Fields {
            board: board.symbols(),
            note: (0, 0),
            moves: 0,
        }
    }

    /// A copy of these fields with `empty_row` and `empty_column` set to the given square.
    pub fn noting(self, Square(row, column): Square) -> Fields {
        let note = (row as usize, column as usize);
        Fields { note, ..self }
    }

    /// A copy of these fields with the count of moves set to `moves`.
    pub fn counting(self, moves: u32) -> Fields {
        Fields { moves, ..self }
    }

    /// Pairs `call` with these fields, as a test case: make this call on a puzzle that has them.
    pub fn call(self, call: Call) -> Case {
        Case { before: self, call }
    }

    /// Whether the board holds `'1'` to `'8'` and `' '` once each. This is quicker than
    /// [`Fields::tiles`], which matters when all 362,880 boards are checked.
    #[inline]
    pub(crate) fn holds_each_symbol_once(&self) -> bool {
        let bit = |symbol: char| 1u64.checked_shl(symbol.into()).unwrap_or(0);
        let bits = |symbols: &[char]| symbols.iter().fold(0, |bits, &symbol| bits | bit(symbol));
        bits(&self.board) == bits(&[' ', '1', '2', '3', '4', '5', '6', '7', '8'])
    }

    pub fn note_is_on_the_board(&self) -> bool {
        matches!(self.note, (0..=2, 0..=2))
    }

    /// The `board` field as a [`Board`], or `None` if a tile is missing, repeated or no tile at
    /// all.
    pub fn tiles(&self) -> Option<Board> {
        Board::from_symbols(self.board)
    }
}

/// Writes every field except the board: `empty_row = 0, empty_column = 0, moves = 3`.
impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((row, column), moves) = (self.note, self.moves);
        write!(
            f,
            "empty_row = {row}, empty_column = {column}, moves = {moves}"
        )
    }
}

/// One call to try on a puzzle, with the fields that the puzzle has before the call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Case {
    pub before: Fields,
    pub call: Call,
}

impl Case {
    /// The board before the call. This panics if the fields hold no valid board, which never
    /// happens for a call that comes from the assignment's tests.
    pub fn board(&self) -> Board {
        self.before
            .tiles()
            .expect("a test starts from a real board")
    }
}

/// The value that one of the puzzle's methods returned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The call was `new`, `reset` or `add_a_move`, which are judged only by the fields they leave.
    Nothing,
    Bool(bool),
    Count(u32),
    Tile(Option<u32>),
    Picture(String),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Nothing => Ok(()),
            Answer::Bool(answer) => answer.fmt(f),
            Answer::Count(count) => count.fmt(f),
            Answer::Tile(tile) => write!(f, "{tile:?}"),
            Answer::Picture(picture) => picture.fmt(f),
        }
    }
}

/// How a call on a puzzle ended: it returned, it panicked, or its process stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Returned { answer: Answer, after: Fields },
    Panicked(Panic),
    Stopped(Stop),
}

impl Outcome {
    /// The puzzle's fields after the call, or `None` if the call did not return.
    pub fn after(&self) -> Option<Fields> {
        match self {
            Outcome::Returned { after, .. } => Some(*after),
            _ => None,
        }
    }
}

/// The reason that a call neither returned nor panicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// This one call went on for longer than the time limit.
    Stuck,
    /// The calls kept returning, but together they took longer than their time limit.
    TooSlow,
    /// The call wrote more output than is allowed.
    Flood,
    OutOfMemory,
    StackOverflow,
    /// The call ended the program with this exit code.
    Exited(i32),
    Aborted,
}

/// Writes what happened and what to look for, as the rest of a sentence that starts "The call".
impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Stuck => "did not finish in time. Look for an endless loop, or a sleep.",
            Stop::TooSlow => {
                "is too slow, as were those before it. Look for a sleep, a very long loop, \
                 or a great deal of printing."
            }
            Stop::Flood => "wrote a flood of output. Look for an endless loop that prints.",
            Stop::OutOfMemory => {
                "used too much memory. Look for a Vec or a String that never stops growing."
            }
            Stop::StackOverflow => {
                "caused a stack overflow. Look for a method that calls itself, \
                 or two that call each other."
            }
            Stop::Exited(code) => {
                return write!(f, "ended the program with exit({code}). Return instead.");
            }
            Stop::Aborted => "aborted the program. Return instead.",
        })
    }
}

/// A callback that is given each test call (a [`Case`]) and its outcome, in the order that the
/// calls were made. It returns `Continue` to be given the next outcome, or `Break` to end the run.
///
/// For example, `|_case, _outcome| ControlFlow::Break(())` ends a run after its first call.
pub type Watcher<'w> = dyn FnMut(&Case, Outcome) -> ControlFlow<()> + 'w;

/// The puzzle under test, whose fields are set afresh from each [`Case`] before its call is made.
/// In the coach and the grader, it is the student's compiled code, running in another process.
///
/// This example is a wrong puzzle, which answers `true` to everything:
///
/// ```
/// use cases::{Answer, Call, Case, Fields, Outcome, Square, Subject, Watcher};
/// use common::Board;
///
/// struct AlwaysTrue;
///
/// impl Subject for AlwaysTrue {
///     fn run(&self, cases: &[Case], watcher: &mut Watcher) -> std::io::Result<()> {
///         for case in cases {
///             let outcome = Outcome::Returned { answer: Answer::Bool(true), after: case.before };
///             if watcher(case, outcome).is_break() {
///                 break;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let won = Fields::from_board(Board::GOAL);
/// let cases = [won.call(Call::GameWon), won.call(Call::Empty(Square(0, 0)))];
/// let failed_call = cases::first_failure(&AlwaysTrue, &cases).unwrap().unwrap();
/// assert_eq!(failed_call.case, cases[1]);
/// ```
pub trait Subject {
    /// Makes each case's call in order, and passes each outcome to the callback `watcher`. The run
    /// ends early if `watcher` returns `Break`, or after an [`Outcome::Stopped`].
    ///
    /// An `Err` means that the computer failed, for example to start a process. Whatever the puzzle
    /// does wrong is an outcome, never an `Err`.
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()>;
}

/// A puzzle under test that keeps its fields from one call to the next, so that a whole game can be
/// played on it. In the coach and the grader, it is the student's compiled code.
///
/// For example, given `new(..)`, `legal_move(2, 2)` and `add_a_move(2, 2)`, a `Player` makes the
/// move with whatever its own `legal_move` left in `empty_row` and `empty_column`. A [`Subject`],
/// by contrast, has its fields set afresh for each call.
pub trait Player {
    /// Makes `calls` in order, starting with `new`, each on the puzzle as the call before left it.
    /// The callback `watcher` gets each outcome, with a [`Case`] that holds the fields before that
    /// call.
    ///
    /// Play ends early if `watcher` returns `Break`, or if a call does not return.
    fn play(&self, calls: &[Call], watcher: &mut Watcher) -> io::Result<()>;
}
