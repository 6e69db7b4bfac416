//! Writes the text that goes with a mark: each step's points, any penalty, and the feedback.

use super::Words;
use crate::explanation::StepStatus;
use crate::prose::wrapped;
use common::Step;
use engine::{Course, FileState, Mark, Part, RUST_VERSION, Score, Unsure};

const MOST_PARTS_OUTSIDE_THE_STEPS: usize = 5;

impl Words<'_> {
    /// A table of the nine steps, with the result and the points of each.
    pub fn sheet(&self, mark: &Mark, course: &Course) -> String {
        let row = |step: Step| {
            let result = match &self.explanation.steps[step] {
                StepStatus::Passed | StepStatus::SlowFromPrints(_) | StepStatus::RightBut(_) => {
                    "passed"
                }
                _ if self.report.near_misses.contains(&step) => "near miss",
                StepStatus::Broken(_) => "broken",
                StepStatus::Todo(_) => "to do",
                StepStatus::Wrong(_) | StepStatus::Waiting => "not passed",
            };
            let points = match course.points().for_step(step) {
                _ if course.given.contains(&step) => "given".into(),
                Score::ZERO => "optional".into(),
                most => format!("{:>3} of {most}", mark.earned[step]),
            };
            format!(
                "  {} {:11} {result:11} {points}",
                step.number(),
                step.name()
            )
        };
        Step::ALL.map(row).join("\n")
    }

    /// Says how many points a file loses for not compiling or for a changed header or field, or why
    /// the file cannot be scored. Returns `None` if none of those is so.
    pub fn penalty(&self, mark: &Mark) -> Option<String> {
        if let Some(unsure) = self.unsure() {
            return Some(unsure);
        }
        let file = match self.report.file_state {
            FileState::Intact => return None,
            FileState::CompileError => "does not compile",
            FileState::InterfaceChanged => "has a changed header or field",
        };
        let rule = match mark.penalty {
            Score::ZERO => "This file keeps them, though it".into(),
            penalty => format!("This file loses {penalty} of them, since it"),
        };
        Some(wrapped(&format!(
            "The steps that passed are worth {} points. {rule} {file}.",
            mark.points_before_penalty()
        )))
    }

    /// Says why a person must score this file. Returns `None` if the kit can score it.
    pub fn unsure(&self) -> Option<String> {
        let reason = why_unsure(self.report.unsure.as_ref()?);
        Some(wrapped(&format!(
            "This file cannot be given a score without a person: {reason}."
        )))
    }

    /// The feedback on one step: its result, and a sentence more if it is a near miss. Such a step
    /// fails a test but would serve in a real game, and so earns some of its points.
    pub fn step_feedback(&self, step: Step) -> String {
        let mut words = self.verdict(step);
        if self.report.near_misses.contains(&step) {
            words += "\nThis is a near miss: it would serve in a real game, so it earns part of its points.";
        }
        words
    }

    /// The passages of feedback that belong to no one step: compile errors or forbidden changes
    /// outside the nine steps' methods, and helpers that several failing steps use.
    pub fn overall_feedback(&self) -> Vec<String> {
        let parts = self.explanation.explained_parts.iter();
        let outside_the_steps =
            parts.filter(|part| !matches!(part.broken_part.part, Part::Method(_)));
        let first_few = outside_the_steps.take(MOST_PARTS_OUTSIDE_THE_STEPS);
        let passages = first_few.map(|part| self.broken_part(part));
        passages.chain(self.shared_helpers()).collect()
    }
}

/// The reason that the kit cannot score a file, for a student or an instructor. The text is a
/// clause, such as "the compiler ran out of time or memory", for the caller to put in a sentence.
pub fn why_unsure(unsure: &Unsure) -> String {
    match unsure {
        Unsure::CompilerGaveUp => "the compiler ran out of time or memory".into(),
        Unsure::NoProgram => "it cannot be built into a program with the tests".into(),
        Unsure::LaterRust => format!(
            "it uses something that Rust {RUST_VERSION} does not allow yet, so it may have been written with a later version"
        ),
        Unsure::Unreadable => {
            "its methods cannot be read, as when code is copied from a web page or a diff".into()
        }
        Unsure::UnclearBoundaries { line } => format!(
            "a slip near line {line} hides what belongs to what, and the mark depends on that"
        ),
        Unsure::Elsewhere(step) => format!(
            "{step} seems to be in a module, a macro, a trait or another file, where the tests do not look. It belongs in `impl`, as in the starter"
        ),
        Unsure::NoStandIn(step) => format!(
            "{step} does not pass and cannot be swapped for a working one everywhere, so it may have cost other steps too"
        ),
    }
}
