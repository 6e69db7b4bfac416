//! The tests that the student's puzzle and the solution share: a file for each step, and then whole
//! games.
//!
//! The last line of `lib.rs` makes this folder a module of the starter or the solution, so
//! `EightPuzzle` in these files is that crate's own. `cargo test -p starter step1` runs one step.
//!
//! A step's file has worked examples, then edge cases, then `proptest!` tests on random puzzles. It
//! ends with the function that makes one call and asserts all that the rules demand.

// These two make sure that the tests use Rust's own `assert_eq!` and `format!`, even if the
// student's `lib.rs` defines a macro of the same name.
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
