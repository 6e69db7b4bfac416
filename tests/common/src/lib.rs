//! What the shared tests, the coach and the game all need.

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

/// The stack that a puzzle's methods run on, so that they have the same room on every system.
pub const STACK_SIZE: usize = 8 << 20;
