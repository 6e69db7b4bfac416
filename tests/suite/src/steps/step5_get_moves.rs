use crate::Answer::Count;
use crate::plan::Test;
use crate::samples::{COUNTS, any_fields, on};
use common::Call::GetMoves;
use proptest::prelude::*;

pub fn gives_the_count() -> Test {
    let mut cases = Vec::new();
    for puzzle in [on("1 2 3/4 _ 6/7 5 8"), on("1 2 3/4 5 6/7 8 _")] {
        for moves in COUNTS.into_iter().chain([u32::MAX]) {
            cases.push(puzzle.counting(moves).call(GetMoves).gives(Count(moves)));
        }
    }
    Test::Cases(cases)
}

pub fn gives_any_count() -> Test {
    Test::property(any_fields().prop_map(|puzzle| vec![puzzle.call(GetMoves)]))
}
