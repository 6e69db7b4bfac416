//! Step 4: `game_won` is true for one board only.

use crate::helpers::*;

#[test]
fn is_true_for_the_goal_only() {
    assert!(puzzle("1 2 3/4 5 6/7 8 _").game_won());
    assert!(!puzzle("1 2 3/4 5 6/7 _ 8").game_won()); // one move away
    assert!(!puzzle("1 2 3/4 5 6/8 7 _").game_won()); // the last two tiles exchanged
    assert!(!puzzle("_ 1 2/3 4 5/6 7 8").game_won()); // the empty square first
    assert!(!puzzle("1 4 7/2 5 8/3 6 _").game_won()); // in order down the columns
}

#[test]
fn notices_tiles_out_of_place() {
    let goal = board(GOAL);
    for board in one_swap_from(goal) {
        for note in SQUARES {
            assert!(!puzzle_with(board, note, 3).game_won());
        }
    }
    for board in boards_in_order() {
        for note in SQUARES {
            assert_eq!(puzzle_with(board, note, 3).game_won(), board == goal);
        }
    }
    for one_swap_away in one_swap_from(goal) {
        // A second swap may undo the first.
        for board in one_swap_from(one_swap_away) {
            assert_eq!(puzzle_with(board, (0, 0), 0).game_won(), board == goal);
        }
    }
}

#[test]
fn is_right_with_and_without_moves_made() {
    let goal = board(GOAL);
    for moves in COUNTS {
        assert!(puzzle_with(goal, (0, 0), moves).game_won());
    }
    for puzzle in won_and_unwon_puzzles() {
        assert_eq!(puzzle.game_won(), puzzle.board == goal);
    }
}

#[test]
fn is_right_at_every_count() {
    let goal = board(GOAL);
    for puzzle in puzzles_at_every_count() {
        assert_eq!(puzzle.game_won(), puzzle.board == goal);
    }
}

proptest! {
    /// Only the board decides: put the goal into any puzzle, and it is won.
    #[test]
    fn ignores_the_note_and_the_count(mut puzzle in any_puzzle()) {
        let goal = board(GOAL);
        assert_eq!(puzzle.game_won(), puzzle.board == goal);

        puzzle.board = goal;
        assert!(puzzle.game_won());
    }
}

/// A wrong check can be right on every board near the goal, so this tries them all.
/// Tests run from the top of the file down, and this one is last because it is the longest.
#[test]
fn is_right_on_all_362880_boards() {
    let mut won = Vec::new();
    for board in all_boards() {
        if puzzle_with(board, (2, 2), 1).game_won() {
            won.push(board);
        }
    }
    assert_eq!(won, [board(GOAL)]);
}
