//! The types that the assignment's tests, the coach, the grader and the terminal game all use.
//!
//! Text goes in, such as `1 2 3/4 0 6/7 5 8` or `empty 1 1`, and a [`Board`] or a [`Call`] comes
//! out. The crate also holds the table of the nine [`Step`]s, and helpers for panics and text
//! files.

mod board;
mod call;
mod notation;
mod panics;
mod stale;
mod step;
pub mod text;

pub use board::{Board, Square, picture_of};
pub use call::Call;
pub use notation::NotABoard;
pub use panics::{Panic, panic_message};
pub use stale::stop_if_stale;
pub use step::{PerStep, Step, Steps};

/// The bytes of stack that a puzzle's methods get: 8 MiB. Systems differ in what they give a
/// thread, so the kit sets the size, and code that works on one system works on the others.
pub const STACK_SIZE: usize = 8 << 20;
