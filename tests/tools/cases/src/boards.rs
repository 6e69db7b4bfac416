//! Boards and moves that both the steps' tests and the whole games use.

use common::{Board, Square};

/// The tiles in order, starting from tile `turn + 1` and going round, with the gap at place `gap`.
pub fn turned(turn: usize, gap: usize) -> Board {
    let mut tiles = Board::GOAL.tiles();
    tiles[..8].rotate_left(turn % 8);
    tiles[gap..].rotate_right(1);
    tiles.try_into().expect("eight tiles and a gap")
}

/// A different board for each number below 362,880. Number 0 is the goal.
pub(crate) fn numbered(number: u32) -> Board {
    let (mut board, mut rest) = (Board::GOAL, number as usize);
    for place in (1..9).rev() {
        board = board.swapped(place, place - rest % (place + 1));
        rest /= place + 1;
    }
    board
}

/// The squares of `length` legal moves from `board`, which `seed` picks.
pub(crate) fn walk(mut board: Board, length: u32, mut seed: u32) -> Vec<Square> {
    let mut squares = Vec::new();
    for _ in 0..length {
        // A linear congruential generator, whose high bits are the good ones.
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let movable = board.movable();
        let square = movable[(seed >> 16) as usize % movable.len()];
        board = board.slide(square).expect("a movable tile slides");
        squares.push(square);
    }
    squares
}
