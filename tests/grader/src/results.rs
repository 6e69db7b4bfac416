//! What a marked class is turned into: files in the results folder, and a summary.

pub mod earlier;
pub mod file_names;
pub mod folder;
pub mod grades;
pub mod page;
mod record;
pub mod row;
pub mod summary;
pub mod unclear;
pub mod upload;
