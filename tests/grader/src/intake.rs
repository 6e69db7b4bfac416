//! What the instructor brings: the download, the roster or gradebook, and the adjustments.

pub mod adjustments;
pub mod attendance;
pub mod download;
pub mod gradebook;
pub mod handin;
pub mod roster;
pub mod search;
pub mod single;
pub mod store;
pub mod versions;
