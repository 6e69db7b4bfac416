//! Step 2: `legal_move` says whether the tile on a square may slide.

use crate::helpers::*;

#[test]
fn is_true_beside_the_empty_square_only() {
    let middle = "1 2 3/4 _ 6/7 5 8";
    assert!(puzzle(middle).legal_move(0, 1)); // above the empty square
    assert!(puzzle(middle).legal_move(2, 1)); // below it
    assert!(puzzle(middle).legal_move(1, 0)); // to its left
    assert!(puzzle(middle).legal_move(1, 2)); // to its right
    assert!(!puzzle(middle).legal_move(0, 0)); // only the corners touch
    assert!(!puzzle(middle).legal_move(1, 1)); // the empty square itself

    let edge = "1 2 3/_ 4 6/7 5 8";
    assert!(!puzzle(edge).legal_move(1, 2)); // two squares away
    assert!(!puzzle(edge).legal_move(0, 2)); // the end of the row before
}

/// Asks about each square in turn, on a fresh copy of the puzzle.
fn check_every_square(start: &EightPuzzle) {
    let gap = empty_square(start.board);
    let may_slide = movable(start.board);
    for (row, column) in SQUARES {
        let mut puzzle = start.clone();
        if may_slide.contains(&(row, column)) {
            assert!(puzzle.legal_move(row, column));
            assert_eq!(note(&puzzle), gap);
        } else {
            assert!(!puzzle.legal_move(row, column));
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
            assert!(!puzzle.legal_move(row, column));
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
fn is_right_at_every_count() {
    for mut puzzle in puzzles_at_every_count() {
        let (row, column) = movable(puzzle.board)[0];
        assert!(puzzle.legal_move(row, column));

        let (row, column) = empty_square(puzzle.board);
        assert!(!puzzle.legal_move(row, column));
    }
}

proptest! {
    /// Two tiles may slide into a corner, three into an edge, and four into the middle.
    #[test]
    fn is_right_on_any_board(start in any_puzzle()) {
        let mut legal_moves = 0;
        for (row, column) in SQUARES {
            if start.clone().legal_move(row, column) {
                legal_moves += 1;
            }
        }
        match empty_square(start.board) {
            (1, 1) => assert_eq!(legal_moves, 4),
            (1, _) | (_, 1) => assert_eq!(legal_moves, 3),
            _ => assert_eq!(legal_moves, 2),
        }
    }

    /// Whatever the two numbers are, asking moves nothing.
    #[test]
    fn takes_any_row_and_column(
        start in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        let mut puzzle = start.clone();
        let may_slide = movable(start.board).contains(&(row, column));
        assert_eq!(puzzle.legal_move(row, column), may_slide);
        assert_eq!(puzzle.board, start.board);
        assert_eq!(puzzle.moves, start.moves);
    }

    #[test]
    fn allows_every_move_of_any_game((board, squares) in any_game()) {
        let mut puzzle = puzzle_with(board, empty_square(board), 0);
        for (row, column) in squares {
            assert!(puzzle.legal_move(row, column));
            puzzle.add_a_move(row, column);
        }
    }
}
