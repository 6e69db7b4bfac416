//! Describes a call of one of the puzzle's nine methods as a value, which can be stored and
//! printed.

use crate::board::{Board, Square};
use crate::step::Step;
use std::fmt;

/// One of the puzzle's methods with its arguments. For example, `Call::Empty(Square(1, 2))` stands
/// for `puzzle.empty(1, 2)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Empty(Square),
    LegalMove(Square),
    AddAMove(Square),
    GameWon,
    GetMoves,
    New(Board),
    Reset(Board),
    GetTile(Square),
    Display,
}

impl Call {
    /// The step of the assignment that asks for this call's method.
    #[inline]
    pub fn step(self) -> Step {
        match self {
            Call::Empty(_) => Step::Empty,
            Call::LegalMove(_) => Step::LegalMove,
            Call::AddAMove(_) => Step::AddAMove,
            Call::GameWon => Step::GameWon,
            Call::GetMoves => Step::GetMoves,
            Call::New(_) => Step::New,
            Call::Reset(_) => Step::Reset,
            Call::GetTile(_) => Step::GetTile,
            Call::Display => Step::Display,
        }
    }

    /// The row and column that the call passes, or `None` if its method takes no row and column.
    #[inline]
    pub fn square(self) -> Option<Square> {
        match self {
            Call::Empty(square)
            | Call::LegalMove(square)
            | Call::AddAMove(square)
            | Call::GetTile(square) => Some(square),
            _ => None,
        }
    }

    /// A call of the same method with `square` as its row and column. A call that takes no row and
    /// column is returned unchanged.
    pub fn at(self, square: Square) -> Call {
        match self {
            Call::Empty(_) => Call::Empty(square),
            Call::LegalMove(_) => Call::LegalMove(square),
            Call::AddAMove(_) => Call::AddAMove(square),
            Call::GetTile(_) => Call::GetTile(square),
            _ => self,
        }
    }

    /// The board that a call of `new` or `reset` passes, or `None` for any other call.
    #[inline]
    pub fn tiles(self) -> Option<Board> {
        match self {
            Call::New(board) | Call::Reset(board) => Some(board),
            _ => None,
        }
    }

    /// Writes the call as it is typed on a command line: `empty 1 1`, `new 123/406/758` or
    /// `game_won`.
    pub fn typed(self) -> String {
        let name = self.step().name();
        match (self.square(), self.tiles()) {
            (Some(Square(row, column)), _) => format!("{name} {row} {column}"),
            (_, Some(board)) => format!("{name} {board}"),
            _ => name.into(),
        }
    }

    /// Makes a call of `step`'s method from typed `arguments`, such as `1 1`, `(1, 1)` or
    /// `123/406/758`. The error tells the person what to type instead.
    pub fn read(step: Step, arguments: &str) -> Result<Call, String> {
        let name = step.name();
        let words = arguments.split(|c: char| c.is_whitespace() || "(),;".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let numbers: Result<Vec<i32>, _> = words.iter().map(|word| word.parse()).collect();
        let square = || match numbers.as_deref() {
            Ok(&[row, column]) => Ok(Square(row, column)),
            _ => Err(format!(
                "`{name}` takes a row and a column, each an i32. Try `{name} 1 2`."
            )),
        };
        let board = || arguments.parse().map_err(|error| format!("{error}"));
        Ok(match step {
            Step::Empty => Call::Empty(square()?),
            Step::LegalMove => Call::LegalMove(square()?),
            Step::AddAMove => Call::AddAMove(square()?),
            Step::GetTile => Call::GetTile(square()?),
            Step::New => Call::New(board()?),
            Step::Reset => Call::Reset(board()?),
            _ if !words.is_empty() => return Err(format!("`{name}` takes nothing. Try `{name}`.")),
            Step::GameWon => Call::GameWon,
            Step::GetMoves => Call::GetMoves,
            Step::Display => Call::Display,
        })
    }
}

/// Writes the call as it looks in Rust code, such as `empty(1, 1)`.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.step().name();
        match (self.square(), self.tiles()) {
            (Some(Square(row, column)), _) => write!(f, "{name}({row}, {column})"),
            (_, Some(board)) => write!(f, "{name}({:?})", board.tiles()),
            _ if *self == Call::Display => write!(f, "display, by to_string()"),
            _ => write!(f, "{name}()"),
        }
    }
}
