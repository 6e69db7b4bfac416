//! What is said of a file that does not compile.

mod rules;
mod screens;
