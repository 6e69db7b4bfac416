//! Explains a wrong answer from behaviour alone.
//!
//! It makes more calls like the failing one. A [`Mistake`] is named only if it fits them all, and
//! otherwise a [`Pattern`] says what the wrong ones have in common.

mod evidence;
mod mistakes;
mod pattern;
mod survey;

pub use mistakes::Mistake;
pub use pattern::Pattern;

use common::Step;
use evidence::Evidence;
use std::io;
use suite::{Failure, Subject};

/// What further calls have shown about a wrong answer.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    pub mistake: Option<&'static Mistake>,
    pub pattern: Option<Pattern>,
}

/// `prints` is what the failing call printed.
pub(crate) fn of(subject: &dyn Subject, failure: &Failure, prints: &str) -> io::Result<Clues> {
    let Some(mut evidence) = Evidence::gather(subject, failure, prints)? else {
        return Ok(Clues::default());
    };
    let mut mistake = Mistake::that_fits(&evidence);
    if mistake.is_none() && needs_every_board(&evidence) {
        evidence.all_winners = survey::all_winners(subject, failure.case.before)?;
        mistake = Mistake::that_fits(&evidence);
    }
    let pattern = mistake.is_none().then(|| Pattern::of(&evidence)).flatten();
    Ok(Clues { mistake, pattern })
}

/// Trying every board is slow. It is worth it only if the sample has met too few wins to describe.
fn needs_every_board(evidence: &Evidence) -> bool {
    evidence.step() == Step::GameWon
        && evidence.failing.returned()
        && evidence.winners_seen().len() <= 3
}
