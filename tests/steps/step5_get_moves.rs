//! Step 5: `get_moves` gives the count of moves.

use crate::helpers::*;

#[test]
fn gives_the_count() {
    let mut puzzle = puzzle("1 2 3/4 _ 6/7 5 8");
    assert_eq!(puzzle.get_moves(), 0);

    puzzle.moves = 1;
    assert_eq!(puzzle.get_moves(), 1);
}

#[test]
fn gives_large_counts() {
    for mut puzzle in [puzzle("1 2 3/4 _ 6/7 5 8"), puzzle(GOAL)] {
        for moves in COUNTS {
            puzzle.moves = moves;
            assert_eq!(puzzle.get_moves(), moves);
        }
        puzzle.moves = u32::MAX;
        assert_eq!(puzzle.get_moves(), u32::MAX);
    }
}

#[test]
fn is_right_whether_or_not_the_game_is_won() {
    for puzzle in won_and_unwon_puzzles() {
        assert_eq!(puzzle.get_moves(), puzzle.moves);
    }
}

#[test]
fn is_right_at_every_count() {
    for puzzle in puzzles_at_every_count() {
        assert_eq!(puzzle.get_moves(), puzzle.moves);
    }
}

proptest! {
    /// Whatever the count is, a move raises it by one.
    #[test]
    fn gives_any_count(mut puzzle in any_puzzle()) {
        let before = puzzle.get_moves();
        assert_eq!(before, puzzle.moves);

        let (row, column) = movable(puzzle.board)[0];
        assert!(puzzle.legal_move(row, column));
        puzzle.add_a_move(row, column);
        assert_eq!(puzzle.get_moves(), before + 1);
    }
}
