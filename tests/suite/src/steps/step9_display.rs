use crate::plan::Test;
use crate::samples::{any_fields, each_gap_and_tile, on};
use crate::{Answer::Picture, Fields};
use common::Call::Display;
use proptest::prelude::*;

const PICTURE: &str = "\
+---+---+---+
| 1 | 2 | 3 |
+---+---+---+
| 4 |   | 6 |
+---+---+---+
| 7 | 5 | 8 |
+---+---+---+";

pub fn draws_the_board() -> Test {
    let example = on("1 2 3/4 _ 6/7 5 8").call(Display);
    let mut cases = vec![example.gives(Picture(PICTURE.into()))];
    cases.extend(each_gap_and_tile().map(|board| Fields::of(board).call(Display)));
    Test::Cases(cases)
}

pub fn draws_any_board() -> Test {
    Test::property(any_fields().prop_map(|puzzle| vec![puzzle.call(Display)]))
}
