//! Tests what a student is told about a file that does not compile.

mod rules;
mod screens;
