//! The boards, squares and counts that the steps' tests are made from.

use crate::plan::Test;
use crate::{Answer, Case, Fields, rules};
use common::{Board, Call, Square};
use proptest::prelude::*;

/// Small counts, then each place where a narrower number type gives out.
pub const COUNTS: [u32; 14] = [
    0,
    1,
    2,
    9,
    127,
    255,
    256,
    1000,
    32_767,
    65_535,
    65_536,
    (1 << 24) + 1,
    i32::MAX as u32,
    u32::MAX - 1,
];

pub fn board(text: &str) -> Board {
    text.parse().expect("a test's board is well written")
}

pub fn on(text: &str) -> Fields {
    Fields::of(board(text))
}

/// Examples state their own results, which keeps `rules` honest too.
impl Case {
    pub(crate) fn gives(self, answer: Answer) -> Case {
        assert_eq!(rules::expected(&self).answer, answer, "{self:?}");
        self
    }

    pub(crate) fn is(self, answer: bool) -> Case {
        self.gives(Answer::Bool(answer))
    }

    pub(crate) fn leaves(self, fields: Fields) -> Case {
        let after = rules::expected(&self).after;
        assert_eq!((after.board, after.moves), (fields.board, fields.moves));
        self
    }
}

/// The tiles in order, with the gap in each of its nine places.
pub fn each_gap() -> impl Iterator<Item = Board> {
    (0..9).map(|gap| with_gap([1, 2, 3, 4, 5, 6, 7, 8], gap))
}

/// 72 boards, half of them solvable: for each place of the gap, each tile on each other square.
pub fn each_gap_and_tile() -> impl Iterator<Item = Board> {
    let rotated = |by: u8| [0, 1, 2, 3, 4, 5, 6, 7].map(|index| (index + by) % 8 + 1);
    (0..8).flat_map(move |by| (0..9).map(move |gap| with_gap(rotated(by), gap)))
}

fn with_gap(order: [u8; 8], gap: usize) -> Board {
    let mut tiles = [0; 9];
    tiles[..8].copy_from_slice(&order);
    tiles[gap..].rotate_right(1);
    tiles.try_into().expect("eight tiles and a gap")
}

/// `call` on every square of the board, for every tile there and every note.
pub fn every_square(call: fn(Square) -> Call) -> Test {
    let tiles = each_gap_and_tile().map(|board| Fields::of(board).noting(board.gap()));
    let notes = each_gap().flat_map(every_note);
    let squares = |fields: Fields| Square::all().map(move |square| fields.call(call(square)));
    tiles.chain(notes).flat_map(squares).collect()
}

pub fn every_note(board: Board) -> impl Iterator<Item = Fields> {
    Square::all().map(move |note| Fields::of(board).noting(note).counting(3))
}

/// `call` just off the board, far off it, and at the ends of `i32`, wherever the gap is.
pub fn off_the_board(call: fn(Square) -> Call) -> Test {
    let (min, max) = (i32::MIN, i32::MAX);
    // 256 and 65,536 land back on the board when they are cast to a narrower type.
    let off = [
        3,
        -1,
        4,
        -2,
        5,
        -3,
        9,
        100,
        256,
        257,
        -255,
        65_536,
        max,
        max - 1,
        min,
        min + 1,
    ];
    let mut squares = Vec::new();
    for far in off {
        squares.extend((0..3).flat_map(|near| [Square(far, near), Square(near, far)]));
        squares.extend([
            Square(far, far),
            Square(far, -1),
            Square(3, far),
            Square(far, !far),
        ]);
    }
    let mut cases = Vec::new();
    for square in squares
        .into_iter()
        .filter(|square| square.place().is_none())
    {
        cases.extend(each_gap().map(|board| Fields::of(board).call(call(square))));
    }
    Test::Cases(cases)
}

/// `call` anywhere at all, on any puzzle.
pub fn any_square(call: fn(Square) -> Call) -> Test {
    let coordinate = || prop_oneof![-1..4, any::<i32>()];
    let inputs = (any_fields(), coordinate(), coordinate());
    Test::property(inputs.prop_map(move |(fields, row, column)| {
        let squares = Square::all().chain([Square(row, column)]);
        squares.map(|square| fields.call(call(square))).collect()
    }))
}

pub fn any_board() -> impl Strategy<Value = Board> {
    let tiles = Just(Board::GOAL.tiles()).prop_shuffle();
    tiles.prop_map(|tiles| tiles.try_into().expect("a shuffled board is a board"))
}

pub fn any_fields() -> impl Strategy<Value = Fields> {
    let moves = prop_oneof![0..200u32, any::<u32>()];
    (any_board(), 0..9usize, moves)
        .prop_map(|(board, note, moves)| Fields::of(board).noting(Square::at(note)).counting(moves))
}

/// Plays random games on the kit's model, and makes a case of each position and move.
pub fn any_game(case: fn(Fields, Board, Square) -> Case) -> Test {
    let choices = prop::collection::vec(0..12usize, 1..24);
    Test::property(
        (any_board(), choices).prop_map(move |(mut board, choices)| {
            let mut note = board.gap();
            let mut cases = Vec::new();
            for (moves, choice) in (0..).zip(choices) {
                let movable = board.movable();
                let square = movable[choice % movable.len()];
                cases.push(case(
                    Fields::of(board).noting(note).counting(moves),
                    board,
                    square,
                ));
                note = board.gap();
                board = board.slide(square).expect("a movable tile slides");
            }
            cases
        }),
    )
}
