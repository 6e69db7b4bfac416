//! Takes the shared tests in `tests/steps`, and gives the calls that they make and what each must give.
//!
//! The coach and the grader cannot trust a test that runs beside a student's code, and a round trip
//! for each call would be slow. So this crate compiles the same files against a *model* of the
//! puzzle, which records their calls as cases: *with these fields, make this call*. A step's cases
//! then go to a [`Subject`] in one batch, and [`rules`] says whether each outcome is right.
//! [`games`] does the same for whole games.

#[macro_use]
extern crate test_attribute;

#[macro_use]
mod listing;

mod case;
pub mod games;
mod model;
mod plan;
mod recorder;
mod refusal;
mod report;
pub mod rules;
// An instructor's test may leave something unused, and each student's first build would say so.
#[allow(unused)]
#[path = "../../../steps/mod.rs"]
mod steps;
mod winners;

pub use case::{Answer, Case, Fields, Outcome, Player, Stop, Subject, Watcher};
pub use common::{Call, Square, Step};
pub use listing::{PROPERTY_SETTINGS, Test, Topic, fix_property_settings};
pub use plan::{first_failure, of_step};
pub use recorder::record_tests;
pub use report::{FailedCall, drawn, first_different_line};
pub use winners::boards_that_win;

// The shared tests look for their puzzle at the top of the crate.
pub use model::EightPuzzle;
