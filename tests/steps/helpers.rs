//! The boards, squares and puzzles that the tests in this folder are made from.
//!
//! `EightPuzzle` here has the fields and methods of yours. Every call that a test makes of its own
//! step's method is made on your puzzle, and both the answer and the fields must obey the rules.
//! The kit answers for the other methods, so a test never needs a step that you have not written.

use crate::boards;
pub use crate::model::EightPuzzle;
pub(crate) use crate::property::seeded_proptest as proptest;
pub use proptest::prelude::*;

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

/// Small counts, then each place where a narrower number type gives out.
#[rustfmt::skip]
pub const COUNTS: [u32; 14] = [
    0, 1, 2, 9, 127, 255, 256, 1000, 32_767, 65_535, 65_536,
    16_777_217, i32::MAX as u32, u32::MAX - 1,
];

// One board or puzzle.

/// Reads a board such as `"1 2 3/4 _ 6/7 5 8"`.
pub fn board(text: &str) -> Board {
    match text.parse() {
        Ok(flat) => in_rows(flat),
        Err(problem) => panic!("{text:?} is no board. {problem}"),
    }
}

/// A puzzle with that board and no moves made. Its note names the top left square.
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

// Facts about a puzzle or a board.

/// The square that `empty_row` and `empty_column` name.
pub fn note(puzzle: &EightPuzzle) -> Square {
    (puzzle.empty_row as i32, puzzle.empty_column as i32)
}

pub fn empty_square(board: Board) -> Square {
    let gap = flat(board).gap();
    (gap.0, gap.1)
}

/// The squares whose tile may slide.
pub fn movable(board: Board) -> Vec<Square> {
    let squares = flat(board).movable();
    squares.iter().map(|square| (square.0, square.1)).collect()
}

/// The nine numbers that `new` takes for this board.
pub fn tiles_of(board: Board) -> [u32; 9] {
    flat(board).tiles().map(u32::from)
}

// Lists, for a test to loop over.

/// The tiles in order, with the empty square in each of its nine places.
pub fn boards_in_order() -> Vec<Board> {
    varied_boards()[..9].to_vec()
}

/// 72 boards: for each place of the empty square, each tile on each other square.
pub fn varied_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for turn in 0..8 {
        for gap in 0..9 {
            boards.push(in_rows(boards::turned(turn, gap)));
        }
    }
    boards
}

/// All 362,880 boards, solvable or not.
pub fn all_boards() -> impl Iterator<Item = Board> {
    common::Board::all().into_iter().map(in_rows)
}

/// The 36 boards that come of exchanging two squares of this one.
pub fn one_swap_from(board: Board) -> Vec<Board> {
    let (start, mut boards) = (flat(board), Vec::new());
    for first in 0..9 {
        for second in 0..first {
            boards.push(in_rows(start.swapped(first, second)));
        }
    }
    boards
}

/// Each varied board with a true note. Then each place of the empty square with every note.
pub fn varied_puzzles() -> Vec<EightPuzzle> {
    let mut puzzles = Vec::new();
    for board in varied_boards() {
        puzzles.push(puzzle_with(board, empty_square(board), 0));
    }
    for board in boards_in_order() {
        for note in SQUARES {
            puzzles.push(puzzle_with(board, note, 3));
        }
    }
    puzzles
}

/// The goal, the two boards that are a move away, a hard board and one that cannot be solved.
/// Each comes with and without moves made, and with every note.
pub fn won_and_unwon_puzzles() -> Vec<EightPuzzle> {
    let mut puzzles = Vec::new();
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
    puzzles
}

/// For each count of moves from 0 to 1,000, a puzzle in the middle of a game and a won one.
pub fn puzzles_at_every_count() -> Vec<EightPuzzle> {
    let goal = board(GOAL);
    let mut unwon = varied_boards();
    unwon.retain(|board| *board != goal);
    let mut puzzles = Vec::new();
    for moves in 0..=1000 {
        let note = SQUARES[moves as usize % 9];
        puzzles.push(puzzle_with(unwon[moves as usize % 71], note, moves));
        puzzles.push(puzzle_with(goal, note, moves));
    }
    puzzles
}

/// Squares just off the board, far off it, and at the ends of `i32`.
pub fn squares_off_the_board() -> Vec<Square> {
    let near = [3, -1, 4, -2, 5, -3, 9, 100];
    // These land back on the board when they are cast to a narrower type.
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

// Random values, for a property. They are the same on every run.

pub fn any_board() -> BoxedStrategy<Board> {
    let boards = (0..362_880u32).prop_map(|number| in_rows(boards::numbered(number)));
    boards.boxed()
}

/// Any board, with any note and any count of moves that leaves room for more.
pub fn any_puzzle() -> BoxedStrategy<EightPuzzle> {
    let moves = prop_oneof![0..200u32, 0..u32::MAX - 100];
    let parts = (any_board(), 0..9u32, moves);
    let puzzles =
        parts.prop_map(|(board, note, moves)| puzzle_with(board, SQUARES[note as usize], moves));
    puzzles.boxed()
}

/// A row or a column: on or beside the board half of the time, and otherwise any `i32`.
pub fn any_coordinate() -> BoxedStrategy<i32> {
    prop_oneof![-1..4, any::<i32>()].boxed()
}

/// A board, and the squares of 1 to 23 legal moves that follow one another from it.
pub fn any_game() -> BoxedStrategy<(Board, Vec<Square>)> {
    let parts = (any_board(), 1..24u32, 0..u32::MAX);
    let games = parts.prop_map(|(board, length, seed)| {
        let squares = boards::walk(flat(board), length, seed);
        (board, squares.iter().map(|to| (to.0, to.1)).collect())
    });
    games.boxed()
}

// The kit keeps a board as a flat list of nine numbers.

fn in_rows(flat: common::Board) -> Board {
    crate::model::in_rows(flat.symbols())
}

fn flat(board: Board) -> common::Board {
    let fields = puzzle_with(board, (0, 0), 0).fields();
    fields.tiles().expect("a board holds each tile once")
}
