//! What is true of one student's file, and its mark. What to say about it is the tutor's job.
//!
//! The stages are `source`, `compile`, `run`, `judge` and `mark`.

mod compile;
mod judge;
mod mark;
mod report;
mod run;
mod source;

pub use compile::broken_part::{BrokenPart, FileState, Part, WhyBroken};
pub use compile::diagnostic::{Diagnostic, Level, Span};
pub use compile::recipe::Insertion;
pub use compile::rustc::{COMPILE_LIMIT, Compiler, MARKING_RUST_FILE, RUST_VERSION, find_rustc};
pub use compile::unsure::Unsure;
pub use compile::{Build, unpaired};
pub use harness::parent::can_send;
pub use judge::{Judgement, Way, judge, prepare, table};
pub use mark::{Course, Mark, Points, Score};
pub use report::{FailedStep, Report, SharedHelper, Verdict};
pub use run::child::{Activity, Host, Unconfined};
pub use run::program::Program;
pub use run::runner::{Runner, explained_by};
pub use run::scratch::Scratch;
pub use run::signals;
pub use source::interface::{Change, block_of, skeleton};
pub use source::outline::Outline;
pub use source::{SOURCE_LIMIT, Source, item, tokens};
