//! The harness's stand-ins, in the shape of a puzzle's methods. Each gives `None` if the student's
//! own method is to answer.

use super::probe::{fields_of, puzzle_with};
use crate::EightPuzzle;
use harness::wire::{Call, Fields, Method, Reply};
use std::fmt;

pub fn empty(puzzle: &mut EightPuzzle, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Method::Empty, row, column))
}

pub fn legal_move(puzzle: &mut EightPuzzle, row: i32, column: i32) -> Option<bool> {
    change(puzzle, at(Method::LegalMove, row, column))
}

pub fn add_a_move(puzzle: &mut EightPuzzle, row: i32, column: i32) -> Option<()> {
    change(puzzle, at(Method::AddAMove, row, column))?;
    Some(())
}

pub fn game_won(puzzle: &EightPuzzle) -> Option<bool> {
    match ask(puzzle, Call::of(Method::GameWon))? {
        Reply::Won(won) => Some(won),
        _ => None,
    }
}

pub fn get_moves(puzzle: &EightPuzzle) -> Option<u32> {
    match ask(puzzle, Call::of(Method::GetMoves))? {
        Reply::Count(count) => Some(count),
        _ => None,
    }
}

pub fn new(tiles: [u32; 9]) -> Option<EightPuzzle> {
    let mut puzzle = puzzle_with(&Fields::default());
    change(
        &mut puzzle,
        Call {
            tiles,
            ..Call::of(Method::New)
        },
    )?;
    Some(puzzle)
}

pub fn reset(puzzle: &mut EightPuzzle, tiles: [u32; 9]) -> Option<()> {
    change(
        puzzle,
        Call {
            tiles,
            ..Call::of(Method::Reset)
        },
    )?;
    Some(())
}

pub fn get_tile(puzzle: &EightPuzzle, row: i32, column: i32) -> Option<Option<u32>> {
    match ask(puzzle, at(Method::GetTile, row, column))? {
        Reply::Tile(tile) => Some(tile),
        _ => None,
    }
}

pub fn fmt(puzzle: &EightPuzzle, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
    match ask(puzzle, Call::of(Method::Display))? {
        Reply::Picture(picture) => Some(f.write_str(&picture)),
        _ => None,
    }
}

fn at(method: Method, row: i32, column: i32) -> Call {
    Call {
        row,
        column,
        ..Call::of(method)
    }
}

fn ask(puzzle: &EightPuzzle, call: Call) -> Option<Reply> {
    harness::stand_in(call, fields_of(puzzle))
}

fn change(puzzle: &mut EightPuzzle, call: Call) -> Option<bool> {
    let Reply::After(yes, fields) = ask(puzzle, call)? else {
        return None;
    };
    *puzzle = puzzle_with(&fields);
    Some(yes)
}
