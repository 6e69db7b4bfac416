//! Step 7: `reset` starts the game again from nine numbers.

use crate::helpers::*;

#[test]
fn starts_the_game_again() {
    let mut puzzle = puzzle("4 1 3/7 2 6/_ 5 8");
    puzzle.moves = 12;

    puzzle.reset([1, 2, 3, 4, 0, 6, 7, 5, 8]);
    assert_eq!(puzzle.board, board("1 2 3/4 _ 6/7 5 8"));
    assert_eq!(puzzle.moves, 0);
}

/// Resets a copy of the puzzle, and checks that it has this board and no moves.
fn check_reset(start: &EightPuzzle, board: Board) {
    let mut puzzle = start.clone();
    puzzle.reset(tiles_of(board));
    assert_eq!(puzzle.board, board);
    assert_eq!(puzzle.moves, 0);
}

#[test]
fn puts_every_tile_on_every_square() {
    let played = puzzle_with(board("4 1 3/7 2 6/_ 5 8"), (0, 0), 12);
    let won = puzzle(GOAL);
    for board in varied_boards() {
        check_reset(&played, board);
        check_reset(&won, board);
        check_reset(&puzzle_with(board, (0, 0), 2), board);
    }
}

#[test]
fn is_right_whether_or_not_the_game_is_won() {
    let goal = board(GOAL);
    let unwon = board("1 2 3/4 _ 6/7 5 8");
    for puzzle in won_and_unwon_puzzles() {
        check_reset(&puzzle, unwon);
        check_reset(&puzzle, goal);
        check_reset(&puzzle, puzzle.board);
    }
}

#[test]
fn forgets_where_the_empty_square_was() {
    let boards = boards_in_order();
    for &old in &boards {
        for &new in &boards {
            check_reset(&puzzle_with(old, empty_square(old), 0), new);
            check_reset(&puzzle_with(old, empty_square(new), 5), new);
        }
    }
}

#[test]
fn is_right_at_every_count() {
    let board = board("1 2 3/4 _ 6/7 5 8");
    for puzzle in puzzles_at_every_count() {
        check_reset(&puzzle, board);
    }
}

proptest! {
    /// Whatever came before, `reset` gives the same game as `new`.
    #[test]
    fn takes_any_board_in_any_game(mut puzzle in any_puzzle(), board in any_board()) {
        let fresh = EightPuzzle::new(tiles_of(board));
        puzzle.reset(tiles_of(board));
        assert_eq!(puzzle.board, fresh.board);
        assert_eq!(puzzle.moves, fresh.moves);
    }
}
