//! Words for a mark.

use super::{Words, wrapped};
use crate::explanation::Standing;
use common::Step;
use engine::{Course, Mark, Score};
use engine::{Part, Soundness};

impl Words<'_> {
    /// The nine steps, each with what it earns.
    pub fn sheet(&self, mark: &Mark, course: &Course) -> String {
        let row = |step: Step| {
            let result = match &self.explanation.steps[step] {
                Standing::Passed | Standing::Chatty(_) => "passed",
                Standing::RightBut(_) => "right",
                _ if self.report.near_misses.contains(&step) => "near miss",
                Standing::Broken(_) => "broken",
                Standing::Todo(_) => "to do",
                Standing::Wrong(_) | Standing::Waiting => "not passed",
            };
            let points = match course.points().of(step) {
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

    /// Why the score is not the sum of the steps, if the file is broken.
    pub fn penalty(&self, mark: &Mark) -> Option<String> {
        let file = match self.report.soundness {
            Soundness::Sound => return None,
            Soundness::CompileError => "does not compile",
            Soundness::InterfaceChanged => "has a changed header or field",
        };
        let rule = match mark.penalty {
            Score::ZERO => "This file keeps them, though it".into(),
            penalty => format!("This file loses {penalty} of them, since it"),
        };
        Some(wrapped(&format!(
            "The sound steps are worth {} points. {rule} {file}.",
            mark.sound_points()
        )))
    }

    /// What a step's part of the feedback says.
    pub fn step_feedback(&self, step: Step, rows: usize) -> String {
        let mut words = self.verdict(step, rows);
        if self.report.near_misses.contains(&step) {
            words += "\nThis is a near miss: it would serve in a real game, so it earns part of its points.";
        }
        words
    }

    /// What the feedback says of the file as a whole.
    pub fn overall_feedback(&self, rows: usize) -> Vec<String> {
        let faults = self.explanation.problems.iter();
        let outside_the_steps =
            faults.filter(|problem| !matches!(problem.fault.part, Part::Method(_)));
        let mut parts: Vec<String> = outside_the_steps
            .take(5)
            .map(|fault| self.fault(fault, rows))
            .collect();
        parts.extend(self.shared_helpers());
        parts
    }
}
