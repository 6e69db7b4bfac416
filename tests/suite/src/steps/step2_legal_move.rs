use crate::plan::Test;
use crate::samples::{any_game, any_square, every_square, off_the_board, on};
use common::{Call::LegalMove, Square};

pub fn is_true_beside_the_empty_square_only() -> Test {
    let middle = on("1 2 3/4 _ 6/7 5 8");
    let edge = on("1 2 3/_ 4 6/7 5 8");
    Test::Cases(vec![
        middle.call(LegalMove(Square(0, 1))).is(true),
        middle.call(LegalMove(Square(2, 1))).is(true),
        middle.call(LegalMove(Square(1, 0))).is(true),
        middle.call(LegalMove(Square(1, 2))).is(true),
        middle.call(LegalMove(Square(0, 0))).is(false),
        middle.call(LegalMove(Square(1, 1))).is(false),
        edge.call(LegalMove(Square(1, 2))).is(false),
        edge.call(LegalMove(Square(0, 2))).is(false),
    ])
}

pub fn is_right_on_every_square_whatever_the_note() -> Test {
    every_square(LegalMove)
}

pub fn is_false_off_the_board() -> Test {
    off_the_board(LegalMove)
}

pub fn is_right_on_any_board() -> Test {
    any_square(LegalMove)
}

pub fn allows_every_move_of_any_game() -> Test {
    any_game(|puzzle, _, square| puzzle.call(LegalMove(square)))
}
