//! The coach is the binary beside this file. Code that names `coach` gets the engine.

pub use engine::*;
