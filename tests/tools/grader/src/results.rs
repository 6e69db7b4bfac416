//! What a marked class is turned into: files in the results folder, and a summary.

pub mod file_names;
pub mod folder;
pub mod gate;
pub mod grades;
pub mod history;
pub mod letter;
mod manifest;
pub mod mistakes;
pub mod older;
pub mod pages;
pub mod reckoning;
pub mod row;
pub mod staging;
pub mod summary;
pub mod ties;
mod to_do;
pub mod upload;
