//! Writes the two packages that are made from the kit: the students' handout, and the Gradescope
//! autograder.

mod bundle;
mod course_file;
pub mod gradescope;
pub mod handout;
mod leaks;
mod links;
mod readme;
pub mod solution;
mod trial_build;
