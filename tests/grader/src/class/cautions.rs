//! What a run would otherwise fail to do in silence.

use super::request::GradeRequest;
use crate::intake::adjustments::Adjustments;
use crate::lateness::Lateness;
use crate::lms::label::Naming;
use crate::results::file_names::BLANK_SHEET;
use crate::results::folder::Output;
use crate::results::row::GradeRow;
use crate::text::listed;
use engine::{Course, Score};

pub fn on(
    rows: &[GradeRow],
    request: &GradeRequest,
    adjustments: &Adjustments,
    course: &Course,
    output: &Output,
) -> Vec<String> {
    let mut cautions = Vec::new();
    let mut handins = rows
        .iter()
        .filter_map(|row| row.dossier.member.handin.as_ref().ok());
    let has_a_roster = request.roster.is_some() || request.gradebook.is_some();
    if has_a_roster && handins.any(|handin| handin.naming == Naming::Anonymous) {
        cautions.push(
            "The download is anonymous. Its ids cannot be matched to the roster, so nobody was\n\
             added for handing in nothing. Post the marks, download again, and grade that."
                .into(),
        );
    }
    if !adjustments.unread.is_empty() {
        let titles = listed(&adjustments.unread);
        cautions.push(format!(
            "These columns of the adjustments were not read: {titles}."
        ));
    }
    if request.adjust.is_none() && output.is_foreign(BLANK_SHEET) {
        cautions.push(format!(
            "The results' {BLANK_SHEET} has been edited, but only --adjust reads it."
        ));
    }
    let by_the_tests =
        |row: &&GradeRow| row.assessment.is_judged() && row.dossier.adjustment.score.is_none();
    let judged = rows.iter().filter(by_the_tests);
    let untimed = judged
        .clone()
        .filter(|row| row.lateness == Lateness::Unknown);
    let untimed = listed(untimed.map(GradeRow::title));
    if course.late_penalty + course.late_percent_per_day > Score::ZERO && !untimed.is_empty() {
        cautions.push(format!(
            "Nothing came off for lateness where it is unknown: {untimed}.\n\
             Give `late` or `days_late` in the adjustments. Moodle says it only in an English \
             worksheet, and Blackboard and Brightspace need the course's `deadline`."
        ));
    }
    let unread = listed(
        judged
            .filter(|row| !row.dossier.adjustment.has_add)
            .map(GradeRow::title),
    );
    if course.hand_points > Score::ZERO && !unread.is_empty() {
        cautions.push(format!(
            "These have none of your {} hand points yet: {unread}.\n\
             Give each an `add` in the adjustments before you upload.",
            course.hand_points
        ));
    }
    cautions
}
