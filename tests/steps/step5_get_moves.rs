//! Step 5: `get_moves` gives the count of moves.

use super::helpers::*;
use super::step3_add_a_move::check_move;

#[test]
fn gives_the_count() {
    let mut puzzle = puzzle("1 2 3/4 _ 6/7 5 8");
    check_get_moves(&puzzle, 0);

    puzzle.moves = 1;
    check_get_moves(&puzzle, 1);
}

#[test]
fn gives_large_counts() {
    for mut puzzle in [puzzle("1 2 3/4 _ 6/7 5 8"), puzzle(GOAL)] {
        for moves in COUNTS.into_iter().chain([u32::MAX]) {
            puzzle.moves = moves;
            check_get_moves(&puzzle, moves);
        }
    }
}

#[test]
fn is_right_on_many_puzzles() {
    for puzzle in many_puzzles() {
        check_get_moves(&puzzle, puzzle.moves);
    }
}

proptest! {
    /// Whatever the count of moves is, a move raises it by one.
    #[test]
    fn goes_up_by_one_with_any_move(mut puzzle in any_puzzle()) {
        let count = puzzle.moves;
        check_get_moves(&puzzle, count);

        let square = movable(puzzle.board)[0];
        let next_board = after_sliding(puzzle.board, square);
        check_move(&mut puzzle, square, next_board);
        check_get_moves(&puzzle, count + 1);
    }
}

/// Calls `get_moves` once, and checks its answer.
#[track_caller]
pub fn check_get_moves(puzzle: &EightPuzzle, expected: u32) {
    let words = || format!("get_moves() should give {expected}");
    let call = Call::on(puzzle, &words);

    let answer = call.make(|| puzzle.get_moves());

    assert_eq!(answer, expected, "The answer is the count of moves.{call}");
}
