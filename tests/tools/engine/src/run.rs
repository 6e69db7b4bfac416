//! Runs a student's compiled file in a child process, within limits on time, memory and disk space.

pub mod child;
mod clock;
pub mod program;
pub mod renaming;
pub mod runner;
pub mod scratch;
pub mod signals;
