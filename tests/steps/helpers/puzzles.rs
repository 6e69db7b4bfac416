//! Puzzles to test with. Their fields are filled in directly, so a test works even before the
//! student has written `new`.
//!
//! The *note* is the square that `empty_row` and `empty_column` name. It may be out of date.

use super::boards::*;
use crate::EightPuzzle;
use suite::board;

/// Counts of moves to try: some small ones, then each count at which a narrower number type, such as
/// `u8`, would overflow.
#[rustfmt::skip]
pub const COUNTS: [u32; 14] = [
    0, 1, 2, 9, 127, 255, 256, 1000, 32_767, 65_535, 65_536,
    16_777_217, i32::MAX as u32, u32::MAX - 1,
];

/// A puzzle with a board such as `"1 2 3/4 _ 6/7 5 8"`. Its `moves`, `empty_row` and `empty_column`
/// are all 0, wherever the empty square is.
pub fn puzzle(text: &str) -> EightPuzzle {
    puzzle_with(board(text), (0, 0), 0)
}

pub fn puzzle_with(board: Board, note: Square, moves: u32) -> EightPuzzle {
    EightPuzzle {
        board,
        empty_row: note.0 as usize,
        empty_column: note.1 as usize,
        moves,
    }
}

/// The square that `empty_row` and `empty_column` name.
pub fn note(puzzle: &EightPuzzle) -> Square {
    let narrow = |index| i32::try_from(index).unwrap_or(i32::MAX);
    (narrow(puzzle.empty_row), narrow(puzzle.empty_column))
}

/// Over 2,000 puzzles, plainest first. They vary everything that a method might wrongly depend on:
/// the board, the count of moves, `empty_row` and `empty_column`.
pub fn many_puzzles() -> Vec<EightPuzzle> {
    let mut puzzles = Vec::new();

    // Between them, these boards put every tile on every square. In each puzzle, `empty_row` and
    // `empty_column` name the empty square.
    for board in varied_boards() {
        puzzles.push(puzzle_with(board, empty_square(board), 0));
    }

    // The empty square is in every place, with `empty_row` and `empty_column` naming each square.
    for board in boards_in_order() {
        for note in SQUARES {
            puzzles.push(puzzle_with(board, note, 3));
        }
    }

    // The game is won, nearly won, far from won or impossible, with and without moves made.
    for text in [
        GOAL,
        "1 2 3/4 5 6/7 _ 8",
        "1 2 3/4 5 _/7 8 6",
        "8 6 7/2 5 4/3 _ 1",
        "1 2 3/4 5 6/8 7 _",
    ] {
        let board = board(text);
        for moves in [0, 1] {
            for note in SQUARES {
                puzzles.push(puzzle_with(board, note, moves));
            }
        }
    }

    // The count of moves is anything up to 1,000, both in the middle of a game and in a won one.
    let goal = board(GOAL);
    let mut unwon = varied_boards();
    unwon.retain(|board| *board != goal);
    for moves in 0..=1000 {
        let turn = moves as usize;
        let note = SQUARES[turn % 9];
        puzzles.push(puzzle_with(unwon[turn % unwon.len()], note, moves));
        puzzles.push(puzzle_with(goal, note, moves));
    }
    puzzles
}

/// The squares at which to test a method on one of [`many_puzzles`]: all nine if it has fewer than
/// 10 moves. The puzzles with more moves only repeat earlier boards, so for them the empty square
/// and a tile beside it are enough.
pub fn squares_to_ask(puzzle: &EightPuzzle) -> Vec<Square> {
    if puzzle.moves < 10 {
        SQUARES.to_vec()
    } else {
        vec![empty_square(puzzle.board), movable(puzzle.board)[0]]
    }
}
