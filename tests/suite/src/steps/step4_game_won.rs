use crate::Fields;
use crate::plan::Test;
use crate::samples::{COUNTS, any_fields, each_gap, every_note, on};
use common::{Board, Call::GameWon, Square};
use proptest::prelude::*;

pub fn is_true_for_the_goal_only() -> Test {
    Test::Cases(vec![
        on("1 2 3/4 5 6/7 8 _").call(GameWon).is(true),
        on("1 2 3/4 5 6/7 _ 8").call(GameWon).is(false),
        on("1 2 3/4 5 6/8 7 _").call(GameWon).is(false),
        on("_ 1 2/3 4 5/6 7 8").call(GameWon).is(false),
        on("1 4 7/2 5 8/3 6 _").call(GameWon).is(false),
    ])
}

pub fn notices_tiles_out_of_place() -> Test {
    let swaps = |board: Board| (0..9).flat_map(move |a| (0..a).map(move |b| board.swapped(a, b)));
    let nearly_won = swaps(Board::GOAL).chain(each_gap());
    let two_swaps_away = swaps(Board::GOAL).flat_map(swaps).map(Fields::of);
    let puzzles = nearly_won.flat_map(every_note).chain(two_swaps_away);
    let counts = COUNTS.map(|moves| Fields::of(Board::GOAL).counting(moves));
    puzzles
        .chain(counts)
        .map(|puzzle| puzzle.call(GameWon))
        .collect()
}

pub fn ignores_the_note_and_the_count() -> Test {
    Test::property(any_fields().prop_map(|puzzle| {
        let board = Board::GOAL.symbols();
        vec![
            puzzle.call(GameWon),
            Fields { board, ..puzzle }.call(GameWon),
        ]
    }))
}

/// Real students' wrong checks have been right on every board within seven moves of the goal.
pub fn is_right_on_all_362880_boards() -> Test {
    let puzzle = |board| Fields::of(board).noting(Square(2, 2)).counting(1);
    let boards = Board::all().into_iter();
    boards.map(|board| puzzle(board).call(GameWon)).collect()
}
