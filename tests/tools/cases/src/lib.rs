//! Runs the shared tests, which are in `tests/steps`, on a puzzle.
//!
//! Each test is first run on a model, which records its calls as cases: *with these fields, make
//! this call*. The cases then go to a [`Subject`], and [`rules`] says what each must give. The
//! subject is the puzzle itself under `cargo test`, and a child process under the coach.
//! [`games`] then plays whole games.

mod boards;
mod case;
pub mod games;
#[path = "../../../steps/helpers.rs"]
mod helpers;
mod model;
mod mount;
mod plan;
mod property;
mod recorder;
mod report;
pub mod rules;
mod steps;
mod winners;

pub use boards::turned;
pub use case::{Answer, Case, Fields, Outcome, Player, Stop, Subject, Watcher};
pub use common::{Call, Square, Step};
pub use helpers::board;
pub use mount::{TestError, play_mounted, run_mounted};
pub use plan::Plan;
pub use report::{Failure, drawn, first_different_line};
pub use winners::boards_that_win;
