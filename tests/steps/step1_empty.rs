//! Step 1: `empty` says whether a square is the empty one, and if so stores its position in
//! `empty_row` and `empty_column`.

use super::helpers::*;

#[test]
fn is_true_for_the_empty_square_only() {
    let board = "1 2 3/4 5 _/7 8 6";
    check_empty(&mut puzzle(board), (1, 2), true);
    check_empty(&mut puzzle(board), (2, 1), false);
    check_empty(&mut puzzle(board), (0, 0), false);
}

#[test]
fn is_right_on_many_puzzles() {
    for puzzle in many_puzzles() {
        let gap = empty_square(puzzle.board);
        for square in squares_to_ask(&puzzle) {
            check_empty(&mut puzzle.clone(), square, square == gap);
        }
    }
}

#[test]
fn is_false_off_the_board() {
    let boards = boards_in_order();
    for square in squares_off_the_board() {
        for &board in &boards {
            check_empty(&mut puzzle_with(board, (0, 0), 0), square, false);
        }
    }
}

proptest! {
    /// For any puzzle, row and column, `empty` is true only for the empty square.
    #[test]
    fn takes_any_puzzle_and_any_square(
        puzzle in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        let gap = empty_square(puzzle.board);
        for square in SQUARES.into_iter().chain([(row, column)]) {
            check_empty(&mut puzzle.clone(), square, square == gap);
        }
    }
}

/// Calls `empty` once, and checks its answer and every field.
#[track_caller]
pub fn check_empty(puzzle: &mut EightPuzzle, (row, column): Square, expected: bool) {
    let before = puzzle.clone();
    let words = || format!("empty({row}, {column}) should give {expected}");
    let call = Call::on(&before, &words);

    let answer = call.make(|| puzzle.empty(row, column));

    assert_eq!(answer, expected, "Only the empty square gives true.{call}");
    assert_nothing_moved(puzzle, &before, &call);
    if answer {
        let rule = "After true, (empty_row, empty_column) must name the empty square.";
        assert_eq!(note(puzzle), (row, column), "{rule}{call}");
    } else {
        let rule = "After false, (empty_row, empty_column) must be as they were.";
        assert_eq!(note(puzzle), note(&before), "{rule}{call}");
    }
}
