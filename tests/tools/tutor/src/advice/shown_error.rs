//! Chooses which compile error to show for each line, since one mistake often causes several.

use super::Advice;
use super::context::ErrorContext;
use super::types::{UNMET_BOUND, WRONG_TYPE};
use engine::{Diagnostic, Source};

/// Only this many compile errors are looked at for one method or other item, since a file can have
/// thousands.
const MOST_ERRORS_READ: usize = 20;

/// The one compile error that is chosen to show for a line, with the advice on it.
pub struct ShownError {
    pub error: Diagnostic,
    pub advice: Option<Advice>,
    /// The byte of the file at which the `^^^` under the code starts.
    pub start: Option<usize>,
    /// The number of the line that the error is shown on.
    pub line: Option<usize>,
}

impl ShownError {
    /// Chooses one error for each line that has any, and keeps the compiler's order.
    pub fn all(source: &Source, errors: &[Diagnostic]) -> Vec<ShownError> {
        // An error with no code is a syntax error. After one, `rustc` guesses what was meant, and
        // the errors that have codes may be in its guess, so they are dropped.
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
        let chosen = lines
            .iter()
            .map(|(_, errors)| ShownError::among(source, errors));
        chosen.collect()
    }

    /// Chooses among the errors of one line: the first that the kit has advice on, or else simply
    /// the first. An error that is only a consequence of another is passed over.
    fn among(source: &Source, errors: &[&Diagnostic]) -> ShownError {
        let is_a_cause =
            |error: &&Diagnostic| !errors.iter().any(|other| follows_from(error, other));
        let mut causes = errors.iter().copied().filter(is_a_cause).peekable();
        let first = causes.peek().copied().unwrap_or(errors[0]);
        let with_advice = |error| Some((error, Advice::at(&ErrorContext::new(source, error)?)?));
        let (error, advice) = match causes.find_map(with_advice) {
            Some((error, advice)) => (error, Some(advice)),
            None => (first, None),
        };
        let slip = advice.as_ref().and_then(|advice| advice.slip.as_ref());
        let start = slip.map(|slip| slip.start).or(error.start());
        ShownError {
            error: error.clone(),
            start,
            line: start.map(|start| source.line_at(start)),
            advice,
        }
    }

    /// Whether two errors are the same kind of mistake, so that one explanation serves for both.
    pub fn is_like(&self, other: &ShownError) -> bool {
        let label = |shown: &ShownError| shown.error.place().and_then(|span| span.label.clone());
        match (&self.advice, &other.advice) {
            (Some(ours), Some(theirs)) => ours.name == theirs.name,
            (None, None) => {
                self.error.message == other.error.message && label(self) == label(other)
            }
            _ => false,
        }
    }
}

/// Whether `error` is only a consequence of `other`. That is so if `other` is a syntax error and
/// `error` is not, or if `error` is the wrong type of an expression that has `other` inside it.
fn follows_from(error: &Diagnostic, other: &Diagnostic) -> bool {
    let (Some(outer), Some(inner)) = (error.place(), other.place()) else {
        return false;
    };
    let is_a_mismatch_too = matches!(other.code.as_deref(), Some(WRONG_TYPE | UNMET_BOUND));
    let holds_the_other = (outer.range != inner.range || !is_a_mismatch_too)
        && outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end;
    match error.code.as_deref() {
        None => false,
        Some(WRONG_TYPE) => other.code.is_none() || holds_the_other,
        Some(_) => other.code.is_none(),
    }
}
