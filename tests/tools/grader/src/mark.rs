//! Marks one student's file, giving an `Assessment` for the instructor and `Feedback` for the
//! student. A student who has no file to grade gets both too, saying why.

mod feedback;
mod loss;
mod remarks;

pub use feedback::Feedback;
pub use loss::{Loss, LossReason};

use crate::intake::search::NoFile;
use crate::sandbox::Sandbox;
use common::{PerStep, Step, Steps};
use engine::{Course, FileState, Mark, Report, Score, Scratch, Source};
use std::io;
use tutor::{ExplainedPart, Explanation};

/// How the marking of one student's work ended. This is the `status` column of `grades.csv`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    Graded,
    CompileError,
    /// The student changed a method's header or the struct.
    InterfaceChanged,
    NoSubmission,
    /// A person must look: it is unclear which file to grade, or the kit is unsure of its score.
    Ambiguous,
    /// The grader or the machine failed, through no fault of the student's.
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

/// What the tests found in one student's file, before lateness and the instructor's adjustments.
#[derive(Debug, Clone, Default)]
pub struct Assessment {
    pub status: Status,
    /// The file's score, or `None` if the kit cannot tell and a person must give the score.
    pub score: Option<Score>,
    pub step_points: PerStep<Score>,
    /// The sum of the points that the steps earn, before any penalty for a file that does not
    /// compile or has a changed header or struct.
    pub points_before_penalty: Score,
    /// The steps that pass.
    pub right: Steps,
    /// Why the file lost points: its wrong steps, its unwritten steps, and any code that does not
    /// compile or has a changed header.
    pub losses: Vec<Loss>,
    /// The coach's advice on the first function or other item that does not compile or has a
    /// changed header, if the coach has any.
    pub advice: Option<String>,
    /// Remarks for the instructor. Any remark means that a person should look at the file.
    pub remarks: Vec<String>,
    /// Whether a busy machine could have caused this result, as with a time-out. The file is then
    /// marked again, alone.
    pub deserves_a_retry: bool,
}

/// Compiles and tests the text of one student's file. Grading a class, grading one file and
/// Gradescope all call this function, so they give the same mark.
pub fn assess(text: &str, sandbox: &Sandbox, course: &Course) -> (Assessment, Feedback) {
    let source = Source::new(Source::STARTER_PATH, text);
    let judged = engine::judge(&source, &sandbox.compiler, sandbox, course).and_then(|judgement| {
        let mut explanation = Explanation::new(&judgement, &Step::ALL.into())?;
        // Traces, which show line by line what a failing call did, only improve the feedback. An
        // error in making them, such as a full disk, is ignored so that the student still gets the
        // mark.
        let _ = explanation.add_traces(&judgement, &judgement.report.not_right());
        Ok((judgement.report, explanation))
    });
    match judged {
        Ok((report, explanation)) => (
            Assessment::new(&source, &report, &explanation, course),
            Feedback::new(&source, &report, &explanation, course),
        ),
        Err(error) => grader_error(&describe_error(&error)),
    }
}

/// Describes an error from the engine, the crate that compiles and tests a file. If the disk is
/// full, the message names the temporary folder, which is the only place where the engine writes.
pub fn describe_error(error: &io::Error) -> String {
    let folder = Scratch::parent();
    match error.kind() {
        io::ErrorKind::StorageFull => format!(
            "{}: {error}. Free some space, or set TMPDIR to another folder",
            folder.display()
        ),
        _ => error.to_string(),
    }
}

/// The assessment and feedback for a student who has no single file to grade.
pub fn without_a_file(reason: &NoFile) -> (Assessment, Feedback) {
    let (status, opening) = match reason {
        NoFile::Unreadable(cause) => return grader_error(cause),
        NoFile::Nothing(_) => (Status::NoSubmission, "No file to grade was found"),
        NoFile::Unclear(_) => (Status::Ambiguous, "It is not clear which file to grade"),
    };
    let (cause, wanted) = (reason.cause(), Source::STARTER_PATH);
    let words = format!("{opening}: {cause}.\nHand in one file, your {wanted}.");
    (Assessment::unjudged(status, cause), Feedback::only(&words))
}

/// The assessment and feedback for a file on which the grader itself failed. There is no score.
pub fn grader_error(cause: &str) -> (Assessment, Feedback) {
    let words = "The grader failed, so this is not a mark. Please tell your instructor.";
    let feedback = Feedback::only(&format!("{words}\n{cause}"));
    (Assessment::unjudged(Status::GraderError, cause), feedback)
}

impl Assessment {
    /// An assessment for which no tests ran. A missing submission scores 0, and any other status
    /// has no score.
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
        let is_right = |&step: &Step| report.verdicts[step].is_right();
        let first_broken_part = explanation.explained_parts.first();
        let advice = first_broken_part.and_then(ExplainedPart::advice_words);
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
            losses: loss::all_in(explanation, course),
            advice: advice.map(String::from),
            remarks: remarks::on_file(source, report, course),
            deserves_a_retry: report.is_in_doubt,
        }
    }

    /// The file's score. If a person must give the score, this is the points that the steps are
    /// known to earn.
    pub fn earned(&self) -> Score {
        self.score.unwrap_or(self.points_before_penalty)
    }

    /// Whether the student's file does not compile, or changes a method's signature or the struct.
    pub fn is_broken(&self) -> bool {
        matches!(self.status, Status::CompileError | Status::InterfaceChanged)
    }

    pub fn passes(&self, step: Step) -> bool {
        self.is_judged() && self.right.contains(&step)
    }

    /// Whether a file was found, tested and given a score.
    pub fn is_judged(&self) -> bool {
        self.score.is_some() && self.status != Status::NoSubmission
    }
}
