//! The engine behind `cargo coach` and `cargo grade`: compile one file, run the suite, explain.
//!
//! The student's code runs in a child process, which reports raw answers. They are judged here.

mod child;
mod clock;
mod compile;
mod diagnosis;
mod interface;
mod outline;
mod program;
mod scratch;
pub mod signals;
mod verdict;
mod wire;
pub mod wording;

pub use child::{Host, Role, Unconfined};
pub use compile::{Compiler, HARNESS_LIBRARY, Rejection, SOURCE_LIMIT, Source};
pub use diagnosis::Mistake;
pub use interface::skeleton;
pub use outline::Outline;
pub use program::Program;
pub use scratch::Scratch;
pub use verdict::{Finding, Verdict, judge_all, judge_until_stopped};
pub use wire::can_send;
