//! The instructor's tools.
//!
//! `cargo grade` takes the submissions that were downloaded from a course site such as Canvas, and
//! optionally a roster or gradebook export and the instructor's adjustments. It writes a results
//! folder: `grades.csv`, feedback for each student, two web pages, and files to upload to the site.
//! Start reading at [`class::grade`].
//!
//! `cargo handout` and `cargo gradescope` take the kit and its course file, and write the project
//! that students receive and a Gradescope autograder. Both are in [`package`].

pub mod class;
pub mod files;
pub mod grade;
pub mod intake;
pub mod kit;
pub mod lateness;
pub mod lms;
pub mod mark;
pub mod package;
pub mod people;
pub mod results;
pub mod sandbox;
pub mod spreadsheet;
pub mod terminal;
pub mod text;
mod work_code;
