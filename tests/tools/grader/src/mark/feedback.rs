//! Puts what the tests found into words for the student, for a feedback file or for Gradescope.

use common::PerStep;
use engine::{Course, Mark, Report, Source, Verdict};
use tutor::Explanation;
use tutor::prose::wrapped;
use tutor::words::{Colour, Words};

#[derive(Clone)]
pub struct Feedback {
    /// The paragraphs of feedback that are about the whole file, and not about one step.
    pub overall: Vec<String>,
    /// The feedback on each step, or `None` if no file was tested.
    pub steps: Option<PerStep<String>>,
    /// All the feedback as one text: the table of points, the overall paragraphs, and then each
    /// step that did not simply pass.
    pub whole: String,
}

impl Feedback {
    /// Feedback that is just one message, for a student whose file was not tested.
    pub fn only(words: &str) -> Feedback {
        let whole = wrapped(words);
        Feedback {
            overall: vec![whole.clone()],
            steps: None,
            whole,
        }
    }

    pub fn new(
        source: &Source,
        report: &Report,
        explanation: &Explanation,
        course: &Course,
    ) -> Feedback {
        let words = Words {
            source,
            report,
            explanation,
            colour: Colour::Off,
        };
        let mark = Mark::new(report, course);
        let mut overall: Vec<String> = words.penalty(&mark).into_iter().collect();
        overall.extend(words.overall_feedback());
        let steps = PerStep::from_fn(|step| words.step_feedback(step));

        let mut parts = [vec![words.sheet(&mark, course)], overall.clone()].concat();
        for (step, verdict) in report.verdicts.iter() {
            // An error that breaks the whole file gives every step the same text, which is shown
            // once.
            if !matches!(verdict, Verdict::Passed(_)) && !parts.contains(&steps[step]) {
                parts.push(steps[step].clone());
            }
        }
        if report.is_finished() {
            parts.push("All nine steps pass. Well done!".into());
        }
        Feedback {
            overall,
            steps: Some(steps),
            whole: parts.join("\n\n"),
        }
    }
}
