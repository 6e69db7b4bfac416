//! Step 2: `legal_move` says whether the tile on a square may slide.

use super::helpers::*;

#[test]
fn is_true_beside_the_empty_square_only() {
    let middle = "1 2 3/4 _ 6/7 5 8";
    check_legal_move(&mut puzzle(middle), (0, 1), true); // above the empty square
    check_legal_move(&mut puzzle(middle), (2, 1), true); // below it
    check_legal_move(&mut puzzle(middle), (1, 0), true); // to its left
    check_legal_move(&mut puzzle(middle), (1, 2), true); // to its right
    check_legal_move(&mut puzzle(middle), (0, 0), false); // only the corners touch
    check_legal_move(&mut puzzle(middle), (1, 1), false); // the empty square itself

    let edge = "1 2 3/_ 4 6/7 5 8";
    check_legal_move(&mut puzzle(edge), (1, 2), false); // two squares away
    check_legal_move(&mut puzzle(edge), (0, 2), false); // the end of the row before
}

#[test]
fn is_right_on_many_puzzles() {
    for puzzle in many_puzzles() {
        let may_slide = movable(puzzle.board);
        for square in squares_to_ask(&puzzle) {
            check_legal_move(&mut puzzle.clone(), square, may_slide.contains(&square));
        }
    }
}

#[test]
fn is_false_off_the_board() {
    let boards = boards_in_order();
    for square in squares_off_the_board() {
        for &board in &boards {
            check_legal_move(&mut puzzle_with(board, (0, 0), 0), square, false);
        }
    }
}

proptest! {
    /// For any puzzle, row and column, only a tile beside the empty square may slide.
    #[test]
    fn takes_any_puzzle_and_any_square(
        puzzle in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        let may_slide = movable(puzzle.board);
        for square in SQUARES.into_iter().chain([(row, column)]) {
            check_legal_move(&mut puzzle.clone(), square, may_slide.contains(&square));
        }
    }
}

/// Calls `legal_move` once, and checks its answer and the fields. After an answer of false,
/// `empty_row` and `empty_column` may hold anything.
#[track_caller]
pub fn check_legal_move(puzzle: &mut EightPuzzle, (row, column): Square, expected: bool) {
    let before = puzzle.clone();
    let words = || format!("legal_move({row}, {column}) should give {expected}");
    let call = Call::on(&before, &words);

    let answer = call.make(|| puzzle.legal_move(row, column));

    let rule = "A move is legal just when it is of a tile beside the empty square.";
    assert_eq!(answer, expected, "{rule}{call}");
    assert_nothing_moved(puzzle, &before, &call);
    if answer {
        let rule = "After true, (empty_row, empty_column) must name the empty square.";
        assert_eq!(note(puzzle), empty_square(before.board), "{rule}{call}");
    }
}
