//! One student's mark, from the coach's engine.

use crate::intake::NoFile;
use crate::sandbox::Sandbox;
use common::Step;
use common::text::excerpt;
use engine::{Points, Score};
use engine::{Rejection, Source, Verdict, wording};
use suite::{Outcome, Stop};

/// Feedback speaks of the file where the student has it.
const AT_HOME: &str = "starter/src/lib.rs";
const ROWS_OF_FEEDBACK: usize = 60;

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

    /// False where only a person can give the mark.
    pub fn has_score(self) -> bool {
        matches!(
            self,
            Status::Graded | Status::CompileError | Status::NoSubmission
        )
    }
}

#[derive(Debug, Clone)]
pub struct Mark {
    pub status: Status,
    pub passed: [bool; 9],
    pub mistakes: Vec<(Step, &'static str)>,
    /// For the instructor.
    pub notes: Vec<String>,
    pub needs_a_look: bool,
    /// Whether a busy machine could have caused this result.
    pub deserves_a_retry: bool,
}

/// What the student is told.
#[derive(Default)]
pub struct Words {
    pub overall: String,
    pub steps: [String; 9],
}

impl Mark {
    pub fn of(text: &str, sandbox: &Sandbox) -> (Mark, Words) {
        Mark::judged(text, sandbox).unwrap_or_else(|error| Mark::fault(&error.to_string()))
    }

    pub fn without_a_file(reason: &NoFile) -> (Mark, Words) {
        let (status, cause, opening) = match reason {
            NoFile::Fault(cause) => return Mark::fault(cause),
            NoFile::Nothing(cause) => (Status::NoSubmission, cause, "No file to grade was found"),
            NoFile::Unclear(cause) => (
                Status::Ambiguous,
                cause,
                "It is not clear which file to grade",
            ),
        };
        let words = format!("{opening}: {cause}.\nHand in one file, your {AT_HOME}.");
        Mark::unjudged(status, cause, wording::wrapped(&words))
    }

    pub fn fault(cause: &str) -> (Mark, Words) {
        let words = format!(
            "The grader failed, so this is not a mark. Please tell your instructor.\n{cause}"
        );
        let (mark, words) = Mark::unjudged(Status::GraderError, cause, words);
        (
            Mark {
                deserves_a_retry: true,
                ..mark
            },
            words,
        )
    }

    fn unjudged(status: Status, note: &str, overall: String) -> (Mark, Words) {
        let mark = Mark {
            status,
            passed: [false; 9],
            mistakes: Vec::new(),
            notes: vec![note.split_whitespace().collect::<Vec<_>>().join(" ")],
            needs_a_look: true,
            deserves_a_retry: false,
        };
        (
            mark,
            Words {
                overall,
                ..Words::default()
            },
        )
    }

    fn judged(text: &str, sandbox: &Sandbox) -> std::io::Result<(Mark, Words)> {
        let source = Source::new(AT_HOME, text.into());
        let program = match sandbox.compiler.build(&source, sandbox)? {
            Ok(program) => program,
            Err(rejection) => return Ok(Mark::rejected(&source, &rejection)),
        };
        let verdicts = engine::judge_all(&program)?;
        let mut mark = Mark {
            status: Status::Graded,
            passed: verdicts.each_ref().map(Verdict::passed),
            mistakes: Vec::new(),
            notes: Vec::new(),
            needs_a_look: false,
            deserves_a_retry: false,
        };
        let mut words = Words::default();
        for (step, verdict) in Step::ALL.into_iter().zip(&verdicts) {
            words.steps[step as usize] =
                wording::verdict(&source, step, verdict, "cargo coach try", ROWS_OF_FEEDBACK);
            mark.take_note_of(step, verdict);
        }
        Ok((mark, words))
    }

    fn take_note_of(&mut self, step: Step, verdict: &Verdict) {
        let causes = match verdict {
            Verdict::Failed(finding) => {
                self.mistakes.extend(
                    finding
                        .diagnosis
                        .mistake
                        .map(|mistake| (step, mistake.name)),
                );
                self.deserves_a_retry |= matches!(
                    finding.failure.outcome,
                    Outcome::Stopped(Stop::Stuck | Stop::TooSlow | Stop::Flood | Stop::Aborted)
                );
                finding.suspects.clone()
            }
            Verdict::Todo { stub, .. } => Vec::from_iter(stub.filter(|stub| *stub != step)),
            _ => return,
        };
        if !causes.is_empty() {
            let names: Vec<&str> = causes.iter().map(|cause| cause.name()).collect();
            self.notes.push(format!(
                "{} may only follow from {}, which it calls",
                step.name(),
                names.join(" and ")
            ));
            self.needs_a_look = true;
        }
    }

    fn rejected(source: &Source, rejection: &Rejection) -> (Mark, Words) {
        let (status, note) = match rejection {
            Rejection::CompileError(errors) => (
                Status::CompileError,
                errors[0].lines().next().unwrap_or_default(),
            ),
            Rejection::CompilerGaveUp => (
                Status::CompileError,
                "the compiler ran out of time or memory",
            ),
            Rejection::InterfaceChanged(changes) => (Status::InterfaceChanged, changes[0].as_str()),
        };
        let overall = wording::rejection(source, rejection, ROWS_OF_FEEDBACK);
        let note = note.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mark, words) = Mark::unjudged(status, &excerpt(&note, 250), overall);
        let deserves_a_retry = matches!(rejection, Rejection::CompilerGaveUp);
        (
            Mark {
                deserves_a_retry,
                ..mark
            },
            words,
        )
    }

    pub fn earned(&self, step: Step, points: Points) -> Score {
        if self.passed[step as usize] {
            points.of(step)
        } else {
            Score::default()
        }
    }

    pub fn score(&self, points: Points) -> Score {
        Step::ALL
            .into_iter()
            .map(|step| self.earned(step, points))
            .sum()
    }
}
