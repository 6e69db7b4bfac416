//! Works out what to tell a beginner about their file. Nothing here can change a mark.
//!
//! The input is one file's compile errors and test results, from the `engine` crate. The output is
//! an [`Explanation`], which is data, and which [`words`] turns into the sentences that the coach,
//! the grader and Gradescope show.
//!
//! A file can go wrong in two ways, and each way has its own types.
//!
//! **A wrong answer: the code runs, but a call goes wrong.**
//!
//! - [`cases::FailedCall`] is one call whose result breaks a rule.
//! - [`engine::FailedStep`] is a step's failed call and its circumstances, such as the kit's right
//!   methods that replaced the student's other steps.
//! - [`ExplainedFailure`] adds what this crate finds out: the call's prints, clues and a [`Trace`].
//! - [`KnownMistake`] is one of those clues: a logic mistake that this crate can name, such as "row
//!   and column swapped".
//!
//! **A broken file: some of the code cannot be run at all.**
//!
//! - [`engine::BrokenPart`] is a method, the struct or a helper that does not compile or has a
//!   changed header.
//! - [`engine::WhyBroken`] is the reason, such as the compiler's errors.
//! - [`ExplainedPart`] adds what this crate finds out: which errors to show, and [`advice`] on
//!   them.

pub mod advice;
mod explained_part;
mod explanation;
mod known_mistakes;
mod own_tests;
pub mod prose;
mod trace;
pub mod words;

pub use explained_part::ExplainedPart;
pub use explanation::{ExplainedFailure, Explanation, StepStatus};
pub use known_mistakes::{KnownMistake, Winners};
pub use own_tests::{TestBuildError, test_build_error};
pub use trace::{Trace, TraceRow};
