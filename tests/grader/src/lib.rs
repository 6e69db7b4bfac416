//! The instructor's tools: grading a class, and writing the handout and the Gradescope package.

pub mod class;
pub mod files;
pub mod intake;
pub mod kit;
pub mod lms;
pub mod mark;
pub mod package;
pub mod results;
pub mod sandbox;
pub mod terminal;
