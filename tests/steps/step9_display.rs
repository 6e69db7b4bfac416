//! Step 9: `fmt` draws the board. `to_string` calls it, and gives what it wrote.

use crate::helpers::*;

#[test]
fn draws_the_board() {
    let picture = puzzle("1 2 3/4 _ 6/7 5 8").to_string();
    let lines: Vec<&str> = picture.lines().collect();
    assert_eq!(
        lines,
        [
            "+---+---+---+",
            "| 1 | 2 | 3 |",
            "+---+---+---+",
            "| 4 |   | 6 |",
            "+---+---+---+",
            "| 7 | 5 | 8 |",
            "+---+---+---+",
        ]
    );
}

/// Checks that the picture has seven lines, and shows each square in the middle of its box.
fn check_picture(puzzle: &EightPuzzle) {
    let picture = puzzle.to_string();
    let lines: Vec<&str> = picture.lines().collect();
    assert_eq!(lines.len(), 7);
    for row in 0..3 {
        for column in 0..3 {
            let shown = lines[2 * row + 1].chars().nth(4 * column + 2);
            assert_eq!(shown, Some(puzzle.board[row][column]));
        }
    }
}

#[test]
fn draws_every_tile_on_every_square_whatever_the_note() {
    for puzzle in varied_puzzles() {
        check_picture(&puzzle);
    }
}

#[test]
fn draws_only_the_board_whether_or_not_the_game_is_won() {
    for puzzle in won_and_unwon_puzzles() {
        check_picture(&puzzle);
    }
}

#[test]
fn draws_only_the_board_at_every_count() {
    for puzzle in puzzles_at_every_count() {
        check_picture(&puzzle);
    }
}

proptest! {
    /// Nothing is lost: the board can be read back from its picture.
    #[test]
    fn draws_any_board(puzzle in any_puzzle()) {
        assert_eq!(board(&puzzle.to_string()), puzzle.board);
    }
}
