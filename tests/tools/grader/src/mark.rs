//! What one file earns and what its student is told, or the reason why there is no file.

mod feedback;
mod remarks;

pub use feedback::Feedback;

use crate::intake::search::NoFile;
use crate::sandbox::Sandbox;
use cases::FailedCall;
use common::{PerStep, Step, Steps};
use engine::{Course, FileState, Mark, Report, Score, Scratch, Source};
use std::io;
use tutor::{ExplainedPart, Explanation, KnownMistake, Standing};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    Graded,
    CompileError,
    InterfaceChanged,
    NoSubmission,
    Ambiguous,
    #[default]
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

#[derive(Debug, Clone, Default)]
pub struct Assessment {
    pub status: Status,
    /// Before lateness and adjustments. `None` where only a person can give it.
    pub score: Option<Score>,
    pub step_points: PerStep<Score>,
    /// What the steps are worth, even in a broken file.
    pub points_before_penalty: Score,
    pub right: Steps,
    pub wrong: Vec<Diagnosed>,
    pub unwritten: Steps,
    /// For each fault of a broken file, what the coach's advice is about, if it has any.
    pub topics: Vec<Option<&'static str>>,
    /// The coach's words on the first of those faults.
    pub advice: Option<String>,
    /// For the instructor. Any note means that a person should look.
    pub remarks: Vec<String>,
    /// Whether a busy machine could have caused this result.
    pub deserves_a_retry: bool,
}

#[derive(Debug, Clone)]
pub struct Diagnosed {
    pub step: Step,
    pub mistake: Option<&'static KnownMistake>,
    pub failure: FailedCall,
}

/// Marks one file's text, for a class, for `cargo grade FILE` and for Gradescope alike.
pub fn assess(text: &str, sandbox: &Sandbox, course: &Course) -> (Assessment, Feedback) {
    let source = Source::new(Source::AT_HOME, text);
    let judged = engine::judge(&source, &sandbox.compiler, sandbox, course).and_then(|judgement| {
        let mut explanation = Explanation::new(&judgement, &Step::ALL.into())?;
        // The mark is known, so a trace that runs out of time or space must not cost it.
        let _ = explanation.add_traces(&judgement, &judgement.report.not_right());
        Ok((judgement.report, explanation))
    });
    match judged {
        Ok((report, explanation)) => (
            Assessment::new(&source, &report, &explanation, course),
            Feedback::new(&source, &report, &explanation, course),
        ),
        Err(error) => grader_error(&in_words(&error)),
    }
}

/// The engine writes only to temporary folders, which its errors do not name.
pub fn in_words(error: &io::Error) -> String {
    let folder = Scratch::parent();
    match error.kind() {
        io::ErrorKind::StorageFull => format!(
            "{}: {error}. Free some space, or set TMPDIR to another folder",
            folder.display()
        ),
        _ => error.to_string(),
    }
}

pub fn without_a_file(reason: &NoFile) -> (Assessment, Feedback) {
    let (status, opening) = match reason {
        NoFile::Unreadable(cause) => return grader_error(cause),
        NoFile::Nothing(_) => (Status::NoSubmission, "No file to grade was found"),
        NoFile::Unclear(_) => (Status::Ambiguous, "It is not clear which file to grade"),
    };
    let (cause, wanted) = (reason.cause(), Source::AT_HOME);
    let words = format!("{opening}: {cause}.\nHand in one file, your {wanted}.");
    (Assessment::unjudged(status, cause), Feedback::only(&words))
}

pub fn grader_error(cause: &str) -> (Assessment, Feedback) {
    let words = "The grader failed, so this is not a mark. Please tell your instructor.";
    let feedback = Feedback::only(&format!("{words}\n{cause}"));
    (Assessment::unjudged(Status::GraderError, cause), feedback)
}

impl Assessment {
    fn unjudged(status: Status, remark: &str) -> Assessment {
        Assessment {
            status,
            score: (status == Status::NoSubmission).then_some(Score::ZERO),
            remarks: vec![remark.split_whitespace().collect::<Vec<_>>().join(" ")],
            deserves_a_retry: status == Status::GraderError,
            ..Assessment::default()
        }
    }

    fn new(source: &Source, report: &Report, explanation: &Explanation, course: &Course) -> Self {
        let mark = Mark::new(report, course);
        let diagnosed = explanation.steps.iter().filter_map(|(step, standing)| {
            let explained_failure = standing.explained_failure()?;
            Some(Diagnosed {
                step,
                mistake: explained_failure.clues.mistake,
                failure: explained_failure.failed_step.failure.clone(),
            })
        });
        let is_right = |&step: &Step| report.verdicts[step].is_right();
        let is_unwritten = |&step: &Step| matches!(explanation.steps[step], Standing::Todo(_));
        let problems = &explanation.explained_parts;
        let topic = |problem: &ExplainedPart| Some(problem.advice.as_ref()?.topic.about);
        let advice = problems.first().and_then(ExplainedPart::advice_words);
        Assessment {
            status: match report.file_state {
                FileState::Intact if mark.score.is_none() => Status::Ambiguous,
                FileState::Intact => Status::Graded,
                FileState::CompileError => Status::CompileError,
                FileState::InterfaceChanged => Status::InterfaceChanged,
            },
            score: mark.score,
            step_points: mark.earned,
            points_before_penalty: mark.points_before_penalty(),
            right: Step::ALL.into_iter().filter(is_right).collect(),
            wrong: diagnosed.collect(),
            unwritten: Step::ALL.into_iter().filter(is_unwritten).collect(),
            topics: problems.iter().map(topic).collect(),
            advice: advice.map(String::from),
            remarks: remarks::on(source, report, course),
            deserves_a_retry: report.is_in_doubt,
        }
    }

    /// The score, or where only a person can give that, what the steps are known to earn.
    pub fn earned(&self) -> Score {
        self.score.unwrap_or(self.points_before_penalty)
    }

    /// Whether a file was found that does not compile, or whose interface has changed.
    pub fn is_broken(&self) -> bool {
        matches!(self.status, Status::CompileError | Status::InterfaceChanged)
    }

    pub fn passes(&self, step: Step) -> bool {
        self.is_judged() && self.right.contains(&step)
    }

    /// Whether each step has a verdict.
    pub fn is_judged(&self) -> bool {
        self.score.is_some() && self.status != Status::NoSubmission
    }
}
