use crate::Answer::Tile;
use crate::plan::Test;
use crate::samples::{any_square, every_square, off_the_board, on};
use common::{Call::GetTile, Square};

pub fn gives_the_number_on_the_tile() -> Test {
    let puzzle = on("1 2 3/4 _ 6/7 5 8");
    Test::Cases(vec![
        puzzle.call(GetTile(Square(0, 0))).gives(Tile(Some(1))),
        puzzle.call(GetTile(Square(2, 1))).gives(Tile(Some(5))),
        puzzle.call(GetTile(Square(1, 1))).gives(Tile(None)),
    ])
}

pub fn is_right_on_every_square_whatever_the_note() -> Test {
    every_square(GetTile)
}

pub fn is_none_off_the_board() -> Test {
    off_the_board(GetTile)
}

pub fn is_right_on_any_board() -> Test {
    any_square(GetTile)
}
