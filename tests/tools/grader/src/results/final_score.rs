//! Works out a student's final score from what the tests gave, the course's late penalties and the
//! instructor's adjustments.

use super::gate::WhyNotReady;
use crate::intake::adjustments::adjustment::Adjustment;
use crate::lateness::Lateness;
use crate::mark::Assessment;
use engine::{Course, Score};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FinalScore {
    pub score: Score,
    /// How the score was worked out, such as `95 from the tests, less 10 for being late`. It is
    /// `None` if the score is simply what the tests gave.
    pub breakdown: Option<String>,
    lost_for_lateness: Score,
    /// Whether a `score` in the instructor's adjustments replaced what the tests gave.
    pub is_set_by_hand: bool,
}

impl FinalScore {
    pub fn pays_for_lateness(&self) -> bool {
        self.lost_for_lateness > Score::ZERO
    }

    /// Works out the final score, or says why it cannot be known yet. A score never goes below 0,
    /// so a penalty of 10 on a mark of 5 is reported as `less 5`.
    pub fn new(
        assessment: &Assessment,
        lateness: Lateness,
        adjustment: &Adjustment,
        course: &Course,
    ) -> Result<FinalScore, WhyNotReady> {
        // A student with nothing to grade scores 0, but an `add` is not applied to that 0.
        // Otherwise 5 style points would become the whole mark of someone whose file is missing.
        let adds_to_nothing = !assessment.is_judged() && adjustment.changes_points();
        let earned = assessment.score.filter(|_| !adds_to_nothing);
        let mark = adjustment.score.or(earned).ok_or(WhyNotReady::NoScore)?;
        let tested = assessment.points_before_penalty;
        let (opening, for_a_broken_file) = match adjustment.score {
            Some(score) => (format!("{score} as set by the instructor"), Score::ZERO),
            None => (format!("{tested} from the tests"), tested - mark),
        };
        // Lateness is not deducted from a `score` that the instructor typed, unless the adjustments
        // also say that the work was late.
        let is_penalised = lateness.is_late() == Some(true)
            && (adjustment.score.is_none() || adjustment.late.is_some());
        let (mut flat, mut percent, days) = (Score::ZERO, Score::ZERO, lateness.days());
        if is_penalised {
            flat = course.late_penalty.min(mark + adjustment.added);
        }
        if is_penalised && course.late_percent_per_day > Score::ZERO {
            let days = days.ok_or(WhyNotReady::DaysUnknown)?.min(10_000);
            let (rate, days) = (course.late_percent_per_day, Score::whole(days));
            percent = rate.scaled(days, Score::whole(1)).min(Score::whole(100));
        }
        let by_the_day = (mark - flat).scaled(percent, Score::whole(100));
        let before_deducting = mark + adjustment.added - flat - by_the_day;
        let deducted = adjustment.deducted.min(before_deducting);

        let days = match days.unwrap_or(0) {
            1 => format!("({percent}%) for 1 day late"),
            days => format!("({percent}%) for {days} days late"),
        };
        let changes = [
            ("less", for_a_broken_file, "for a broken file"),
            ("less", flat, "for being late"),
            ("less", by_the_day, &days),
            ("plus", adjustment.added, "from the instructor"),
            ("less", deducted, "from the instructor"),
        ];
        let mut terms = vec![opening];
        for (sign, points, why) in changes {
            terms.extend((points > Score::ZERO).then(|| format!("{sign} {points} {why}")));
        }
        let is_plain = terms.len() == 1 && adjustment.score.is_none();
        Ok(FinalScore {
            score: before_deducting - deducted,
            breakdown: (!is_plain).then(|| terms.join(", ")),
            lost_for_lateness: flat + by_the_day,
            is_set_by_hand: adjustment.score.is_some(),
        })
    }
}
