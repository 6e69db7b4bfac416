//! Lays out the feedback that a student receives. This module is given neither the instructor's
//! remarks nor any other student's row, so it cannot leak them.

use super::final_score::FinalScore;
use crate::intake::gradebook::Gradebook;
use engine::{Course, Score};
use tutor::prose::wrapped;

pub struct FeedbackText<'a> {
    /// Whom the feedback is addressed to: a student, `your team`, or the path of a single file.
    pub to: String,
    pub score: ScoreShown<'a>,
    /// The instructor's comments to the student, from the `reason` column of the adjustments.
    pub reasons: &'a [String],
    /// What the tests found in the student's file. If this is empty, that section is left out.
    pub test_feedback: &'a str,
}

pub enum ScoreShown<'a> {
    Final(&'a FinalScore),
    /// The feedback gives no score, because the instructor must look at the work first.
    NotYet,
    /// The feedback goes to a team whose members' scores may differ, so it tells them to look in
    /// the gradebook.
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
        if !self.test_feedback.is_empty() {
            text += match self.score {
                ScoreShown::Final(it) if it.is_set_by_hand => {
                    "\n\nWhat the tests found. Your instructor's score replaces these points:"
                }
                ScoreShown::Final(it) if it.breakdown.is_some() => "\n\nWhat the tests found:",
                _ => "",
            };
            text += &format!("\n\n{}", self.test_feedback);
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
    if let Some(terms) = &final_score.breakdown {
        text += &format!("\n{}", wrapped(&format!("That is {terms}.")));
    }
    text
}
