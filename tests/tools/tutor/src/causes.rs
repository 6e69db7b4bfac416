//! Names the idea behind a wrong answer, where the values alone would not teach it.
//!
//! It makes more calls like the failing one. A [`KnownMistake`] is named only if it fits them.

mod copies;
mod evidence;
mod mistakes;
mod winners;

pub use mistakes::KnownMistake;
pub use winners::Winners;

use cases::{FailedCall, Subject};
use common::Call;
use engine::Outline;
use evidence::Evidence;
use std::io;

/// What further calls have shown about a wrong answer.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    pub mistake: Option<&'static KnownMistake>,
    /// Only for a `game_won` with no mistake named.
    pub winners: Option<Winners>,
}

/// `prints` is what the failing call printed.
pub(crate) fn find_clues(
    subject: &dyn Subject,
    outline: &Outline,
    failure: &FailedCall,
    prints: &str,
) -> io::Result<Clues> {
    let Some(evidence) = Evidence::gather(subject, outline, failure, prints)? else {
        return Ok(Clues::default());
    };
    let mistake = KnownMistake::that_fits(&evidence);
    let winners = match (mistake, failure.case.call, failure.outcome.after()) {
        (None, Call::GameWon, Some(puzzle)) => Winners::find(subject, puzzle)?,
        _ => None,
    };
    Ok(Clues { mistake, winners })
}
