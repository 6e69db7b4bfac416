//! What the shared tests, the coach and the game all need. It has no dependencies.

mod board;
mod call;
mod notation;
mod panics;
pub mod text;

pub use board::{Board, Square, grid};
pub use call::{Call, Step};
pub use notation::NotABoard;
pub use panics::Panic;
