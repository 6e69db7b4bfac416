//! The instructor's tools: grading a class, and writing the handout and the Gradescope package.

pub mod class;
pub mod files;
pub mod grade;
pub mod intake;
pub mod kit;
pub mod lateness;
pub mod lms;
pub mod mark;
pub mod package;
pub mod people;
pub mod results;
pub mod sandbox;
pub mod spreadsheet;
pub mod terminal;
pub mod text;
mod work_code;
