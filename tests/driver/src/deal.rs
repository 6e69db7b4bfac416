//! Boards from seeds. People share seeds, so what a seed deals must never change.

use crate::solver;
use common::Board;
use std::hash::{BuildHasher, RandomState};

/// The board for `seed`. Without a distance it is 6 to 10 moves from the goal.
pub fn deal(seed: u64, distance: Option<u8>) -> Board {
    let number = scramble(seed);
    let distance = distance.unwrap_or(6 + (number % 5) as u8);
    // Sorted, so that the deal does not depend on the order of the solver's search.
    let mut boards = solver::boards_at(distance);
    let index = scramble(number) % boards.len() as u64;
    *boards.select_nth_unstable(index as usize).1
}

/// A seed that is short enough to type.
pub fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// One step of SplitMix64. A crate's generator may change its numbers between versions.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
