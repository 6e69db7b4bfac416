//! What to tell a beginner about their file. Nothing here can move a mark.
//!
//! An [`Explanation`] names what is wrong, once, and [`words`] puts that into sentences.

pub mod advice;
mod causes;
mod explanation;
mod own_tests;
mod problem;
pub mod prose;
mod trace;
pub mod words;

pub use causes::{Mistake, Winners};
pub use explanation::{Diagnosis, Explanation, Standing};
pub use own_tests::{TestBuildError, test_build_error};
pub use problem::Problem;
pub use trace::{Trace, TraceRow};
