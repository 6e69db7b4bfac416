//! Lists why a file lost points, in a form that can be counted across a class.

use cases::FailedCall;
use common::Step;
use engine::{Course, Score};
use tutor::{Explanation, StepStatus};

/// One thing that cost a file points: a wrong step, an unwritten step, or code that does not
/// compile or has a changed header.
#[derive(Debug, Clone)]
pub struct Loss {
    pub reason: LossReason,
    /// The step that was lost, or `None` for a compile error or a changed header, which may cost
    /// several steps.
    pub step: Option<Step>,
    /// The call that showed the step to be wrong, or `None` for an unwritten step, a compile error
    /// or a changed header.
    pub failed_call: Option<FailedCall>,
}

/// Why points were lost. Students whose reasons are equal are counted together in the class report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossReason {
    /// The student made a logic mistake that the kit recognises. The text is the kit's advice on
    /// it, which is the same whichever step the mistake is in.
    KnownMistake(&'static str),
    /// A test call in this step gave a wrong result, and the kit does not recognise the mistake.
    /// The text is the rule of the puzzle that the call broke.
    Rule(Step, &'static str),
    /// This step still reaches a `todo!()`.
    Unwritten(Step),
    /// A part of the file does not compile or has a changed header. The text describes that kind of
    /// error, and is `None` if the kit has no advice for it.
    Broken(Option<&'static str>),
}

impl LossReason {
    /// The heading under which the web pages list this reason.
    pub fn heading(self) -> &'static str {
        match self {
            LossReason::KnownMistake(_) | LossReason::Rule(..) => "Wrong answers",
            LossReason::Unwritten(_) => "Not written yet",
            LossReason::Broken(_) => "Broken files",
        }
    }

    /// The reason as a sentence. It quotes nothing that a student wrote, so the class may see it.
    pub fn sentence(self) -> String {
        match self {
            LossReason::KnownMistake(advice) | LossReason::Broken(Some(advice)) => advice.into(),
            LossReason::Rule(_, rule) => format!("This rule was broken: {rule}"),
            LossReason::Unwritten(step) => format!("{step} still reaches a `todo!()`."),
            LossReason::Broken(None) => {
                "Another compile error, which Rust's own message explains.".into()
            }
        }
    }
}

/// Lists everything that cost one file points. An unwritten step that is worth no points is
/// optional, and so is not a loss.
pub fn all_in(explanation: &Explanation, course: &Course) -> Vec<Loss> {
    let mut losses = Vec::new();
    let mut add = |reason, step, failed_call| {
        losses.push(Loss {
            reason,
            step,
            failed_call,
        });
    };
    for (step, status) in explanation.steps.iter() {
        let is_required = course.points().for_step(step) > Score::ZERO;
        if let Some(explained) = status.explained_failure() {
            let failed_call = explained.failed_step.failure.clone();
            let reason = match explained.clues.mistake {
                Some(mistake) => LossReason::KnownMistake(mistake.advice),
                None => LossReason::Rule(step, failed_call.rule),
            };
            add(reason, Some(step), Some(failed_call));
        } else if is_required && matches!(status, StepStatus::Todo(_)) {
            add(LossReason::Unwritten(step), Some(step), None);
        }
    }
    for part in &explanation.explained_parts {
        let topic = part.advice.as_ref().map(|advice| advice.topic.about);
        add(LossReason::Broken(topic), None, None);
    }
    losses
}
