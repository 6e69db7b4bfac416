//! The solution as a client sees it: what the shared tests leave to each author.

use solution::EightPuzzle;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

const GOAL: [u32; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// Boards by distance from the goal (OEIS A089473).
const PUBLISHED_COUNTS: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

fn tiles(puzzle: &EightPuzzle) -> [u32; 9] {
    std::array::from_fn(|at| puzzle.get_tile(at as i32 / 3, at as i32 % 3).unwrap_or(0))
}

fn panic_message(call: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(call)).unwrap_err();
    *payload.downcast().unwrap()
}

#[test]
fn a_walk_from_the_goal_finds_the_published_distance_counts() {
    let mut seen = HashSet::from([GOAL]);
    let mut layer = vec![EightPuzzle::new(GOAL)];
    let mut counts = Vec::new();
    while !layer.is_empty() {
        counts.push(layer.len());
        for mut puzzle in std::mem::take(&mut layer) {
            assert_eq!(puzzle.get_moves() as usize, counts.len() - 1);
            assert_eq!(puzzle.game_won(), counts.len() == 1);
            for (row, column) in (0..9).map(|at| (at / 3, at % 3)) {
                if puzzle.legal_move(row, column) {
                    let mut next = puzzle.clone();
                    next.add_a_move(row, column);
                    if seen.insert(tiles(&next)) {
                        layer.push(next);
                    }
                }
            }
        }
    }
    assert_eq!(counts, PUBLISHED_COUNTS);
}

#[test]
fn an_illegal_move_panics_and_leaves_the_game_alone() {
    for (row, column) in [(0, 0), (2, 2), (3, 2), (i32::MIN, 0)] {
        let mut puzzle = EightPuzzle::new(GOAL);
        let message = panic_message(|| puzzle.add_a_move(row, column));
        assert!(message.starts_with("illegal move"), "{message}");
        assert_eq!((tiles(&puzzle), puzzle.get_moves()), (GOAL, 0));
    }
}

#[test]
fn tiles_that_are_no_board_panic_and_leave_the_game_alone() {
    let mut puzzle = EightPuzzle::new(GOAL);
    let message = panic_message(|| puzzle.reset([1, 1, 3, 4, 5, 6, 7, 8, 0]));
    assert_eq!(message, "not a board: 2 is missing");
    assert_eq!(tiles(&puzzle), GOAL);
    let message = panic_message(|| puzzle.reset([1, 2, 3, 4, 5, 6, 7, 8, 9]));
    assert_eq!(message, "not a board: 0 is missing");
}
