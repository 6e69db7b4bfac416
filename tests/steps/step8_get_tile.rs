//! Step 8: `get_tile` gives the number on a tile, or `None` where there is no tile.

use super::helpers::*;

#[test]
fn gives_the_number_on_the_tile() {
    let puzzle = puzzle("1 2 3/4 _ 6/7 5 8");
    check_get_tile(&puzzle, (0, 0), Some(1));
    check_get_tile(&puzzle, (2, 1), Some(5));
    check_get_tile(&puzzle, (1, 1), None);
}

#[test]
fn is_right_on_many_puzzles() {
    for puzzle in many_puzzles() {
        for square in squares_to_ask(&puzzle) {
            check_get_tile(&puzzle, square, tile_on(puzzle.board, square));
        }
    }
}

#[test]
fn is_none_off_the_board() {
    let boards = boards_in_order();
    for square in squares_off_the_board() {
        for &board in &boards {
            check_get_tile(&puzzle_with(board, (0, 0), 0), square, None);
        }
    }
}

proptest! {
    /// For any puzzle, row and column, only a square with a tile gives a number.
    #[test]
    fn takes_any_puzzle_and_any_square(
        puzzle in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        for square in SQUARES.into_iter().chain([(row, column)]) {
            check_get_tile(&puzzle, square, tile_on(puzzle.board, square));
        }
    }
}

/// Calls `get_tile` once, and checks its answer.
#[track_caller]
pub fn check_get_tile(puzzle: &EightPuzzle, (row, column): Square, expected: Option<u32>) {
    let words = || format!("get_tile({row}, {column}) should give {expected:?}");
    let call = Call::on(puzzle, &words);

    let answer = call.make(|| puzzle.get_tile(row, column));

    let rule = "The answer is the tile's number, or None where there is no tile.";
    assert_eq!(answer, expected, "{rule}{call}");
}
