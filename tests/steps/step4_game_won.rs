//! Step 4: `game_won` is true for one board only.

use super::helpers::*;

#[test]
fn is_true_for_the_goal_only() {
    check_game_won(&puzzle("1 2 3/4 5 6/7 8 _"), true);
    check_game_won(&puzzle("1 2 3/4 5 6/7 _ 8"), false); // one move away
    check_game_won(&puzzle("1 2 3/4 5 6/8 7 _"), false); // the last two tiles exchanged
    check_game_won(&puzzle("_ 1 2/3 4 5/6 7 8"), false); // the empty square first
    check_game_won(&puzzle("1 4 7/2 5 8/3 6 _"), false); // in order down the columns
}

#[test]
fn notices_a_few_tiles_out_of_place() {
    let goal = board(GOAL);
    for board in one_swap_from(goal) {
        for note in SQUARES {
            check_game_won(&puzzle_with(board, note, 3), false);
        }
    }
    for one_swap_away in one_swap_from(goal) {
        // A second swap may undo the first.
        for board in one_swap_from(one_swap_away) {
            check_game_won(&puzzle_with(board, (0, 0), 0), board == goal);
        }
    }
}

#[test]
fn is_right_on_many_puzzles() {
    let goal = board(GOAL);
    for moves in COUNTS {
        check_game_won(&puzzle_with(goal, (0, 0), moves), true);
    }
    for puzzle in many_puzzles() {
        check_game_won(&puzzle, puzzle.board == goal);
    }
}

proptest! {
    /// Only the board decides: a puzzle with the winning board is won, whatever its other fields
    /// hold.
    #[test]
    fn ignores_the_note_and_the_count(mut puzzle in any_puzzle()) {
        let goal = board(GOAL);
        check_game_won(&puzzle, puzzle.board == goal);

        puzzle.board = goal;
        check_game_won(&puzzle, true);
    }
}

/// A wrong `game_won` can be right on every board that is nearly won, so this tries all boards. It
/// is last because it is the slowest, and the coach runs a file's tests from the top down.
#[test]
fn is_right_on_all_362880_boards() {
    let goal = board(GOAL);
    for board in all_boards() {
        check_game_won(&puzzle_with(board, (2, 2), 1), board == goal);
    }
}

/// Calls `game_won` once, and checks its answer.
#[track_caller]
pub fn check_game_won(puzzle: &EightPuzzle, expected: bool) {
    let words = || format!("game_won() should give {expected}");
    let call = Call::on(puzzle, &words);

    let answer = call.make(|| puzzle.game_won());

    assert_eq!(answer, expected, "Only {GOAL} is a won game.{call}");
}
