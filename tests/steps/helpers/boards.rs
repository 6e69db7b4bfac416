//! Boards and squares to test with, and the right answers about them.
//!
//! The answers come from `common::Board`, which is one list of nine numbers, unlike a student's
//! board. So nothing here shows how to write a step.

use suite::common::{self, Board as FlatBoard};

pub type Board = [[char; 3]; 3];
/// A row and a column.
pub type Square = (i32, i32);

pub const GOAL: &str = "1 2 3/4 5 6/7 8 _";

#[rustfmt::skip]
pub const SQUARES: [Square; 9] = [
    (0, 0), (0, 1), (0, 2),
    (1, 0), (1, 1), (1, 2),
    (2, 0), (2, 1), (2, 2),
];

pub fn empty_square(board: Board) -> Square {
    let gap = flat(board).gap();
    (gap.0, gap.1)
}

/// The squares whose tile may slide into the empty square.
pub fn movable(board: Board) -> Vec<Square> {
    let mut squares = Vec::new();
    for square in flat(board).movable() {
        squares.push((square.0, square.1));
    }
    squares
}

/// The board after the tile on this square has slid into the empty square.
pub fn after_sliding(board: Board, (row, column): Square) -> Board {
    let slid = flat(board).slide(common::Square(row, column));
    slid.expect("the tile can slide").rows()
}

/// The number on the tile that is on this square, if there is one.
pub fn tile_on(board: Board, (row, column): Square) -> Option<u32> {
    let tile = flat(board).tile_at(common::Square(row, column));
    tile.map(u32::from)
}

/// The nine numbers that `new` takes for this board.
pub fn tiles_of(board: Board) -> [u32; 9] {
    flat(board).tiles().map(u32::from)
}

/// The picture that step 9 asks for, without a final newline.
pub fn picture_of(board: Board) -> String {
    flat(board).picture()
}

/// A board whose tiles count up from `turn + 1`, with 1 following 8. Its empty square is at index
/// `gap`, from 0 to 8 row by row. So `turned(2, 4)` is `3 4 5/6 _ 7/8 1 2`.
pub fn turned(turn: usize, gap: usize) -> Board {
    FlatBoard::turned(turn, gap).rows()
}

/// Nine boards with the tiles 1 to 8 in order, one for each position of the empty square.
pub fn boards_in_order() -> Vec<Board> {
    (0..9).map(|gap| turned(0, gap)).collect()
}

/// 72 boards, eight for each position of the empty square. Among those eight, every tile appears on
/// each of the remaining squares.
pub fn varied_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for turn in 0..8 {
        for gap in 0..9 {
            boards.push(turned(turn, gap));
        }
    }
    boards
}

/// All 362,880 boards, solvable or not.
pub fn all_boards() -> impl Iterator<Item = Board> {
    FlatBoard::all().into_iter().map(FlatBoard::rows)
}

/// The 36 boards that can be made by exchanging two squares of `board`.
pub fn one_swap_from(board: Board) -> Vec<Board> {
    let mut boards = Vec::new();
    for first in 0..9 {
        for second in 0..first {
            boards.push(flat(board).swapped(first, second).rows());
        }
    }
    boards
}

/// Squares just off the board, far off it, and at the ends of `i32`.
pub fn squares_off_the_board() -> Vec<Square> {
    let near = [3, -1, 4, -2, 5, -3, 9, 100];
    // These numbers land back on the board when they are cast to a narrower type.
    let wrapping = [256, 257, -255, 65_536];
    let ends = [i32::MAX, i32::MAX - 1, i32::MIN, i32::MIN + 1];
    let mut squares = Vec::new();
    for off in [&near[..], &wrapping, &ends].concat() {
        for on in 0..3 {
            squares.push((off, on));
            squares.push((on, off));
        }
        squares.extend_from_slice(&[(off, off), (off, -1), (3, off), (off, -1 - off)]);
    }
    squares
}

/// The squares of `length` legal moves that follow one another from `board`. They look random, but
/// the same `seed` always gives the same moves.
pub fn wandering_moves(mut board: Board, length: u32, mut seed: u32) -> Vec<Square> {
    let mut squares = Vec::new();
    for _ in 0..length {
        // This is a linear congruential generator, whose high bits are the most random.
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let choices = movable(board);
        let square = choices[(seed >> 16) as usize % choices.len()];
        board = after_sliding(board, square);
        squares.push(square);
    }
    squares
}

fn flat(board: Board) -> FlatBoard {
    FlatBoard::from_rows(board).expect("a board holds each tile once")
}
