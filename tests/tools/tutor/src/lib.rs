//! What to tell a beginner about their file. Nothing here can move a mark.
//!
//! An [`Explanation`] names what is wrong, once, and [`words`] puts that into sentences.

pub mod advice;
mod causes;
mod explained_part;
mod explanation;
mod own_tests;
pub mod prose;
mod trace;
pub mod words;

pub use causes::{KnownMistake, Winners};
pub use explained_part::ExplainedPart;
pub use explanation::{ExplainedFailure, Explanation, Standing};
pub use own_tests::{TestBuildError, test_build_error};
pub use trace::{Trace, TraceRow};
