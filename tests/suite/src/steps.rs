//! The list of all tests. A test left out of it is an unused function, which the compiler reports.

use crate::plan::MakeTest;
use common::Step;

/// Hands the list to another macro: a step, its file, and its tests in the order they run.
#[doc(hidden)]
#[macro_export]
macro_rules! with_every_test {
    ($($receiver:tt)*) => {
        $($receiver)*! {
            Empty step1_empty [
                is_true_for_the_empty_square_only
                is_right_on_every_square_whatever_the_note
                is_false_off_the_board
                is_right_on_any_board
            ]
            LegalMove step2_legal_move [
                is_true_beside_the_empty_square_only
                is_right_on_every_square_whatever_the_note
                is_false_off_the_board
                is_right_on_any_board
                allows_every_move_of_any_game
            ]
            AddAMove step3_add_a_move [
                slides_the_tile_and_counts_the_move
                slides_every_tile_in_every_direction
                adds_one_to_large_counts
                follows_the_model_through_any_game
            ]
            GameWon step4_game_won [
                is_true_for_the_goal_only
                notices_tiles_out_of_place
                ignores_the_note_and_the_count
                is_right_on_all_362880_boards
            ]
            GetMoves step5_get_moves [gives_the_count gives_any_count]
            New step6_new [lays_out_the_tiles_row_by_row takes_any_board]
            Reset step7_reset [starts_the_game_again takes_any_board_in_any_game]
            GetTile step8_get_tile [
                gives_the_number_on_the_tile
                is_right_on_every_square_whatever_the_note
                is_none_off_the_board
                is_right_on_any_board
            ]
            Display step9_display [draws_the_board draws_any_board]
        }
    };
}

type Listed = (Step, &'static str, MakeTest);

macro_rules! list_tests {
    ($($step:ident $file:ident [$($test:ident)*])*) => {
        const TESTS: &[Listed] =
            &[$($((Step::$step, stringify!($test), $file::$test),)*)*];
    };
}

mod step1_empty;
mod step2_legal_move;
mod step3_add_a_move;
mod step4_game_won;
mod step5_get_moves;
mod step6_new;
mod step7_reset;
mod step8_get_tile;
mod step9_display;

with_every_test!(list_tests);

/// The tests of `step`, or only the one with a given name.
pub(crate) fn tests(step: Step, only: Option<&str>) -> Vec<MakeTest> {
    let wanted = TESTS
        .iter()
        .filter(|test| test.0 == step && only.is_none_or(|name| name == test.1));
    wanted.map(|test| test.2).collect()
}
