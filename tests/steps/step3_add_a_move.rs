//! Step 3: `add_a_move` slides a tile, and counts the move.
//!
//! It relies on the note that `legal_move` leaves, so every test asks `legal_move` first.

use crate::helpers::*;

#[test]
fn slides_the_tile_and_counts_the_move() {
    let mut fresh = puzzle("1 2 3/_ 5 6/4 7 8");
    assert!(fresh.legal_move(2, 0));
    fresh.add_a_move(2, 0);
    assert_eq!(fresh.board, board("1 2 3/4 5 6/_ 7 8"));
    assert_eq!(fresh.moves, 1);

    let mut played = puzzle("1 2 3/_ 5 6/4 7 8");
    played.moves = 7;
    assert!(played.legal_move(0, 0));
    played.add_a_move(0, 0);
    assert_eq!(played.board, board("_ 2 3/1 5 6/4 7 8"));
    assert_eq!(played.moves, 8);
}

/// Makes one move, and checks that it empties the square and is counted.
fn slide(puzzle: &mut EightPuzzle, (row, column): Square) {
    let moves_before = puzzle.moves;
    assert!(puzzle.legal_move(row, column));
    puzzle.add_a_move(row, column);
    assert_eq!(empty_square(puzzle.board), (row, column));
    assert_eq!(puzzle.moves, moves_before + 1);
}

#[test]
fn slides_every_tile_in_every_direction() {
    for board in varied_boards() {
        for square in movable(board) {
            slide(&mut puzzle_with(board, (0, 0), 0), square);
        }
    }
}

#[test]
fn adds_one_to_large_counts() {
    let goal = board(GOAL);
    for moves in COUNTS {
        for square in movable(goal) {
            slide(&mut puzzle_with(goal, (0, 0), moves), square);
        }
    }
}

#[test]
fn is_right_whether_or_not_the_game_is_won() {
    for start in won_and_unwon_puzzles() {
        for square in movable(start.board) {
            slide(&mut start.clone(), square);
        }
    }
}

#[test]
fn makes_both_winning_moves_at_every_count() {
    for one_move_away in ["1 2 3/4 5 6/7 _ 8", "1 2 3/4 5 _/7 8 6"] {
        let board = board(one_move_away);
        for moves in 0..=1000 {
            let mut puzzle = puzzle_with(board, (0, 0), moves);
            slide(&mut puzzle, (2, 2));
            assert!(puzzle.game_won());
        }
    }
}

#[test]
fn adds_one_at_every_count() {
    for start in puzzles_at_every_count() {
        // A won game has two moves, and no board has fewer.
        let squares = movable(start.board);
        slide(&mut start.clone(), squares[0]);
        slide(&mut start.clone(), squares[1]);
    }
}

proptest! {
    /// A move and its reverse restore the board, and count as two.
    #[test]
    fn is_undone_by_sliding_the_tile_back(start in any_puzzle()) {
        for square in movable(start.board) {
            let mut puzzle = start.clone();
            slide(&mut puzzle, square);
            assert_ne!(puzzle.board, start.board);

            slide(&mut puzzle, empty_square(start.board));
            assert_eq!(puzzle.board, start.board);
            assert_eq!(puzzle.moves, start.moves + 2);
        }
    }

    /// After any game, the count is the number of moves made.
    #[test]
    fn follows_the_model_through_any_game((board, squares) in any_game()) {
        let mut puzzle = puzzle_with(board, (0, 0), 0);
        for &square in &squares {
            slide(&mut puzzle, square);
        }
        assert_eq!(puzzle.moves as usize, squares.len());
    }
}
