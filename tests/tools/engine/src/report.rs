//! What the engine found out about one student's file, as plain data. Other crates turn this data
//! into words.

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
    /// The methods and other items that do not compile or differ from what the starter requires, in
    /// the order in which the student should mend them.
    pub broken_parts: Vec<BrokenPart>,
    /// The compiler's warnings, with their positions in the student's file.
    pub warnings: Vec<Diagnostic>,
    pub verdicts: PerStep<Verdict>,
    /// The steps that fail a test but would work in a real game, such as one with no bounds check.
    /// This is filled in only if the course sets `near_miss_percent`.
    pub near_misses: Steps,
    /// The reason that the kit cannot give this file a score, or `None` if it can.
    pub unsure: Option<Unsure>,
    /// Whether a busy machine could have caused a failure in this report, such as a timeout. The
    /// grader then marks the file again with nothing else running.
    pub is_in_doubt: bool,
}

/// The result of judging one step.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// The step passes. The duration is how long its calls took.
    Passed(Duration),
    /// The step earns its points, but it passed with stand-ins, the kit's own right methods, in
    /// place of these steps, which it calls.
    RightBut(Steps),
    Failed(Box<FailedStep>),
    /// The step could not be run. The number is the index in `Report::broken_parts` of the reason,
    /// such as a compile error.
    Broken(usize),
}

/// The call on which a step failed, and the circumstances of that failure.
#[derive(Debug, Clone)]
pub struct FailedStep {
    pub failure: FailedCall,
    /// The other steps that the failing step called, and for which the kit's own right methods
    /// (stand-ins) ran in place of the student's.
    pub stand_ins: Steps,
    /// The other steps in a circle of calls with this one, where none does the work, as when `new`
    /// calls `reset` and `reset` calls `new`. The set is empty if the step is in no such circle.
    pub circle: Steps,
    /// The whole game that went wrong because of this step, if the step passed its own tests.
    pub game: Option<GameFailure>,
}

/// A student's own function or constant that several failing steps use. One mistake in it may have
/// cost all those steps.
#[derive(Debug, PartialEq, Eq)]
pub struct SharedHelper {
    pub name: String,
    pub line: usize,
    pub callers: Steps,
}

impl Verdict {
    /// Whether the step earns all its points.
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
    /// The step that the student should work on next: the first that is not right, if there is one.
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

    /// The student's helper functions and constants that two or more failing steps use.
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

    /// Whether a helper could be the reason that `step` is not right. A helper cannot be the reason
    /// if the step stopped at a `todo!()` in its own method, or if that method has a compile error
    /// or a changed header of its own.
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
