//! A student's result: the mark, what the course and the instructor make of it, and the feedback.

use crate::intake::adjustments::Adjustment;
use crate::intake::title;
use crate::lms::label::ReturnAddress;
use crate::mark::{Feedback, Mark, Status};
use engine::{Course, Score};
use tutor::words::wrapped;

pub struct Row {
    pub name: String,
    pub id: String,
    /// What the student's feedback and source are named by.
    pub stem: String,
    /// `None` where neither the download nor an adjustment says.
    pub late: Option<bool>,
    /// Where the graded file came from. It is empty if none was graded.
    pub file: String,
    pub mark: Mark,
    pub adjustment: Adjustment,
    /// What lateness costs this row.
    pub late_penalty: Score,
    /// Their place on the roster.
    pub person: Option<usize>,
    pub is_in_download: bool,
    pub return_addresses: Vec<ReturnAddress>,
}

impl Row {
    pub fn title(&self) -> String {
        title(&self.name, &self.id)
    }

    /// The final score, wherever one is shown. `None` if a person must still give it.
    pub fn score(&self) -> Option<Score> {
        let Adjustment {
            added, deducted, ..
        } = self.adjustment;
        let start = self.adjustment.score.or(self.mark.score)?;
        Some(start + added - deducted - self.late_penalty)
    }

    /// How the mark became the score, if anything was done to it.
    pub fn working(&self) -> Option<String> {
        let mut terms = vec![match self.adjustment.score {
            Some(score) => format!("{score} as set by the instructor"),
            None => format!("{} from the tests", self.mark.score?),
        }];
        let changes = [
            ("less", self.late_penalty, "for being late"),
            ("plus", self.adjustment.added, "from the instructor"),
            ("less", self.adjustment.deducted, "from the instructor"),
        ];
        let changes = changes
            .into_iter()
            .filter(|(_, points, _)| *points > Score::ZERO);
        terms.extend(changes.map(|(sign, points, why)| format!("{sign} {points} {why}")));
        (terms.len() > 1 || self.adjustment.score.is_some()).then(|| terms.join(", "))
    }

    pub fn reason(&self) -> String {
        self.adjustment.reasons.join("\n")
    }

    /// Nothing was found to grade, and the instructor has given no mark either.
    pub fn is_absent(&self) -> bool {
        self.mark.status == Status::NoSubmission && !self.adjustment.gives_a_mark()
    }

    pub fn feedback(&self, feedback: &Feedback, course: &Course) -> String {
        let mut head = vec![format!(
            "{}: feedback for {}",
            course.heading(),
            self.title()
        )];
        head.push(match self.score() {
            Some(score) => format!("Score: {score} of {}", course.points().total()),
            None => "No score yet: your instructor needs to look at this.".into(),
        });
        head.extend(
            self.working()
                .map(|working| wrapped(&format!("That is {working}."))),
        );
        let mut parts = vec![head.join("\n")];
        if !self.adjustment.reasons.is_empty() {
            parts.push(format!("From your instructor:\n{}", self.reason()));
        }
        // Once a person has marked it, it no longer matters why no file was found.
        if self.adjustment.score.is_none() || !self.file.is_empty() {
            parts.extend(
                self.working()
                    .map(|_| "What the tests found, before that:".into()),
            );
            parts.push(feedback.whole.clone());
        }
        parts.join("\n\n") + "\n"
    }
}
