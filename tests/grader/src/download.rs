//! A class's download: who is in it, and which file is each student's.

mod candidate;
mod label;
mod layout;
mod search;
mod store;

pub use layout::{Listing, Student, list};
pub use search::{NoFile, Search, find};
pub use store::Store;
