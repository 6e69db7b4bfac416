//! The puzzle that the tests in `tests/steps` are written against. It answers by the rules.
//!
//! A student's puzzle is then given the same calls and held to the same rules, so whatever a test
//! asserts of this one is true of any puzzle that passes.

use crate::case::{Answer, Fields};
use crate::recorder;
use common::{Board, Call, Square};
use std::fmt;

/// What both note fields hold where the rules leave them to the student, so that a test which
/// relies on them there is found out.
const LEFT_TO_THE_STUDENT: usize = usize::MAX;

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
        // A case needs fields, though `new` never sees them.
        let mut puzzle = EightPuzzle::from(Fields::of(Board::GOAL));
        puzzle.change(Call::New(board_of(tiles)));
        puzzle
    }

    pub fn reset(&mut self, tiles: [u32; 9]) {
        self.change(Call::Reset(board_of(tiles)));
    }

    pub fn get_tile(&self, row: i32, column: i32) -> Option<u32> {
        match self.ask(Call::GetTile(Square(row, column))) {
            Answer::Tile(tile) => tile,
            other => unreachable!("{other:?} is no tile"),
        }
    }

    pub(crate) fn fields(&self) -> Fields {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.board;
        Fields {
            board: [a, b, c, d, e, f, g, h, i],
            note: match (self.empty_row, self.empty_column) {
                (LEFT_TO_THE_STUDENT, LEFT_TO_THE_STUDENT) => (0, 0),
                note => note,
            },
            moves: self.moves,
        }
    }

    fn ask(&self, call: Call) -> Answer {
        recorder::call(self.fields().call(call)).answer
    }

    fn change(&mut self, call: Call) -> Answer {
        let mut right = recorder::call(self.fields().call(call));
        if right.any_note {
            right.after.note = (LEFT_TO_THE_STUDENT, LEFT_TO_THE_STUDENT);
        }
        *self = right.after.into();
        right.answer
    }
}

impl fmt::Display for EightPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ask(Call::Display).fmt(f)
    }
}

impl From<Fields> for EightPuzzle {
    fn from(fields: Fields) -> EightPuzzle {
        EightPuzzle {
            board: in_rows(fields.board),
            empty_row: fields.note.0,
            empty_column: fields.note.1,
            moves: fields.moves,
        }
    }
}

pub(crate) fn in_rows([a, b, c, d, e, f, g, h, i]: [char; 9]) -> [[char; 3]; 3] {
    [[a, b, c], [d, e, f], [g, h, i]]
}

fn board_of(tiles: [u32; 9]) -> Board {
    let narrow = tiles.map(|tile| u8::try_from(tile).unwrap_or(u8::MAX));
    match narrow.try_into() {
        Ok(board) => board,
        Err(_) => panic!("no test may use the tiles {tiles:?}, which are no board"),
    }
}
