//! What leaves the kit: the students' handout, and the Gradescope autograder.

mod bundle;
pub mod gradescope;
pub mod handout;
