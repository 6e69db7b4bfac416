//! What a student is told, in a file or on Gradescope.

use common::PerStep;
use engine::{Course, Mark, Report, Source, Verdict};
use tutor::Explanation;
use tutor::prose::wrapped;
use tutor::words::{Colour, Words};

#[derive(Clone)]
pub struct Feedback {
    /// Paragraphs about the file as a whole.
    pub overall: Vec<String>,
    /// `None` if no file was judged.
    pub steps: Option<PerStep<String>>,
    /// Everything, for a file that is read from top to bottom.
    pub whole: String,
}

impl Feedback {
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
        let mut overall = Vec::from_iter(words.penalty(&mark));
        overall.extend(words.overall_feedback());
        let steps = PerStep::from_fn(|step| words.step_feedback(step));

        let mut parts = [vec![words.sheet(&mark, course)], overall.clone()].concat();
        for (step, verdict) in report.verdicts.iter() {
            // A fault of the whole file is every step's, and is said once.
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
