//! Judges one student's file. The text of the file goes in, and a [`Report`] with a verdict for
//! each step comes out, from which [`Mark`] works out the score. Explaining the report to a student
//! is the job of the `tutor` crate.
//!
//! The work has five stages, each in its own module:
//!
//! 1. `source` cuts the text into items, such as methods, even if it does not compile.
//! 2. `compile` makes a program of the file, and leaves out the items that do not compile.
//! 3. `run` makes calls on that program in a child process.
//! 4. `judge` decides from those calls which steps are right.
//! 5. `mark` turns the verdicts into points under a course's rules.

mod compile;
mod judge;
mod mark;
mod report;
mod run;
mod source;

pub use compile::broken_part::{BrokenPart, FileState, Part, WhyBroken};
pub use compile::diagnostic::{Diagnostic, Level, Span};
pub use compile::recipe::Insertion;
pub use compile::rustc::{COMPILE_LIMIT, Compiler};
pub use compile::toolchain::{MARKING_RUST_FILE, RUST_VERSION, find_rustc};
pub use compile::unsure::Unsure;
pub use compile::{Build, unpaired};
pub use harness::parent::can_send;
pub use judge::{Judgement, Shortcuts, judge, prepare, table};
pub use mark::{Course, Mark, Points, Score};
pub use report::{FailedStep, Report, SharedHelper, Verdict};
pub use run::child::{Activity, Host, Unconfined};
pub use run::program::Program;
pub use run::renaming::retry_rename;
pub use run::runner::{Runner, explained_by};
pub use run::scratch::Scratch;
pub use run::signals;
pub use source::interface::{Change, block_of, skeleton};
pub use source::outline::Outline;
pub use source::{SOURCE_LIMIT, Source, item, tokens};
