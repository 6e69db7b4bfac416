//! One call, and what came of it.

use common::{Board, Call, Panic, Square};
use std::ops::ControlFlow;
use std::{fmt, io};

/// The four fields of an `EightPuzzle`, with the board laid out flat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fields {
    pub board: [char; 9],
    /// `empty_row` and `empty_column`.
    pub note: (usize, usize),
    pub moves: u32,
}

impl Fields {
    /// A puzzle with no moves made, whose note names the top left square.
    pub fn from_board(board: Board) -> Fields {
        Fields {
            board: board.symbols(),
            note: (0, 0),
            moves: 0,
        }
    }

    pub fn noting(self, Square(row, column): Square) -> Fields {
        let note = (row as usize, column as usize);
        Fields { note, ..self }
    }

    pub fn counting(self, moves: u32) -> Fields {
        Fields { moves, ..self }
    }

    pub fn call(self, call: Call) -> Case {
        Case { before: self, call }
    }

    /// Whether [`Fields::tiles`] gives a board, but quick enough to ask of every board there is.
    #[inline]
    pub(crate) fn holds_each_symbol_once(&self) -> bool {
        let bit = |symbol: char| 1u64.checked_shl(symbol.into()).unwrap_or(0);
        let bits = |symbols: &[char]| symbols.iter().fold(0, |bits, &symbol| bits | bit(symbol));
        bits(&self.board) == bits(&[' ', '1', '2', '3', '4', '5', '6', '7', '8'])
    }

    pub fn note_is_on_the_board(&self) -> bool {
        matches!(self.note, (0..=2, 0..=2))
    }

    /// The board, unless some method has spoiled it.
    pub fn tiles(&self) -> Option<Board> {
        Board::from_symbols(self.board)
    }
}

/// The three fields beside the board.
impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((row, column), moves) = (self.note, self.moves);
        write!(
            f,
            "empty_row = {row}, empty_column = {column}, moves = {moves}"
        )
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Case {
    pub before: Fields,
    pub call: Call,
}

impl Case {
    /// The board that a test starts from.
    pub fn board(&self) -> Board {
        self.before
            .tiles()
            .expect("a test starts from a real board")
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Returned { answer: Answer, after: Fields },
    Panicked(Panic),
    Stopped(Stop),
}

impl Outcome {
    /// The fields that the call left, if it returned.
    pub fn after(&self) -> Option<Fields> {
        match self {
            Outcome::Returned { after, .. } => Some(*after),
            _ => None,
        }
    }
}

/// Why a call neither returned nor panicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Stuck,
    TooSlow,
    Flood,
    OutOfMemory,
    StackOverflow,
    Exited(i32),
    Aborted,
}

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

/// Sees each call's outcome, and says whether to go on.
pub type Watcher<'w> = dyn FnMut(&Case, Outcome) -> ControlFlow<()> + 'w;

/// A puzzle that calls can be made on.
pub trait Subject {
    /// Makes the calls in order and shows each outcome to `watcher`, until it breaks or a call
    /// is [`Outcome::Stopped`]. An error is a fault of the machine, never of the puzzle.
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()>;
}

/// A puzzle that a whole game can be played on.
pub trait Player {
    /// Like [`Subject::run`], but the first call is `new`, and each later one is made on the puzzle
    /// as the call before left it. The [`Case`] shown holds those fields. A panic ends the game.
    fn play(&self, calls: &[Call], watcher: &mut Watcher) -> io::Result<()>;
}
