//! What a marked class is turned into: files in the results folder, and a summary.

pub mod file_names;
pub mod folder;
pub mod row;
pub mod summary;
