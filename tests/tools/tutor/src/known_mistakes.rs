//! Names the logic mistake behind a wrong answer, where seeing the wrong and the right answer would
//! not be enough to teach it.
//!
//! This module makes more calls like the failing one, and names a [`KnownMistake`] only if the
//! mistake fits their answers too.

mod catalogue;
mod copies;
mod evidence;
mod winners;

pub use catalogue::KnownMistake;
pub use winners::Winners;

use cases::{FailedCall, Subject};
use common::Call;
use engine::Outline;
use evidence::Evidence;
use std::io;

/// What was learnt about a student's wrong answer by making more calls like the failing one.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    pub mistake: Option<&'static KnownMistake>,
    /// The boards that a wrong `game_won` accepts. They are looked for only if no common mistake,
    /// such as swapping row and column, explains its answers.
    pub winners: Option<Winners>,
}

/// Makes more calls through `runner` to learn why a call failed. `prints` is the text that the
/// failed call printed.
pub(crate) fn find_clues(
    runner: &dyn Subject,
    outline: &Outline,
    failed_call: &FailedCall,
    prints: &str,
) -> io::Result<Clues> {
    let Some(evidence) = Evidence::gather(runner, outline, failed_call, prints)? else {
        return Ok(Clues::default());
    };
    let mistake = KnownMistake::that_fits(&evidence);
    let winners = match (mistake, failed_call.case.call, failed_call.outcome.after()) {
        (None, Call::GameWon, Some(puzzle)) => Winners::find(runner, puzzle)?,
        _ => None,
    };
    Ok(Clues { mistake, winners })
}
