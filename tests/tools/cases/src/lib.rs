//! Takes the assignment's tests in `tests/steps`, and gives a list of the calls that they make,
//! with the rules that say what each call must do.
//!
//! The coach and the grader cannot trust a test that runs in the same process as a student's code,
//! and sending the calls to another process one at a time would be slow. So this crate runs the
//! tests on a *model*, a puzzle that is always right and records each call as a [`Case`]: *with
//! these fields, make this call*.
//!
//! A step's cases are then made on the student's puzzle in one batch (see [`Subject`]), and
//! [`rules`] says whether each outcome is right. [`games`] does the same for whole games.

#[macro_use]
extern crate test_attribute;

#[macro_use]
mod test_list;

mod case;
mod drawing;
mod failed_call;
pub mod games;
mod model;
mod recorder;
mod refusal;
pub mod rules;
mod step_cases;
// A test that an instructor adds may leave something unused. Without `allow(unused)`, every student
// would see a warning about that in their first build.
#[allow(unused)]
#[path = "../../../steps/mod.rs"]
mod steps;
mod winners;

pub use case::{Answer, Case, Fields, Outcome, Player, Stop, Subject, Watcher};
pub use common::{Call, Square, Step};
pub use drawing::drawn;
pub use failed_call::{FailedCall, first_different_line};
pub use recorder::record_tests;
pub use step_cases::{first_failure, of_step};
pub use test_list::{PROPERTY_SETTINGS, Test, Topic, fix_property_settings};
pub use winners::boards_that_win;

// The tests in `tests/steps` use `crate::EightPuzzle`. In this crate, that name gives them the
// model, a puzzle that is always right and records their calls.
pub use model::EightPuzzle;
