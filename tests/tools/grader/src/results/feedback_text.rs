//! The text of feedback. It is made from one student's own mark, and sees no note and no other row.

use super::final_score::FinalScore;
use crate::intake::gradebook::Gradebook;
use engine::{Course, Score};
use tutor::prose::wrapped;

pub struct FeedbackText<'a> {
    pub to: String,
    pub score: ScoreShown<'a>,
    pub reasons: &'a [String],
    /// What the tests found, if they have anything to say.
    pub failed_steps: &'a str,
}

pub enum ScoreShown<'a> {
    Final(&'a FinalScore),
    NotYet,
    /// The readers' scores may differ.
    InTheGradebook,
}

impl FeedbackText<'_> {
    pub fn text(&self, course: &Course, gradebook: Option<&Gradebook>) -> String {
        let mut text = format!("{}: feedback for {}\n", course.heading(), self.to);
        text += &match self.score {
            ScoreShown::Final(final_score) => score_lines(final_score, course, gradebook),
            ScoreShown::NotYet => "No score yet: your instructor needs to look at this.".into(),
            ScoreShown::InTheGradebook => {
                "This is about the file that you share. Your own score is in the gradebook.".into()
            }
        };
        if course.hand_points > Score::ZERO {
            let (tests, hand) = (course.points().total(), course.hand_points);
            text += &format!("\nThe tests give up to {tests}, and your instructor up to {hand}.");
        }
        if !self.reasons.is_empty() {
            text += &format!("\n\nFrom your instructor:\n{}", self.reasons.join("\n"));
        }
        if !self.failed_steps.is_empty() {
            text += match self.score {
                ScoreShown::Final(it) if it.is_set_by_hand => {
                    "\n\nWhat the tests found. Your instructor's score replaces these points:"
                }
                ScoreShown::Final(it) if it.working.is_some() => "\n\nWhat the tests found:",
                _ => "",
            };
            text += &format!("\n\n{}", self.failed_steps);
        }
        text + "\n"
    }
}

fn score_lines(final_score: &FinalScore, course: &Course, gradebook: Option<&Gradebook>) -> String {
    let (score, total) = (final_score.score, course.max_score());
    let mut text = format!("Score: {score} of {total}");
    if let Some(gradebook) = gradebook {
        let (mark, most) = (gradebook.mark_for(score), gradebook.maximum());
        if (mark, most) != (score, total) {
            text += &format!(", which is {mark} of {most} on {}", gradebook.lms.name);
        }
    }
    if let Some(terms) = &final_score.working {
        text += &format!("\n{}", wrapped(&format!("That is {terms}.")));
    }
    text
}
