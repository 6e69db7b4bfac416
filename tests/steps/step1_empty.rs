//! Step 1: `empty` says whether a square is the empty one, and notes where it found it.

use crate::helpers::*;

#[test]
fn is_true_for_the_empty_square_only() {
    let board = "1 2 3/4 5 _/7 8 6";
    assert!(puzzle(board).empty(1, 2));
    assert!(!puzzle(board).empty(2, 1));
    assert!(!puzzle(board).empty(0, 0));
}

#[test]
fn leaves_a_note_after_true_only() {
    let mut puzzle = puzzle("1 2 3/4 5 _/7 8 6");

    assert!(!puzzle.empty(2, 1));
    assert_eq!((puzzle.empty_row, puzzle.empty_column), (0, 0));

    assert!(puzzle.empty(1, 2));
    assert_eq!((puzzle.empty_row, puzzle.empty_column), (1, 2));
}

/// Asks about each square in turn, on a fresh copy of the puzzle.
fn check_every_square(start: &EightPuzzle) {
    let gap = empty_square(start.board);
    for (row, column) in SQUARES {
        let mut puzzle = start.clone();
        if (row, column) == gap {
            assert!(puzzle.empty(row, column));
            assert_eq!(note(&puzzle), gap);
        } else {
            assert!(!puzzle.empty(row, column));
            assert_eq!(note(&puzzle), note(start));
        }
    }
}

#[test]
fn is_right_on_every_square_whatever_the_note() {
    for puzzle in varied_puzzles() {
        check_every_square(&puzzle);
    }
}

#[test]
fn is_false_off_the_board() {
    let boards = boards_in_order();
    for (row, column) in squares_off_the_board() {
        for &board in &boards {
            let mut puzzle = puzzle_with(board, (0, 0), 0);
            assert!(!puzzle.empty(row, column));
        }
    }
}

#[test]
fn is_right_whether_or_not_the_game_is_won() {
    for puzzle in won_and_unwon_puzzles() {
        check_every_square(&puzzle);
    }
}

#[test]
fn finds_the_empty_square_at_every_count() {
    for mut puzzle in puzzles_at_every_count() {
        let (row, column) = empty_square(puzzle.board);
        assert!(puzzle.empty(row, column));
    }
}

proptest! {
    /// Exactly one square is empty, and asking moves nothing.
    #[test]
    fn is_right_on_any_board(start in any_puzzle()) {
        let mut empty_squares = 0;
        for (row, column) in SQUARES {
            let mut puzzle = start.clone();
            if puzzle.empty(row, column) {
                empty_squares += 1;
            }
            assert_eq!(puzzle.board, start.board);
            assert_eq!(puzzle.moves, start.moves);
        }
        assert_eq!(empty_squares, 1);
    }

    /// Whatever the two numbers are, only those of the empty square give true.
    #[test]
    fn takes_any_row_and_column(
        mut puzzle in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        let gap = empty_square(puzzle.board);
        assert_eq!(puzzle.empty(row, column), (row, column) == gap);
    }
}
