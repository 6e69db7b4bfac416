//! Step 6: `new` makes a puzzle from nine numbers.

use crate::helpers::*;

#[test]
fn lays_out_the_tiles_row_by_row() {
    let puzzle = EightPuzzle::new([1, 2, 3, 4, 0, 6, 7, 5, 8]);
    assert_eq!(puzzle.board[0], ['1', '2', '3']);
    assert_eq!(puzzle.board[1], ['4', ' ', '6']);
    assert_eq!(puzzle.board[2], ['7', '5', '8']);
    assert_eq!(puzzle.moves, 0);
}

#[test]
fn puts_every_tile_on_every_square() {
    for board in varied_boards() {
        assert_eq!(EightPuzzle::new(tiles_of(board)).board, board);
    }
}

#[test]
fn takes_won_and_unwon_boards() {
    assert!(EightPuzzle::new([1, 2, 3, 4, 5, 6, 7, 8, 0]).game_won());

    for puzzle in won_and_unwon_puzzles() {
        assert_eq!(EightPuzzle::new(tiles_of(puzzle.board)).board, puzzle.board);
    }
    // Most of these cannot be solved.
    for board in one_swap_from(board(GOAL)) {
        assert_eq!(EightPuzzle::new(tiles_of(board)).board, board);
    }
}

proptest! {
    /// The numbers that go in can be read back from the board, and no moves have been made.
    #[test]
    fn takes_any_board(board in any_board()) {
        let tiles = tiles_of(board);
        let puzzle = EightPuzzle::new(tiles);
        assert_eq!(tiles_of(puzzle.board), tiles);
        assert_eq!(puzzle.moves, 0);
    }
}
