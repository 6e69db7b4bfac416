//! The boards, puzzles and other helpers for the tests. Each test file starts with
//! `use super::helpers::*`.

mod boards;
mod call;
mod puzzles;
mod random;

pub use crate::EightPuzzle;
pub use boards::*;
pub use call::{Call, assert_nothing_moved};
pub use proptest::prelude::*;
pub use puzzles::*;
pub use random::*;
pub use suite::board;
