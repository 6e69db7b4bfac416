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
    pub findings: &'a str,
}

pub enum ScoreShown<'a> {
    Final(&'a FinalScore),
    NotYet,
    /// The readers' scores may differ.
    InTheGradebook,
}

impl FeedbackText<'_> {
    pub fn text(&self, course: &Course, gradebook: Option<&Gradebook>) -> String {
        let (mut head, mut heading) = (Vec::new(), None);
        head.push(format!("{}: feedback for {}", course.heading(), self.to));
        match self.score {
            ScoreShown::Final(FinalScore {
                score,
                working,
                is_set_by_hand,
                ..
            }) => {
                head.push(score_line(*score, course, gradebook));
                head.extend(
                    working
                        .iter()
                        .map(|terms| wrapped(&format!("That is {terms}."))),
                );
                heading = working.as_ref().map(|_| match is_set_by_hand {
                    true => "What the tests found. Your instructor's score replaces these points:",
                    false => "What the tests found:",
                });
            }
            ScoreShown::NotYet => {
                head.push("No score yet: your instructor needs to look at this.".into())
            }
            ScoreShown::InTheGradebook => head.push(
                "This is about the file that you share. Your own score is in the gradebook.".into(),
            ),
        }
        if course.hand_points > Score::ZERO {
            let (tests, hand) = (course.points().total(), course.hand_points);
            head.push(format!(
                "The tests give up to {tests}, and your instructor up to {hand}."
            ));
        }
        let mut parts = vec![head.join("\n")];
        if !self.reasons.is_empty() {
            parts.push(format!(
                "From your instructor:\n{}",
                self.reasons.join("\n")
            ));
        }
        if !self.findings.is_empty() {
            parts.extend(heading.map(String::from));
            parts.push(self.findings.into());
        }
        parts.join("\n\n") + "\n"
    }
}

fn score_line(score: Score, course: &Course, gradebook: Option<&Gradebook>) -> String {
    let total = course.max_score();
    let on_the_site = gradebook.and_then(|gradebook| {
        let (mark, most) = (gradebook.mark_for(score), gradebook.maximum());
        let site = gradebook.lms.name;
        ((mark, most) != (score, total)).then(|| format!(", which is {mark} of {most} on {site}"))
    });
    format!(
        "Score: {score} of {total}{}",
        on_the_site.unwrap_or_default()
    )
}
