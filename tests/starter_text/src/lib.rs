//! The text that the starter was compiled from, so that the game can notice a stale build.
//!
//! The starter depends on this crate, so Cargo never builds this one without building the starter
//! again too. The game could not include the text itself, since it may be built long after the
//! starter, when another file has taken that one's place.

pub const TEXT: &str = include_str!("../../../starter/src/lib.rs");
