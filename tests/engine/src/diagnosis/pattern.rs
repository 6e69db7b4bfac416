//! What the wrong answers have in common. A pattern is a fact about them, never a guess.

use super::Evidence;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    Always(bool),
}

impl Pattern {
    pub(super) fn of(evidence: &Evidence) -> Option<Pattern> {
        let said = evidence.failing.said()?;
        let is_constant = evidence.always(|seen| seen.said() == Some(said));
        is_constant.then_some(Pattern::Always(said))
    }

    pub fn sentence(&self) -> String {
        match self {
            Pattern::Always(answer) => format!("It answers {answer} on every call tried."),
        }
    }

    /// At most three rows of a screen.
    pub fn drawing(&self) -> String {
        format!("Pattern: {}", self.sentence())
    }
}
