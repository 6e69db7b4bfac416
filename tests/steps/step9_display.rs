//! Step 9: `fmt` draws the board. `to_string` calls it, and gives what it wrote.

use super::helpers::*;

#[test]
fn draws_the_board() {
    let picture = "\
+---+---+---+
| 1 | 2 | 3 |
+---+---+---+
| 4 |   | 6 |
+---+---+---+
| 7 | 5 | 8 |
+---+---+---+";
    check_display(&puzzle("1 2 3/4 _ 6/7 5 8"), picture);
}

#[test]
fn draws_only_the_board_of_many_puzzles() {
    for puzzle in many_puzzles() {
        check_display(&puzzle, &picture_of(puzzle.board));
    }
}

proptest! {
    /// The picture depends on the board, and on nothing else.
    #[test]
    fn draws_any_board(puzzle in any_puzzle()) {
        check_display(&puzzle, &picture_of(puzzle.board));
    }
}

/// Draws the puzzle once, and checks the picture line by line. It may end with one newline.
#[track_caller]
pub fn check_display(puzzle: &EightPuzzle, expected: &str) {
    let words = || "to_string() should draw the board".to_string();
    let call = Call::on(puzzle, &words);

    let picture = call.make(|| puzzle.to_string());

    let picture = picture.strip_suffix('\n').unwrap_or(&picture);
    let lines: Vec<&str> = picture.split('\n').collect();
    for (index, (line, expected_line)) in lines.iter().zip(expected.lines()).enumerate() {
        let number = index + 1;
        assert_eq!(
            *line, expected_line,
            "Line {number} of the picture is wrong.{call}"
        );
    }
    assert_eq!(lines.len(), 7, "The picture has seven lines.{call}");
}
