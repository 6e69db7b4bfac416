use crate::plan::Test;
use crate::samples::{any_square, every_square, off_the_board, on};
use common::{Call::Empty, Square};

pub fn is_true_for_the_empty_square_only() -> Test {
    let puzzle = on("1 2 3/4 5 _/7 8 6");
    Test::Cases(vec![
        puzzle.call(Empty(Square(1, 2))).is(true),
        puzzle.call(Empty(Square(2, 1))).is(false),
        puzzle.call(Empty(Square(0, 0))).is(false),
    ])
}

pub fn is_right_on_every_square_whatever_the_note() -> Test {
    every_square(Empty)
}

pub fn is_false_off_the_board() -> Test {
    off_the_board(Empty)
}

pub fn is_right_on_any_board() -> Test {
    any_square(Empty)
}
