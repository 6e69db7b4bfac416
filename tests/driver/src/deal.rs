//! Chooses ("deals") a random starting board from a number called the seed.
//!
//! Players share seeds to play the same board, so the board for a seed must never change.

use crate::solver;
use common::Board;
use std::hash::{BuildHasher, RandomState};

/// The starting board for `seed`. Its shortest solution has `distance` moves, or 6 to 10 moves if
/// no distance is given.
pub fn deal(seed: u64, distance: Option<u8>) -> Board {
    let number = scramble(seed);
    let distance = distance.unwrap_or(6 + (number % 5) as u8);
    let mut boards = solver::boards_at(distance);
    let index = scramble(number) % boards.len() as u64;
    // This picks the board that would be at `index` if the boards were sorted. The choice then
    // stays the same even if the solver comes to list its boards in another order.
    *boards.select_nth_unstable(index as usize).1
}

/// A random seed of at most six digits, so that a player can easily type it again.
pub fn any_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// Turns a number into one that looks random, by the SplitMix64 algorithm. It is written out here
/// because a library's generator may give other numbers in its next version.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
