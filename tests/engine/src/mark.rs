//! What a report earns under a course's rules.

mod course;
mod points;

pub use course::Course;
pub use points::{Points, Score};
