//! What the engine found out about one file. It is plain data: whoever shows it makes the words.

use crate::compile::diagnostic::Diagnostic;
use crate::compile::fault::{Cause, Fault, Soundness};
use crate::source::Source;
use common::{PerStep, Step, Steps};
use std::time::Duration;
use suite::Failure;
use suite::games::GameFailure;

#[derive(Debug)]
pub struct Report {
    pub soundness: Soundness,
    /// Why the file is not sound. The first is the one to mend first.
    pub faults: Vec<Fault>,
    /// What the compiler said of the student's own code.
    pub warnings: Vec<Diagnostic>,
    pub verdicts: PerStep<Verdict>,
    /// The steps that are not right, but would serve in a real game. Found only if asked for.
    pub near_misses: Steps,
    /// Whether a busy machine could have caused one of the verdicts.
    pub is_in_doubt: bool,
}

#[derive(Debug, Clone)]
pub enum Verdict {
    /// With the time that its calls took.
    Passed(Duration),
    /// It passes once these other steps, which are not right, have stand-ins.
    RightBut(Steps),
    Failed(Box<Finding>),
    /// With the index of its fault in the report.
    Broken(usize),
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub failure: Failure,
    /// Steps that are not right, and had stand-ins when it failed.
    pub stand_ins: Steps,
    /// The steps that it calls and that call it back.
    pub circle: Steps,
    /// If every step passes by itself, the game that this one spoils.
    pub game: Option<GameFailure>,
}

/// A function of the student's that several failing steps call.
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

    pub fn finding(&self) -> Option<&Finding> {
        match self {
            Verdict::Failed(finding) => Some(finding),
            _ => None,
        }
    }
}

impl Report {
    /// The first step that is not right.
    pub fn current(&self) -> Option<Step> {
        Step::ALL
            .into_iter()
            .find(|&step| !self.verdicts[step].is_right())
    }

    pub fn is_finished(&self) -> bool {
        self.soundness == Soundness::Sound && self.current().is_none()
    }

    pub fn shared_helpers(&self, source: &Source) -> Vec<SharedHelper> {
        let mut shared: Vec<SharedHelper> = Vec::new();
        for (step, verdict) in self.verdicts.iter() {
            let may_be_a_helpers_fault = match verdict {
                Verdict::Failed(finding) => !finding
                    .failure
                    .todo()
                    .is_some_and(|todo| source.outline.is_in_method(step, todo.line)),
                Verdict::Broken(index) => matches!(self.faults[*index].cause, Cause::Needs(_)),
                _ => false,
            };
            for helper in source
                .outline
                .helpers_of(step)
                .into_iter()
                .filter(|_| may_be_a_helpers_fault)
            {
                let name = source.outline.name_of(helper).unwrap_or_default();
                let line = source.outline.line_of(helper);
                match shared
                    .iter_mut()
                    .find(|known| (&*known.name, known.line) == (name, line))
                {
                    Some(known) => known.callers.extend([step]),
                    None => shared.push(SharedHelper {
                        name: name.into(),
                        line,
                        callers: Steps::from([step]),
                    }),
                }
            }
        }
        shared.retain(|helper| helper.callers.len() > 1);
        shared
    }
}
