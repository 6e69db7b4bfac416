//! Random values for the `proptest!` tests. `.cargo/config.toml` fixes the seed, so every run gets
//! the same values.

use super::boards::{Board, SQUARES};
use super::puzzles::puzzle_with;
use crate::EightPuzzle;
use proptest::prelude::*;
use std::fmt;
use std::ops::{Deref, DerefMut};
use suite::common::Board as FlatBoard;

/// Any of the 362,880 boards. When a test fails, proptest looks for a failing board that is more
/// like the won board.
pub fn any_board() -> BoxedStrategy<Board> {
    let boards = (0..362_880usize).prop_map(|number| FlatBoard::numbered(number).rows());
    boards.boxed()
}

/// A random puzzle: any board, any square in `empty_row` and `empty_column`, and any count of moves
/// that is low enough for 100 more to fit in a `u32`.
pub fn any_puzzle() -> BoxedStrategy<RandomPuzzle> {
    let moves = prop_oneof![0..200u32, 0..u32::MAX - 100];
    let puzzles = (any_board(), 0..9usize, moves)
        .prop_map(|(board, note, moves)| RandomPuzzle(puzzle_with(board, SQUARES[note], moves)));
    puzzles.boxed()
}

/// A random row or column number: on or beside the board half of the time, and otherwise any `i32`.
pub fn any_coordinate() -> BoxedStrategy<i32> {
    prop_oneof![-1..4, any::<i32>()].boxed()
}

/// A puzzle that proptest prints in one line, where a bare `EightPuzzle` would take 22. A test uses
/// it just like the puzzle inside it.
#[derive(Clone)]
pub struct RandomPuzzle(EightPuzzle);

impl fmt::Debug for RandomPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

impl Deref for RandomPuzzle {
    type Target = EightPuzzle;

    fn deref(&self) -> &EightPuzzle {
        &self.0
    }
}

impl DerefMut for RandomPuzzle {
    fn deref_mut(&mut self) -> &mut EightPuzzle {
        &mut self.0
    }
}
