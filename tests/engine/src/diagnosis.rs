//! Explains a wrong answer from behaviour alone.
//!
//! It makes more calls like the failing one. A [`Mistake`] is named only if it fits them all, and a
//! [`Pattern`] says what the wrong ones have in common.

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

#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    pub mistake: Option<&'static Mistake>,
    pub pattern: Option<Pattern>,
}

/// `prints` is what the failing call printed.
pub(crate) fn of(subject: &dyn Subject, failure: &Failure, prints: &str) -> io::Result<Diagnosis> {
    let Some(mut evidence) = Evidence::gather(subject, failure, prints)? else {
        return Ok(Diagnosis::default());
    };
    let mut mistake = Mistake::that_fits(&evidence);
    // Trying every board is slow, so it waits until the sample has explained nothing.
    if mistake.is_none() && evidence.step() == Step::GameWon && evidence.failing.said().is_some() {
        evidence.all_winners = survey::all_winners(subject, failure.case.before)?;
        mistake = Mistake::that_fits(&evidence);
    }
    let pattern = Pattern::of(&evidence);
    Ok(Diagnosis { mistake, pattern })
}
