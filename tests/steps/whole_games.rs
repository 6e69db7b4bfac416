//! Tests that play whole games, and so need all nine steps.
//!
//! A step's own tests start each call with `empty_row` and `empty_column` (the *note*) naming a
//! square on the board. The rules let some methods leave anything in those fields, so long as the
//! others can still play on. Only a game shows whether they can, so each game here starts with
//! `new`, and goes on with whatever the last call left.

use super::helpers::*;
use super::step1_empty::check_empty;
use super::step2_legal_move::check_legal_move;
use super::step3_add_a_move::check_move;
use super::step4_game_won::check_game_won;
use super::step5_get_moves::check_get_moves;
use super::step6_new::check_new;
use super::step7_reset::check_reset;
use super::step8_get_tile::check_get_tile;
use super::step9_display::check_display;

/// The nine squares, and then one square beyond each edge.
fn squares_to_try() -> Vec<Square> {
    [&SQUARES[..], &[(-1, 1), (3, 1), (1, -1), (1, 3)]].concat()
}

#[test]
fn every_method_copes_with_the_note_that_another_leaves() {
    // The note is what `empty_row` and `empty_column` hold. The one that `new` leaves is tried
    // first, since every other game starts with it too.
    for gap in 0..9 {
        try_everything_after(&|| start(turned(gap, gap)));
    }
    try_everything_after(&|| start(board(GOAL)));

    // Checks that play can go on from the `empty_row` and `empty_column` that `reset` leaves.
    for gap in 0..9 {
        try_everything_after(&|| {
            let mut puzzle = start(turned(0, 8 - gap));
            restart(&mut puzzle, turned(gap, gap));
            puzzle
        });
    }

    // Checks that play can go on from the `empty_row` and `empty_column` that a move leaves, from
    // each square and in each direction.
    for gap in 0..9 {
        for (turn, square) in squares_to_try().into_iter().enumerate() {
            let board = turned(turn, gap);
            if movable(board).contains(&square) {
                try_everything_after(&|| start_and_try(board, &[square]));
            }
        }
    }

    // Checks that play can go on from the `empty_row` and `empty_column` that `legal_move` leaves
    // when it answers false, with the empty square in each row and each column.
    for gap in [0, 4, 8] {
        for (turn, square) in squares_to_try().into_iter().enumerate() {
            let board = turned(turn, gap);
            if !movable(board).contains(&square) {
                try_everything_after(&|| start_and_try(board, &[square]));
            }
        }
    }

    // `empty_row` and `empty_column` may also creep off the board, a little at each illegal move
    // that is tried.
    try_everything_after(&|| start_and_try(turned(0, 4), &[(0, 0); 20]));
}

/// Plays three games on one puzzle, which between them use both possible winning moves. Each game
/// tries illegal moves, takes moves back, wins, and then plays on past the win.
#[test]
fn a_person_can_play_three_games_in_a_row() {
    let from_the_left = (board("1 2 3/_ 4 6/7 5 8"), [(1, 1), (2, 1), (2, 2)]);
    let from_above = (board("1 _ 3/4 2 5/7 8 6"), [(1, 1), (1, 2), (2, 2)]);
    let illegal = [(0, 2), (i32::MIN, i32::MAX), (9, 9)];

    let mut puzzle = start(from_the_left.0);
    for (board, route) in [from_the_left, from_above, from_the_left] {
        restart(&mut puzzle, board);
        play(&mut puzzle, &illegal);
        play(&mut puzzle, &route[..2]);
        // The terminal game takes a move back by playing again from the start.
        restart(&mut puzzle, board);
        play(&mut puzzle, &route);
        check_game_won(&puzzle, true);
        play(&mut puzzle, &[illegal[0], route[1], route[2]]);
    }
    restart(&mut puzzle, board(GOAL));
    look(&puzzle);
}

/// Makes 130 random moves away from the won board, and wins by coming back the same way.
#[test]
fn a_game_can_be_longer_than_a_byte_can_count() {
    let away = wandering_moves(board(GOAL), 130, 0);
    let mut route = away.clone();
    route.extend(away.iter().rev().skip(1));
    route.push((2, 2));

    let mut puzzle = start(board(GOAL));
    for (turn, square) in route.into_iter().enumerate() {
        try_to_slide(&mut puzzle, square);
        match turn % 10 {
            // This square has just been emptied, so trying it again is an illegal move.
            4 => try_to_slide(&mut puzzle, square),
            9 => look(&puzzle),
            _ => {}
        }
    }
    check_game_won(&puzzle, true);
    check_get_moves(&puzzle, 260);

    restart(&mut puzzle, turned(5, 3));
    play(&mut puzzle, &[(0, 0)]);
}

/// Checks that the methods work on the puzzle that `opening` returns, whatever its calls left in
/// `empty_row` and `empty_column`. `add_a_move` is left out, since it must follow `legal_move`.
fn try_everything_after(opening: &dyn Fn() -> EightPuzzle) {
    let mut puzzle = opening();
    let gap = empty_square(puzzle.board);
    let may_slide = movable(puzzle.board);

    look(&puzzle);
    for square in SQUARES {
        if square != gap {
            check_empty(&mut puzzle, square, false);
        }
    }
    for square in squares_to_try() {
        if !may_slide.contains(&square) {
            check_legal_move(&mut puzzle, square, false);
        }
    }

    // Each of these calls may overwrite `empty_row` and `empty_column`, so each gets a fresh puzzle
    // from `opening`.
    for square in may_slide {
        check_legal_move(&mut opening(), square, true);
    }
    check_empty(&mut opening(), gap, true);
    restart(&mut opening(), turned(3, 4));
}

fn start(board: Board) -> EightPuzzle {
    check_new(tiles_of(board), board)
}

fn restart(puzzle: &mut EightPuzzle, board: Board) {
    check_reset(puzzle, tiles_of(board), board);
}

fn start_and_try(board: Board, squares: &[Square]) -> EightPuzzle {
    let mut puzzle = start(board);
    for &square in squares {
        try_to_slide(&mut puzzle, square);
    }
    puzzle
}

/// Tries to slide the tile on each of `squares` in turn. As the terminal game does, it checks what
/// the puzzle shows at the start and after each try.
fn play(puzzle: &mut EightPuzzle, squares: &[Square]) {
    look(puzzle);
    for &square in squares {
        try_to_slide(puzzle, square);
        look(puzzle);
    }
}

/// Asks `legal_move`, and makes the move if it is legal.
fn try_to_slide(puzzle: &mut EightPuzzle, square: Square) {
    if movable(puzzle.board).contains(&square) {
        check_move(puzzle, square, after_sliding(puzzle.board, square));
    } else {
        check_legal_move(puzzle, square, false);
    }
}

/// Checks the four methods that only read the puzzle, which the terminal game calls after a move.
fn look(puzzle: &EightPuzzle) {
    for square in SQUARES {
        check_get_tile(puzzle, square, tile_on(puzzle.board, square));
    }
    check_get_moves(puzzle, puzzle.moves);
    check_game_won(puzzle, puzzle.board == board(GOAL));
    check_display(puzzle, &picture_of(puzzle.board));
}
