//! The shared tests: a file for each step, and then whole games.
//!
//! The last line of `lib.rs` makes this folder a module of the starter or the solution, so
//! `EightPuzzle` in these files is that crate's own. `cargo test -p starter step1` runs one step.
//!
//! A step's file has worked examples, then the edges, then a property that is tried on random
//! puzzles. It ends with the function that makes one call and asserts all that the rules demand.

// A macro of the same name in `lib.rs` would otherwise take the place of Rust's own in these files.
macro_rules! assert_eq { ($($all:tt)*) => { std::assert_eq!($($all)*) }; }
macro_rules! format { ($($all:tt)*) => { std::format!($($all)*) }; }

mod helpers;
mod step1_empty;
mod step2_legal_move;
mod step3_add_a_move;
mod step4_game_won;
mod step5_get_moves;
mod step6_new;
mod step7_reset;
mod step8_get_tile;
mod step9_display;
mod whole_games;
