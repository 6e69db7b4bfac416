//! Step 3: `add_a_move` slides a tile, and counts the move.
//!
//! It relies on what `legal_move` leaves in `empty_row` and `empty_column`, so every move here
//! calls `legal_move` first.

use super::helpers::*;
use super::step2_legal_move::check_legal_move;

#[test]
fn slides_the_tile_and_counts_the_move() {
    let mut fresh = puzzle("1 2 3/_ 5 6/4 7 8");
    check_move(&mut fresh, (2, 0), board("1 2 3/4 5 6/_ 7 8"));

    let mut played = puzzle("1 2 3/_ 5 6/4 7 8");
    played.moves = 7;
    check_move(&mut played, (0, 0), board("_ 2 3/1 5 6/4 7 8"));
}

#[test]
fn makes_every_legal_move_of_many_puzzles() {
    for puzzle in many_puzzles() {
        for square in movable(puzzle.board) {
            let expected = after_sliding(puzzle.board, square);
            check_move(&mut puzzle.clone(), square, expected);
        }
    }
}

#[test]
fn counts_a_winning_move_and_its_reverse_in_a_game_of_any_length() {
    let goal = board(GOAL);
    for moves in (0..=1000).chain(COUNTS) {
        for square in movable(goal) {
            let nearly_won = after_sliding(goal, square);
            check_move(&mut puzzle_with(nearly_won, (0, 0), moves), (2, 2), goal);
            check_move(&mut puzzle_with(goal, (0, 0), moves), square, nearly_won);
        }
    }
}

proptest! {
    /// Sliding a tile, and then sliding it back, gives the first board again.
    #[test]
    fn is_undone_by_sliding_the_tile_back(start in any_puzzle()) {
        for square in movable(start.board) {
            let mut puzzle = start.clone();
            check_move(&mut puzzle, square, after_sliding(start.board, square));
            check_move(&mut puzzle, empty_square(start.board), start.board);
        }
    }

    /// Makes several moves on one puzzle, so that each starts from the fields that the last left.
    #[test]
    fn makes_any_run_of_moves(mut puzzle in any_puzzle(), length in 1..24u32, seed: u32) {
        for square in wandering_moves(puzzle.board, length, seed) {
            let expected = after_sliding(puzzle.board, square);
            check_move(&mut puzzle, square, expected);
        }
    }
}

/// Calls `legal_move` and then `add_a_move`, and checks the board and the count of moves.
/// Afterwards, `empty_row` and `empty_column` may hold anything.
#[track_caller]
pub fn check_move(puzzle: &mut EightPuzzle, (row, column): Square, expected: Board) {
    check_legal_move(puzzle, (row, column), true);
    let before = puzzle.clone();
    let words = || format!("add_a_move({row}, {column}) should slide the tile on that square");
    let call = Call::on(&before, &words);

    call.make(|| puzzle.add_a_move(row, column));

    let rule = "A move puts the tile in the empty square, and empties its old one.";
    assert_eq!(puzzle.board, expected, "{rule}{call}");
    assert_eq!(
        puzzle.moves,
        before.moves + 1,
        "A move adds one to `moves`.{call}"
    );
}
