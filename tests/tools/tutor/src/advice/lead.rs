//! Of the errors on one line, the one to show.

use super::Advice;
use super::spot::Spot;
use super::types::{UNMET_BOUND, WRONG_TYPE};
use engine::{Diagnostic, Source};

/// A file can have thousands.
const MOST_ERRORS_READ: usize = 20;

pub struct Lead {
    pub error: Diagnostic,
    pub advice: Option<Advice>,
    /// The byte at which the marker starts, and its line.
    pub start: Option<usize>,
    pub line: Option<usize>,
}

impl Lead {
    /// One for each line of the errors in a part of the file, in the compiler's order.
    pub fn all(source: &Source, errors: &[Diagnostic]) -> Vec<Lead> {
        // After text that it cannot read, `rustc` guesses, and its guess has errors of its own.
        let is_unreadable = errors.first().is_some_and(|first| first.code.is_none());
        let errors = errors.iter().take(MOST_ERRORS_READ);
        let mut lines: Vec<(Option<usize>, Vec<&Diagnostic>)> = Vec::new();
        for error in errors.filter(|error| !is_unreadable || error.code.is_none()) {
            let line = error.start().map(|start| source.line_at(start));
            match lines.iter_mut().find(|(known, _)| *known == line) {
                Some((_, on_the_line)) => on_the_line.push(error),
                None => lines.push((line, vec![error])),
            }
        }
        let leads = lines.iter().map(|(_, errors)| Lead::among(source, errors));
        leads.collect()
    }

    /// The first that has advice, or else the first. One that follows from another does not count.
    fn among(source: &Source, errors: &[&Diagnostic]) -> Lead {
        let is_a_cause = |error: &&Diagnostic| !errors.iter().any(|it| follows_from(error, it));
        let mut causes = errors.iter().copied().filter(is_a_cause).peekable();
        let first = causes.peek().copied().unwrap_or(errors[0]);
        let (error, advice) = causes
            .find_map(|error| Some((error, Some(Advice::at(&Spot::new(source, error)?)?))))
            .unwrap_or((first, None));
        let slip = advice.as_ref().and_then(|advice| advice.slip.as_ref());
        let start = slip.map(|slip| slip.start).or(error.start());
        Lead {
            error: error.clone(),
            start,
            line: start.map(|start| source.line_at(start)),
            advice,
        }
    }

    /// Whether what is said of one serves for the other.
    pub fn is_like(&self, other: &Lead) -> bool {
        let label = |lead: &Lead| lead.error.place().and_then(|span| span.label.clone());
        match (&self.advice, &other.advice) {
            (Some(ours), Some(theirs)) => ours.name == theirs.name,
            (None, None) => {
                self.error.message == other.error.message && label(self) == label(other)
            }
            _ => false,
        }
    }
}

/// Whether an error is in `rustc`'s guess at text that it could not read, or is the wrong type of a
/// value that has the other error inside it.
fn follows_from(error: &Diagnostic, other: &Diagnostic) -> bool {
    let (Some(outer), Some(inner)) = (error.place(), other.place()) else {
        return false;
    };
    let is_a_mismatch_too = matches!(other.code.as_deref(), Some(WRONG_TYPE | UNMET_BOUND));
    let holds_it = (outer.range != inner.range || !is_a_mismatch_too)
        && outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end;
    match error.code.as_deref() {
        None => false,
        Some(WRONG_TYPE) => other.code.is_none() || holds_it,
        Some(_) => other.code.is_none(),
    }
}
