//! One student's mark and feedback, from the engine's report or from the reason there is none.

mod feedback;
mod notes;

pub use feedback::Feedback;

use crate::intake::NoFile;
use crate::sandbox::Sandbox;
use common::Steps;
use common::{PerStep, Step};
use engine::{Course, Report, Score, Source};
use suite::Failure;
use tutor::{Explanation, Mistake};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Graded,
    CompileError,
    InterfaceChanged,
    NoSubmission,
    Ambiguous,
    GraderError,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Graded => "graded",
            Status::CompileError => "compile_error",
            Status::InterfaceChanged => "interface_changed",
            Status::NoSubmission => "no_submission",
            Status::Ambiguous => "ambiguous",
            Status::GraderError => "grader_error",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub status: Status,
    /// Before lateness and adjustments. `None` where only a person can give it.
    pub score: Option<Score>,
    /// What each step earns.
    pub step_points: PerStep<Score>,
    /// What the steps are worth, even in a broken file.
    pub sound_points: Score,
    pub right: Steps,
    pub mistakes: Vec<Diagnosed>,
    /// For the instructor.
    pub notes: Vec<String>,
    pub needs_a_look: bool,
    /// Whether a busy machine could have caused this result.
    pub deserves_a_retry: bool,
}

#[derive(Debug, Clone)]
pub struct Diagnosed {
    pub step: Step,
    pub mistake: &'static Mistake,
    pub failure: Failure,
}

impl Mark {
    pub fn of(text: &str, sandbox: &Sandbox, course: &Course) -> (Mark, Feedback) {
        let source = Source::new(Source::AT_HOME, text);
        let judged =
            engine::judge(&source, &sandbox.compiler, sandbox, course).and_then(|judgement| {
                let explanation = Explanation::of(&judgement, &Step::ALL.into())?;
                Ok((judgement.report, explanation))
            });
        match judged {
            Ok((report, explanation)) => (
                Mark::judged(&source, &report, &explanation, course),
                Feedback::of(&source, &report, &explanation, course),
            ),
            Err(error) => Mark::fault(&error.to_string()),
        }
    }

    pub fn without_a_file(reason: &NoFile) -> (Mark, Feedback) {
        let (status, cause, opening) = match reason {
            NoFile::Fault(cause) => return Mark::fault(cause),
            NoFile::Nothing(cause) => (Status::NoSubmission, cause, "No file to grade was found"),
            NoFile::Unclear(cause) => (
                Status::Ambiguous,
                cause,
                "It is not clear which file to grade",
            ),
        };
        let words = format!(
            "{opening}: {cause}.\nHand in one file, your {}.",
            Source::AT_HOME
        );
        (Mark::unjudged(status, cause), Feedback::only(&words))
    }

    pub fn fault(cause: &str) -> (Mark, Feedback) {
        let words = format!(
            "The grader failed, so this is not a mark. Please tell your instructor.\n{cause}"
        );
        (
            Mark::unjudged(Status::GraderError, cause),
            Feedback::only(&words),
        )
    }

    fn unjudged(status: Status, note: &str) -> Mark {
        Mark {
            status,
            score: (status == Status::NoSubmission).then_some(Score::ZERO),
            step_points: PerStep::default(),
            sound_points: Score::ZERO,
            right: Steps::new(),
            mistakes: Vec::new(),
            notes: vec![note.split_whitespace().collect::<Vec<_>>().join(" ")],
            needs_a_look: true,
            deserves_a_retry: status == Status::GraderError,
        }
    }

    fn judged(
        source: &Source,
        report: &Report,
        explanation: &Explanation,
        course: &Course,
    ) -> Mark {
        let mark = engine::Mark::of(report, course);
        let status = match report.soundness {
            engine::Soundness::Sound => Status::Graded,
            engine::Soundness::CompileError => Status::CompileError,
            engine::Soundness::InterfaceChanged => Status::InterfaceChanged,
        };
        let diagnosed = explanation.steps.iter().filter_map(|(step, standing)| {
            let diagnosis = standing.diagnosis()?;
            let (mistake, failure) = (diagnosis.clues.mistake?, diagnosis.finding.failure.clone());
            Some(Diagnosed {
                step,
                mistake,
                failure,
            })
        });
        let notes = notes::on(source, report, course);
        Mark {
            status,
            score: mark.score,
            step_points: mark.earned,
            sound_points: mark.sound_points(),
            right: Step::ALL
                .into_iter()
                .filter(|&step| report.verdicts[step].is_right())
                .collect(),
            mistakes: diagnosed.collect(),
            needs_a_look: !notes.is_empty(),
            notes,
            deserves_a_retry: report.is_in_doubt,
        }
    }

    /// Whether a file was found that does not compile, or whose interface has changed.
    pub fn is_broken(&self) -> bool {
        matches!(self.status, Status::CompileError | Status::InterfaceChanged)
    }
}
