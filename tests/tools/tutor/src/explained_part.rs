//! Chooses the errors to show, and the advice to give, for one method or other item of a student's
//! file that does not compile or has a changed header.

use crate::advice::Advice;
use crate::advice::shown_error::ShownError;
use engine::{BrokenPart, Source, WhyBroken};

/// A method or other item of the student's file that does not compile or has a changed header, with
/// the errors and the advice to show for it.
pub struct ExplainedPart {
    pub broken_part: BrokenPart,
    /// The compiler's errors that are chosen to show, at most one for each line.
    pub(crate) errors: Vec<ShownError>,
    /// The advice on the first error, or on a fault such as a changed header if the compiler gave
    /// no error. It is `None` if the kit has no advice that fits.
    pub advice: Option<Advice>,
}

impl ExplainedPart {
    pub fn new(source: &Source, broken_part: &BrokenPart) -> ExplainedPart {
        let errors = ShownError::all(source, broken_part.root().why.errors());
        let advice = match errors.first() {
            Some(shown) => shown.advice.clone(),
            None => Advice::on(broken_part.root()),
        };
        ExplainedPart {
            broken_part: broken_part.clone(),
            errors,
            advice,
        }
    }

    /// The name of the rule that gave the advice, such as `empty-char`.
    pub fn advice_name(&self) -> Option<&'static str> {
        Some(self.advice.as_ref()?.name)
    }

    pub fn advice_words(&self) -> Option<&str> {
        Some(&self.advice.as_ref()?.words)
    }

    /// The numbers of the lines in `other` that have the same kind of mistake as the first error in
    /// `self`, so that one piece of advice covers them all. `other` may be `self`.
    pub(crate) fn same_slips_in(&self, other: &ExplainedPart) -> Vec<usize> {
        match (
            self.errors.first(),
            &self.broken_part.why,
            &other.broken_part.why,
        ) {
            (Some(first), _, _) => {
                let alike = other.errors.iter().filter(|shown| shown.is_like(first));
                alike.filter_map(|shown| shown.line).collect()
            }
            (_, WhyBroken::Doubled { .. }, WhyBroken::Doubled { .. }) => {
                other.broken_part.line.into_iter().collect()
            }
            _ => Vec::new(),
        }
    }
}
