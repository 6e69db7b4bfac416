//! The probe: code that the engine appends to a student's file, where it can see the puzzle's
//! private fields. For each request, the probe builds a puzzle with the given fields and calls one
//! method.

use crate::EightPuzzle;
use harness::Step;
use harness::stand_in::Access;
use harness::wire::{RawFields, Reply, Request};

// Each of these constants compiles only if the student has kept the method's types, or the struct's
// `Debug` and `Clone`.
const EMPTY: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::empty;
const LEGAL_MOVE: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::legal_move;
const ADD_A_MOVE: fn(&mut EightPuzzle, i32, i32) = EightPuzzle::add_a_move;
const GAME_WON: fn(&EightPuzzle) -> bool = EightPuzzle::game_won;
const GET_MOVES: fn(&EightPuzzle) -> u32 = EightPuzzle::get_moves;
const NEW: fn([u32; 9]) -> EightPuzzle = EightPuzzle::new;
const RESET: fn(&mut EightPuzzle, [u32; 9]) = EightPuzzle::reset;
const GET_TILE: fn(&EightPuzzle, i32, i32) -> Option<u32> = EightPuzzle::get_tile;
const _: fn(&EightPuzzle) -> &dyn std::fmt::Debug = |puzzle| puzzle;
const _: fn(&EightPuzzle) -> EightPuzzle = Clone::clone;

impl Access for EightPuzzle {
    fn with(fields: &RawFields) -> EightPuzzle {
        EightPuzzle {
            board: fields.board,
            empty_row: fields.empty_row,
            empty_column: fields.empty_column,
            moves: fields.moves,
        }
    }

    fn fields(&self) -> RawFields {
        RawFields {
            board: self.board,
            empty_row: self.empty_row,
            empty_column: self.empty_column,
            moves: self.moves,
        }
    }

    fn set(&mut self, fields: &RawFields) {
        *self = Access::with(fields);
    }
}

pub fn make_call(Request { call, before }: &Request) -> Reply {
    // Call `with` through the trait, since the student may have a helper that is also named `with`.
    let mut puzzle = Access::with(before);
    let mut yes = false;
    match call.method {
        Step::Empty => yes = EMPTY(&mut puzzle, call.row, call.column),
        Step::LegalMove => yes = LEGAL_MOVE(&mut puzzle, call.row, call.column),
        Step::AddAMove => ADD_A_MOVE(&mut puzzle, call.row, call.column),
        Step::GameWon => return Reply::Won(GAME_WON(&puzzle)),
        Step::GetMoves => return Reply::Count(GET_MOVES(&puzzle)),
        Step::New => puzzle = NEW(call.tiles),
        Step::Reset => RESET(&mut puzzle, call.tiles),
        Step::GetTile => return Reply::Tile(GET_TILE(&puzzle, call.row, call.column)),
        Step::Display => return harness::picture_of(&puzzle),
    }
    Reply::After(yes, Access::fields(&puzzle))
}
