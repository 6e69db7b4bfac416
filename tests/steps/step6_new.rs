//! Step 6: `new` makes a puzzle from nine numbers.

use super::helpers::*;

#[test]
fn lays_out_the_tiles_row_by_row() {
    let rows = [['1', '2', '3'], ['4', ' ', '6'], ['7', '5', '8']];
    check_new([1, 2, 3, 4, 0, 6, 7, 5, 8], rows);
}

#[test]
fn puts_every_tile_on_every_square() {
    for board in varied_boards() {
        check_new(tiles_of(board), board);
    }
}

#[test]
fn takes_a_board_that_is_won_or_hard_or_cannot_be_solved() {
    check_new([1, 2, 3, 4, 5, 6, 7, 8, 0], board(GOAL));
    check_new([8, 6, 7, 2, 5, 4, 3, 0, 1], board("8 6 7/2 5 4/3 _ 1"));

    // Most of these boards cannot be solved.
    for board in one_swap_from(board(GOAL)) {
        check_new(tiles_of(board), board);
    }
}

proptest! {
    /// Given the nine numbers of any board, `new` makes a puzzle with that board.
    #[test]
    fn takes_any_board(wanted in any_puzzle()) {
        check_new(tiles_of(wanted.board), wanted.board);
    }
}

/// Calls `new` once, checks the board and the count of moves, and returns the puzzle. Its
/// `empty_row` and `empty_column` may hold anything.
#[track_caller]
pub fn check_new(tiles: [u32; 9], expected: Board) -> EightPuzzle {
    let words = || format!("new({tiles:?}) should start a game with those tiles");
    let call = Call::without_a_puzzle(&words);

    let puzzle = call.make(|| EightPuzzle::new(tiles));

    let rule = "The board holds the tiles row by row, with ' ' for 0.";
    assert_eq!(puzzle.board, expected, "{rule}{call}");
    assert_eq!(puzzle.moves, 0, "A game starts with `moves` at 0.{call}");
    puzzle
}
