//! These tests set the note fields themselves, as `legal_move` would have left them.

use crate::plan::Test;
use crate::samples::{COUNTS, any_game, each_gap_and_tile, on};
use crate::{Case, Fields};
use common::{Board, Call::AddAMove, Square};

pub fn slides_the_tile_and_counts_the_move() -> Test {
    let puzzle = on("1 2 3/_ 5 6/4 7 8").noting(Square(1, 0));
    let up = puzzle.call(AddAMove(Square(2, 0)));
    let down = puzzle.counting(7).call(AddAMove(Square(0, 0)));
    Test::Cases(vec![
        up.leaves(on("1 2 3/4 5 6/_ 7 8").counting(1)),
        down.leaves(on("_ 2 3/1 5 6/4 7 8").counting(8)),
    ])
}

pub fn slides_every_tile_in_every_direction() -> Test {
    let boards = each_gap_and_tile();
    boards.flat_map(|board| every_move(board, 0)).collect()
}

pub fn adds_one_to_large_counts() -> Test {
    let counts = COUNTS.into_iter();
    counts
        .flat_map(|moves| every_move(Board::GOAL, moves))
        .collect()
}

pub fn follows_the_model_through_any_game() -> Test {
    any_game(|puzzle, board, square| puzzle.noting(board.gap()).call(AddAMove(square)))
}

fn every_move(board: Board, moves: u32) -> impl Iterator<Item = Case> {
    let puzzle = Fields::of(board).noting(board.gap()).counting(moves);
    let movable = board.movable().into_iter();
    movable.map(move |square| puzzle.call(AddAMove(square)))
}
