//! Runs a compiled file in a child process, within limits.

pub mod child;
mod clock;
pub mod program;
pub mod runner;
pub mod scratch;
pub mod signals;
