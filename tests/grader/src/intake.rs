//! What the instructor brings: the download, the roster or gradebook, and the adjustments.

pub mod adjustments;
mod attempts;
pub mod attendance;
mod candidate;
pub mod directory;
pub mod gradebook;
mod layout;
mod matching;
pub mod roster;
mod search;
mod store;
pub mod table;

pub use attempts::{Student, find, title};
pub use layout::open;
pub use search::{NoFile, Search, Submission};
pub use store::Store;

use common::text::excerpt;

/// The first few, on one line.
pub fn listed(items: &[String]) -> String {
    let shown = items.iter().take(5);
    let mut shown: Vec<String> = shown.map(|item| excerpt(item, 300)).collect();
    shown.extend((items.len() > 5).then(|| format!("and {} more", items.len() - 5)));
    shown.join("; ")
}
