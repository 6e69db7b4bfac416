use crate::Fields;
use crate::plan::Test;
use crate::samples::{any_board, any_fields, board, each_gap_and_tile, on};
use common::{Board, Call::Reset};
use proptest::prelude::*;

pub fn starts_the_game_again() -> Test {
    let played = on("4 1 3/7 2 6/_ 5 8").counting(12);
    let example = played.call(Reset(board("1 2 3/4 0 6/7 5 8")));
    let mut cases = vec![example.leaves(on("1 2 3/4 _ 6/7 5 8").counting(0))];
    for board in each_gap_and_tile() {
        let (won, same) = (Fields::of(Board::GOAL), Fields::of(board).counting(2));
        cases.extend([played, won, same].map(|puzzle| puzzle.call(Reset(board))));
    }
    Test::Cases(cases)
}

pub fn takes_any_board_in_any_game() -> Test {
    let inputs = (any_fields(), any_board());
    Test::property(inputs.prop_map(|(puzzle, board)| vec![puzzle.call(Reset(board))]))
}
