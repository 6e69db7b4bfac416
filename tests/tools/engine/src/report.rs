//! What the engine found out about one file. It is plain data: whoever shows it makes the words.

use crate::compile::broken_part::{BrokenPart, FileState, WhyBroken};
use crate::compile::diagnostic::Diagnostic;
use crate::compile::unsure::Unsure;
use crate::source::Source;
use crate::source::outline::Outline;
use cases::FailedCall;
use cases::games::GameFailure;
use common::{PerStep, Step, Steps};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug)]
pub struct Report {
    pub file_state: FileState,
    /// Why the file is not sound. The first is the one to mend first.
    pub broken_parts: Vec<BrokenPart>,
    /// What the compiler said of the student's own code.
    pub warnings: Vec<Diagnostic>,
    pub verdicts: PerStep<Verdict>,
    /// The steps that are not right, but would serve in a real game. Found only if asked for.
    pub near_misses: Steps,
    /// Why the file can be given no score, if it cannot.
    pub unsure: Option<Unsure>,
    /// Whether a busy machine could have caused one of the verdicts.
    pub is_in_doubt: bool,
}

#[derive(Debug, Clone)]
pub enum Verdict {
    /// With the time that its calls took.
    Passed(Duration),
    /// It passes with stand-ins for these steps, which it calls.
    RightBut(Steps),
    Failed(Box<FailedStep>),
    /// With the index of its fault in the report.
    Broken(usize),
}

#[derive(Debug, Clone)]
pub struct FailedStep {
    pub failure: FailedCall,
    /// The steps that it called, and that had stand-ins when it failed.
    pub stand_ins: Steps,
    /// The steps that it calls and that call it back.
    pub circle: Steps,
    /// If the step passes its own tests, the game that it spoils.
    pub game: Option<GameFailure>,
}

/// A function or a constant of the student's that several failing steps use.
#[derive(Debug, PartialEq, Eq)]
pub struct SharedHelper {
    pub name: String,
    pub line: usize,
    pub callers: Steps,
}

impl Verdict {
    /// Whether it earns all its points.
    pub fn is_right(&self) -> bool {
        matches!(self, Verdict::Passed(_) | Verdict::RightBut(_))
    }

    pub fn failed_step(&self) -> Option<&FailedStep> {
        match self {
            Verdict::Failed(failed_step) => Some(failed_step),
            _ => None,
        }
    }
}

impl Report {
    /// The first step that is not right.
    pub fn current(&self) -> Option<Step> {
        self.not_right().first().copied()
    }

    pub fn not_right(&self) -> Steps {
        let steps = Step::ALL.into_iter();
        steps
            .filter(|&step| !self.verdicts[step].is_right())
            .collect()
    }

    pub fn is_finished(&self) -> bool {
        self.file_state == FileState::Intact && self.current().is_none()
    }

    pub fn shared_helpers(&self, source: &Source) -> Vec<SharedHelper> {
        let outline = &source.outline;
        let mut users: BTreeMap<(usize, &str), Steps> = BTreeMap::new();
        for step in Step::ALL
            .into_iter()
            .filter(|&step| self.may_be_a_helpers_fault(outline, step))
        {
            for helper in outline.helpers_of(step) {
                let (line, name) = (outline.line_of(helper), outline.name_of(helper));
                users
                    .entry((line, name.unwrap_or_default()))
                    .or_default()
                    .insert(step);
            }
        }
        users.retain(|_, callers| callers.len() > 1);
        let shared = users
            .into_iter()
            .map(|((line, name), callers)| SharedHelper {
                name: name.into(),
                line,
                callers,
            });
        shared.collect()
    }

    fn may_be_a_helpers_fault(&self, outline: &Outline, step: Step) -> bool {
        match &self.verdicts[step] {
            Verdict::Failed(failed_step) => {
                let todo = failed_step.failure.todo();
                !todo.is_some_and(|todo| outline.is_in_method(step, todo.line))
            }
            Verdict::Broken(index) => matches!(self.broken_parts[*index].why, WhyBroken::Needs(_)),
            _ => false,
        }
    }
}
