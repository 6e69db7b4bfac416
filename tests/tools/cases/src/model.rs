//! The model: the puzzle that the tests in `tests/steps` run on in this crate. It always gives the
//! right answer, and records each call that a test makes.
//!
//! A student's puzzle is later given the recorded calls and checked against the same rules. So
//! whatever a test asserts of the model is also true of any puzzle that passes.

use crate::case::{Answer, Fields};
use crate::recorder;
use common::{Board, Call, Square};
use std::fmt;

#[derive(Debug, Clone)]
pub struct EightPuzzle {
    pub board: [[char; 3]; 3],
    pub empty_row: usize,
    pub empty_column: usize,
    pub moves: u32,
}

impl EightPuzzle {
    pub fn empty(&mut self, row: i32, column: i32) -> bool {
        self.change(Call::Empty(Square(row, column))) == Answer::Bool(true)
    }

    pub fn legal_move(&mut self, row: i32, column: i32) -> bool {
        self.change(Call::LegalMove(Square(row, column))) == Answer::Bool(true)
    }

    pub fn add_a_move(&mut self, row: i32, column: i32) {
        self.change(Call::AddAMove(Square(row, column)));
    }

    pub fn game_won(&self) -> bool {
        self.ask(Call::GameWon) == Answer::Bool(true)
    }

    pub fn get_moves(&self) -> u32 {
        match self.ask(Call::GetMoves) {
            Answer::Count(count) => count,
            other => unreachable!("{other:?} is no count"),
        }
    }

    pub fn new(tiles: [u32; 9]) -> EightPuzzle {
        // Every recorded call has fields from before the call. `new` has no puzzle to start from,
        // so any fields will do.
        let unused = Fields::from_board(Board::GOAL);
        let (_, after) = recorder::call(unused, Call::New(board_from_tiles(tiles)));
        after.into()
    }

    pub fn reset(&mut self, tiles: [u32; 9]) {
        self.change(Call::Reset(board_from_tiles(tiles)));
    }

    pub fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        match self.ask(Call::GetTile(Square(row, column))) {
            Answer::Tile(tile) => tile,
            other => unreachable!("{other:?} is no tile"),
        }
    }

    fn fields(&self) -> Fields {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.board;
        Fields {
            board: [a, b, c, d, e, f, g, h, i],
            note: (self.empty_row, self.empty_column),
            moves: self.moves,
        }
    }

    /// Records a call of a `&self` method, and returns the right answer.
    fn ask(&self, call: Call) -> Answer {
        let (answer, _) = recorder::call(self.fields(), call);
        answer
    }

    /// Records a call of a `&mut self` method, updates the fields, and returns the right answer.
    fn change(&mut self, call: Call) -> Answer {
        let (answer, after) = recorder::call(self.fields(), call);
        *self = after.into();
        answer
    }
}

impl fmt::Display for EightPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ask(Call::Display).fmt(f)
    }
}

impl From<Fields> for EightPuzzle {
    fn from(fields: Fields) -> EightPuzzle {
        let [a, b, c, d, e, f, g, h, i] = fields.board;
        EightPuzzle {
            board: [[a, b, c], [d, e, f], [g, h, i]],
            empty_row: fields.note.0,
            empty_column: fields.note.1,
            moves: fields.moves,
        }
    }
}

/// Turns the argument of `new` or `reset` into a board. If the tiles are not 0 to 8 once each, the
/// running test is stopped, and reported as unusable for marking.
fn board_from_tiles(tiles: [u32; 9]) -> Board {
    let narrow = tiles.map(|tile| u8::try_from(tile).unwrap_or(u8::MAX));
    match narrow.try_into() {
        Ok(board) => board,
        Err(_) => {
            let call = format!("`new` or `reset` with {tiles:?}");
            recorder::refuse_call(call, "those tiles are no board")
        }
    }
}
