//! Takes `starter/src/lib.rs`, and gives the text that it held when it was compiled. The game
//! compares that text with the file on disk, to notice that it is running out-of-date code.
//!
//! The starter depends on this crate, so whenever Cargo rebuilds this crate it rebuilds the starter
//! too, and the two always match. The game cannot include the text itself: it may be built long
//! after the starter, when the file has already been replaced.

/// The text of `starter/src/lib.rs` (the student's file) at the time that it was compiled.
pub const TEXT: &str = include_str!("../../../starter/src/lib.rs");
