//! A class's download: who is in it, and which file is each student's.

pub mod attendance;
mod candidate;
mod label;
mod layout;
pub mod roster;
mod search;
mod store;

pub use layout::{Listing, Student, list};
pub use search::{NoFile, Search, find};
pub use store::Store;
