//! `upload/`: the marks and the feedback as the site takes them, and what to know before uploading.

mod feedback;
mod marks;

use super::file_names::{FEEDBACK_ZIP, MARKS, UPLOAD};
use super::row::GradeRow;
use crate::intake::gradebook::Gradebook;
use crate::terminal::Lists;
use common::text::excerpt;
use engine::{Course, Score};
use std::path::Path;

/// Stages the upload, and gives what to tell the instructor.
pub fn write(
    gradebook: &Gradebook,
    rows: &[GradeRow],
    course: &Course,
    staged: &Path,
    out: &Path,
) -> anyhow::Result<String> {
    let (lms, total, mut lists) = (gradebook.lms, course.max_score(), Lists::default());
    // An empty cell can erase a mark, so whoever has none to give gets no row.
    let mut sent = Vec::new();
    for row in rows {
        match why_left_out(gradebook, row) {
            Some(why) => lists.add(&format!("Left out of the marks: {why}"), row.title()),
            None => sent.push(row),
        }
    }
    fs_err::create_dir(staged.join(UPLOAD))?;
    let marks = marks::table(gradebook, &sent, course, &mut lists)?;
    fs_err::write(staged.join(MARKS), marks)?;
    let mut clicks = Vec::from_iter((!sent.is_empty()).then_some((MARKS, lms.clicks_for_marks)));
    if let Some(for_feedback) = lms.clicks_for_feedback
        && feedback::write(gradebook, rows, course, staged, &mut lists)?
    {
        clicks.push((FEEDBACK_ZIP, for_feedback));
    }
    let (site, name) = (lms.name, excerpt(&gradebook.assignment.name, 100));
    let steps = format!("To upload to {site}");
    for (file, clicks) in &clicks {
        lists.add(
            &steps,
            format!("{}\n    {clicks}", out.join(file).display()),
        );
    }
    let mut reckonings = sent.iter().filter_map(|row| row.reckoning.as_ref());
    if lms.may_deduct_for_lateness && reckonings.any(|one| one.lost_for_lateness > Score::ZERO) {
        let caution =
            "These marks already have lateness taken off. If the course has a late policy";
        lists.add(
            &steps,
            format!("{caution} on {site}, that would deduct again: switch it off."),
        );
    }
    if !clicks.is_empty() {
        lists.add(&steps, lms.caution.into());
    }

    let mut text = format!("Marks for {site}, under \"{name}\": {}\n", sent.len());
    text += &match gradebook.assignment.maximum {
        Some(most) if most == total => String::new(),
        Some(most) => format!("They are scaled from {total} to the column's maximum of {most}.\n"),
        None => format!("The export states no maximum, so they are out of {total}.\n"),
    };
    if lms.clicks_for_feedback.is_none() && !gradebook.assignment.takes_comments() {
        text += "They go without feedback. For that, export this one column with its comments.\n";
    }
    Ok(format!("{text}{lists}"))
}

const NOTHING_TO_GRADE: &str = "nothing was handed in to grade (--adjust can give a 0)";

fn why_left_out(gradebook: &Gradebook, row: &GradeRow) -> Option<&'static str> {
    let member = &row.dossier.member;
    let Some(place) = member.place else {
        return Some("work that is matched to nobody in the gradebook");
    };
    match gradebook.exemption(&gradebook.roster.people[place]) {
        Some(exemption) => Some(exemption),
        None if member.has_an_altered_id() => {
            Some("a spreadsheet has altered the id. Take a fresh export")
        }
        None if row.score().is_none() => Some("no score yet"),
        None => row.is_absent().then_some(NOTHING_TO_GRADE),
    }
}
