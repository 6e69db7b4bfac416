//! Step 8: `get_tile` gives the number on a tile, or `None` where there is no tile.

use crate::helpers::*;

#[test]
fn gives_the_number_on_the_tile() {
    let puzzle = puzzle("1 2 3/4 _ 6/7 5 8");
    assert_eq!(puzzle.get_tile(0, 0), Some(1));
    assert_eq!(puzzle.get_tile(2, 1), Some(5));
    assert_eq!(puzzle.get_tile(1, 1), None);
}

/// Checks one square, given by its place in reading order, from 0 to 8.
fn check_square(puzzle: &EightPuzzle, place: usize) {
    let (row, column) = SQUARES[place];
    match tiles_of(puzzle.board)[place] {
        0 => assert_eq!(puzzle.get_tile(row, column), None),
        number => assert_eq!(puzzle.get_tile(row, column), Some(number)),
    }
}

#[test]
fn is_right_on_every_square_whatever_the_note() {
    for puzzle in varied_puzzles() {
        for place in 0..9 {
            check_square(&puzzle, place);
        }
    }
}

#[test]
fn is_none_off_the_board() {
    let boards = boards_in_order();
    for (row, column) in squares_off_the_board() {
        for &board in &boards {
            let puzzle = puzzle_with(board, (0, 0), 0);
            assert_eq!(puzzle.get_tile(row, column), None);
        }
    }
}

#[test]
fn is_right_whether_or_not_the_game_is_won() {
    for puzzle in won_and_unwon_puzzles() {
        for place in 0..9 {
            check_square(&puzzle, place);
        }
    }
}

#[test]
fn is_right_at_every_count() {
    for puzzle in puzzles_at_every_count() {
        check_square(&puzzle, puzzle.moves as usize % 8);
    }
}

proptest! {
    /// Each number from 1 to 8 is found exactly once.
    #[test]
    fn is_right_on_any_board(puzzle in any_puzzle()) {
        let mut times_found = [0; 9];
        for (row, column) in SQUARES {
            if let Some(number) = puzzle.get_tile(row, column) {
                times_found[number as usize] += 1;
            }
        }
        assert_eq!(times_found, [0, 1, 1, 1, 1, 1, 1, 1, 1]);
    }

    /// Whatever the two numbers are, only a square with a tile gives a number.
    #[test]
    fn takes_any_row_and_column(
        puzzle in any_puzzle(),
        row in any_coordinate(),
        column in any_coordinate(),
    ) {
        let square = (row, column);
        let has_a_tile = SQUARES.contains(&square) && square != empty_square(puzzle.board);
        assert_eq!(puzzle.get_tile(row, column).is_some(), has_a_tile);
    }
}
