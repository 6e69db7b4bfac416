//! Gathers the facts about one student that decide whether their mark is sent to the course site.

use super::adjusted_work::{self, AdjustedWork};
use super::final_score::FinalScore;
use super::gate::{RowFacts, SiteFacts, WhyNotReady};
use super::staging::Student;
use crate::intake::Tables;
use crate::intake::gradebook::Gradebook;
use crate::lateness::Lateness;
use crate::lms::export::Cell;
use crate::mark::Assessment;
use engine::{Course, Score};

pub fn gather(
    student: &Student,
    assessment: &Assessment,
    final_score: &Result<FinalScore, WhyNotReady>,
    adjusted: &[AdjustedWork],
    tables: &Tables,
    course: &Course,
) -> RowFacts {
    let (member, adjustment) = (&student.member, &student.adjustment);
    let gradebook = tables.gradebook.as_ref();
    let score = final_score.as_ref().map_or(Score::ZERO, |it| it.score);
    let low_score = adjustment.score.filter(|&it| it < assessment.earned());
    let is_scored_by_hand = adjustment.score.is_some();
    let is_off_the_roster = tables.roster().is_some() && member.place.is_none();
    let may_have_work = member.may_own_unmatched_work && student.file.is_err();
    RowFacts {
        unscored: why_unscored(student, final_score),
        has_nothing_to_grade: student.file.is_err() && !is_scored_by_hand,
        lacks_hand_points: course.hand_points > Score::ZERO
            && adjustment.line_of_add.is_none()
            && !is_scored_by_hand,
        lacks_lateness: course.deducts_for_lateness()
            && student.lateness() == Lateness::Unknown
            && !is_scored_by_hand,
        outdated: adjusted_work::outdated_statements(adjusted, student.work),
        has_unconfirmed_score: low_score
            .is_some_and(|score| !adjusted_work::is_confirmed(adjusted, score)),
        // A `score` from the instructor settles a row whose work and student could not be matched,
        // except that an upload still needs to know which student on the roster the work belongs
        // to.
        is_unmatched: ((is_off_the_roster || may_have_work) && !is_scored_by_hand)
            || (is_off_the_roster && gradebook.is_some()),
        site: gradebook.map(|gradebook| site_facts(gradebook, student, score)),
    }
}

fn why_unscored(student: &Student, score: &Result<FinalScore, WhyNotReady>) -> Option<WhyNotReady> {
    // The course site says only how late the work submitted there was. A `file` that the instructor
    // put in its place may have come at another time, so the instructor must say how late that file
    // was.
    let is_undated = student.has_another_file && student.adjustment.late.is_none();
    match score {
        Ok(score) if is_undated && score.pays_for_lateness() => Some(WhyNotReady::DaysUnknown),
        Ok(_) => None,
        Err(why) => Some(*why),
    }
}

/// What the gradebook export says about one student. `teammates` is left empty here, and is filled
/// in by [`super::teams`] once every student has a row.
fn site_facts(gradebook: &Gradebook, student: &Student, score: Score) -> SiteFacts {
    let (member, mark) = (&student.member, gradebook.mark_for(score));
    let person = member.place.map(|place| &gradebook.roster.people[place]);
    SiteFacts {
        exemption: person.and_then(|person| gradebook.exemption(person)),
        has_altered_id: member.has_an_altered_id,
        mark,
        cell: person.map_or(Cell::Empty, |person| gradebook.compare(person, mark)),
        may_replace: student.may_replace_mark,
        may_be_a_teammate: member.may_be_a_teammate
            && student.file.is_err()
            && gradebook.lms.files_a_team_under_one_member,
        teammates: Vec::new(),
        is_stale: gradebook.is_stale,
    }
}
