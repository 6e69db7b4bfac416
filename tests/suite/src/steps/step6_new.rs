use crate::plan::Test;
use crate::samples::{any_board, board, each_gap_and_tile};
use crate::{Case, Fields};
use common::{Board, Call::New};
use proptest::prelude::*;

pub fn lays_out_the_tiles_row_by_row() -> Test {
    let example = new(board("1 2 3/4 0 6/7 5 8")).leaves(Fields {
        board: ['1', '2', '3', '4', ' ', '6', '7', '5', '8'],
        note: (0, 0),
        moves: 0,
    });
    [example]
        .into_iter()
        .chain(each_gap_and_tile().map(new))
        .collect()
}

pub fn takes_any_board() -> Test {
    Test::property(any_board().prop_map(|board| vec![new(board)]))
}

/// A case needs fields, though `new` never sees them.
fn new(board: Board) -> Case {
    Fields::of(Board::GOAL).call(New(board))
}
