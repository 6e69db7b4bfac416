//! Reads a student's file as text.

pub mod interface;
pub mod outline;
