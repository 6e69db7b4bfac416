//! How a mark becomes the final score, under the course's policy and the instructor's adjustments.

use super::gate::Hold;
use crate::intake::adjustments::adjustment::Adjustment;
use crate::lateness::Lateness;
use crate::mark::Assessment;
use engine::{Course, Score};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FinalScore {
    pub score: Score,
    /// The terms that add up to the score, in the order that they apply, if it is not just the mark.
    pub working: Option<String>,
    lost_for_lateness: Score,
    pub is_set_by_hand: bool,
}

/// The site's word on lateness, unless the instructor has given theirs.
pub fn lateness(on_the_site: Lateness, adjustment: &Adjustment) -> Lateness {
    match (adjustment.days_late, adjustment.late) {
        (Some(days), _) => Lateness::of_days(days),
        (None, Some(late)) if on_the_site.is_late() != Some(late) => Lateness::of_flag(late),
        _ => on_the_site,
    }
}

impl FinalScore {
    pub fn pays_for_lateness(&self) -> bool {
        self.lost_for_lateness > Score::ZERO
    }

    /// No score is below 0, so a deduction counts only for what there was to take.
    pub fn new(
        assessment: &Assessment,
        lateness: Lateness,
        adjustment: &Adjustment,
        course: &Course,
    ) -> Result<FinalScore, Hold> {
        // The 0 of someone with nothing to grade is no mark to add to.
        let adds_to_nothing = !assessment.is_judged() && adjustment.changes_points();
        let earned = assessment.score.filter(|_| !adds_to_nothing);
        let mark = adjustment.score.or(earned).ok_or(Hold::NoScore)?;
        let sound = assessment.points_before_penalty;
        let (opening, for_the_file) = match adjustment.score {
            Some(score) => (format!("{score} as set by the instructor"), Score::ZERO),
            None => (format!("{sound} from the tests"), sound - mark),
        };
        // A score that the instructor typed is the score, unless they also say that it is late.
        let pays = lateness.is_late() == Some(true)
            && (adjustment.score.is_none() || adjustment.late.is_some());
        let (mut flat, mut percent, days) = (Score::ZERO, Score::ZERO, lateness.days());
        if pays {
            flat = course.late_penalty.min(mark + adjustment.added);
        }
        if pays && course.late_percent_per_day > Score::ZERO {
            let days = days.ok_or(Hold::DaysUnknown)?.min(10_000);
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
            ("less", for_the_file, "for a broken file"),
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
            working: (!is_plain).then(|| terms.join(", ")),
            lost_for_lateness: flat + by_the_day,
            is_set_by_hand: adjustment.score.is_some(),
        })
    }
}
