//! What to tell a beginner about their file. Nothing here can move a mark.
//!
//! An [`Explanation`] names what is wrong, once, and [`words`] puts that into sentences.

mod advice;
mod causes;
mod explanation;
mod problem;
pub mod words;

pub use causes::{Mistake, Pattern};
pub use explanation::{Diagnosis, Explanation, Standing};
pub use problem::Problem;
