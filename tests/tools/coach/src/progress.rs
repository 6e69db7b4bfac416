//! One check of the file, and what a student asked to see of it.

use crate::session::Session;
use crate::{restore, warnings};
use common::{Step, Steps};
use engine::{Report, Source};
use std::io;
use tutor::Explanation;
use tutor::words::{Colour, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// The first thing that needs work.
    Next,
    Step(Step),
    Mark,
}

pub struct Progress {
    pub source: Source,
    pub report: Report,
    pub explanation: Explanation,
    pub warnings: Vec<String>,
    /// What `restore` would put back, if it would work.
    pub restore_offer: Option<String>,
}

impl View {
    /// The step that its screen explains, unless that is about a fault or the mark.
    pub fn explained(self, report: &Report) -> Option<Step> {
        match self {
            View::Next => report.current().filter(|_| report.broken_parts.is_empty()),
            View::Step(step) => Some(step),
            View::Mark => None,
        }
    }

    /// The steps that it tells of. The rest wait, so that a student meets one thing at a time.
    fn steps(self, report: &Report) -> Steps {
        let is_shown = |&step: &Step| {
            report.current().is_none_or(|current| step <= current)
                || self == View::Step(step)
                || self == View::Mark
        };
        Step::ALL.into_iter().filter(is_shown).collect()
    }
}

impl Progress {
    pub fn check(session: &Session, bytes: &[u8], view: View) -> io::Result<Progress> {
        let source = session.source(bytes);
        let mut warnings = warnings::about_the_file(bytes, &source);
        warnings.extend(warnings::about_rust(&session.top));
        let (report, explanation) = session.judging(&source, |judgement| {
            let report = &judgement.report;
            let mut explanation = Explanation::new(&judgement, &view.steps(report))?;
            explanation.add_traces(&judgement, &Steps::from_iter(view.explained(report)))?;
            warnings.extend(warnings::about_cargo(session, &source, report)?);
            Ok((judgement.report, explanation))
        })?;
        let restore_offer = match view {
            View::Mark => None,
            _ => restore::offer(session, bytes, &source, &report)?,
        };
        Ok(Progress {
            source,
            report,
            explanation,
            warnings,
            restore_offer,
        })
    }

    pub fn words(&self, colour: Colour) -> Words<'_> {
        Words {
            source: &self.source,
            report: &self.report,
            explanation: &self.explanation,
            colour,
        }
    }

    /// Whether all that the view is about is done.
    pub fn passes(&self, view: View) -> bool {
        match view {
            View::Step(step) => {
                self.report.broken_parts.is_empty() && self.report.verdicts[step].is_right()
            }
            View::Next | View::Mark => self.report.is_finished(),
        }
    }
}
