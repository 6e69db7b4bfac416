//! Turns the marks of a class into the files of the results folder, and a summary for the terminal.

mod adjusted_work;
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
mod row_facts;
pub mod staging;
pub mod summary;
pub mod teams;
mod to_do;
pub mod upload;
