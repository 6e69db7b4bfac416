//! What a marked class is turned into: files in the results folder, and a summary.

pub mod feedback_text;
pub mod file_names;
pub mod final_score;
pub mod folder;
pub mod gate;
pub mod grades;
pub mod history;
mod manifest;
pub mod mistakes;
pub mod older;
pub mod pages;
pub mod replacing;
pub mod row;
pub mod staging;
pub mod summary;
pub mod ties;
mod to_do;
pub mod upload;
