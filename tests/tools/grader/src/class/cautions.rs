//! What a run would otherwise fail to do in silence.

use crate::intake::Tables;
use crate::lateness::Lateness;
use crate::results::gate::Hold;
use crate::results::row::GradeRow;
use crate::text::listed;
use engine::Course;

pub fn on(rows: &[GradeRow], tables: &Tables, course: &Course) -> Vec<String> {
    let mut cautions = Vec::new();
    let mut caution = |applies: bool, words: &str, about: String| {
        cautions.extend((applies && !about.is_empty()).then(|| format!("{words}: {about}.")));
    };
    let is_unknown = |row: &&GradeRow| {
        row.lateness == Lateness::Unknown
            && row.assessment.is_judged()
            && row.student.adjustment.score.is_none()
            && !matches!(row.hold(), Some(Hold::Exempt(_)))
    };
    let anonymous = rows.iter().filter(|row| row.student.member.is_anonymous());
    caution(
        tables.roster().is_some(),
        "Nobody was added for handing in nothing. Post the marks, download again, and grade that,\n\
         since anonymous work cannot be matched to the roster",
        listed(anonymous.map(GradeRow::title)),
    );
    let unread = listed(&tables.adjustments.unread);
    caution(
        true,
        "These columns of the adjustments were not read",
        unread,
    );
    caution(
        course.deducts_for_lateness(),
        "Give `late` or `days_late` in the adjustments for anyone who was late. For Moodle, give\n\
         --gradebook an English worksheet. Blackboard and Brightspace need the course's `deadline`.\n\
         Nothing came off for lateness where it is unknown",
        listed(rows.iter().filter(is_unknown).map(GradeRow::title)),
    );
    cautions
}
