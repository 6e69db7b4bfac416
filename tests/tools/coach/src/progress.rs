//! Checks the student's file once, and gathers all that a screen needs to show the result.

use crate::session::Session;
use crate::{restore, warnings};
use common::{Step, Steps};
use engine::{Report, Source};
use std::io;
use tutor::Explanation;
use tutor::words::{Colour, Words};

/// What the student asked the coach to show once it has checked their file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// Plain `cargo coach` shows the first error, or else the first step that does not pass.
    Next,
    /// `cargo coach STEP` shows that step, even if an earlier one does not pass.
    Step(Step),
    /// `cargo coach mark` shows all nine steps with their points.
    Mark,
}

/// The result of checking the student's file once, with its explanation.
pub struct Progress {
    pub source: Source,
    pub report: Report,
    pub explanation: Explanation,
    /// The coach's own warnings, such as that the file is not UTF-8. `report` has the compiler's.
    pub warnings: Vec<String>,
    /// A sentence that suggests `cargo coach restore`, or `None` if that command would not help.
    pub restore_offer: Option<String>,
}

impl View {
    /// The step that this view explains in detail. `None` if the view shows something else: the
    /// mark, an error such as code that does not compile, or the news that all steps pass.
    pub fn explained(self, report: &Report) -> Option<Step> {
        match self {
            View::Next => report.current().filter(|_| report.broken_parts.is_empty()),
            View::Step(step) => Some(step),
            View::Mark => None,
        }
    }

    /// The steps whose results this view shows. Steps after the first that does not pass are left
    /// out unless they were asked for, so that a student meets one problem at a time.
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
    /// Judges the file that holds `bytes`, and explains the steps that `view` shows.
    pub fn check(session: &Session, bytes: &[u8], view: View) -> io::Result<Progress> {
        let source = session.source(bytes);
        let mut warnings = warnings::about_the_file(bytes, &source);
        warnings.extend(warnings::about_rust(&session.root));
        let (report, explanation) = session.judging(&source, |judgement| {
            let report = &judgement.report;
            let mut explanation = Explanation::new(&judgement, &view.steps(report))?;
            let to_trace: Steps = view.explained(report).into_iter().collect();
            explanation.add_traces(&judgement, &to_trace)?;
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

    /// A value whose methods put this check's result into sentences for the student, such as why a
    /// step fails.
    pub fn words(&self, colour: Colour) -> Words<'_> {
        Words {
            source: &self.source,
            report: &self.report,
            explanation: &self.explanation,
            colour,
        }
    }

    /// Whether the coach should exit with success: the file compiles with its headers and struct
    /// unchanged, and the step that was asked about passes. If no step was named, all nine must
    /// pass.
    pub fn passes(&self, view: View) -> bool {
        match view {
            View::Step(step) => {
                self.report.broken_parts.is_empty() && self.report.verdicts[step].is_right()
            }
            View::Next | View::Mark => self.report.is_finished(),
        }
    }
}
