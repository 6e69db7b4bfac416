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

pub struct Told {
    /// What the upload holds and changes.
    pub details: String,
    /// How to make it.
    pub clicks: String,
}

/// Stages the upload.
pub fn write(
    gradebook: &Gradebook,
    rows: &[GradeRow],
    course: &Course,
    staged: &Path,
    out: &Path,
) -> anyhow::Result<Told> {
    let (lms, total, mut lists) = (gradebook.lms, course.max_score(), Lists::default());
    // An empty cell can erase a mark, so whoever has none to give gets no row.
    let sent = Vec::from_iter(rows.iter().filter(|row| row.hold().is_none()));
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
    let (heading, mut steps) = (format!("To upload to {site}"), Lists::default());
    for (file, clicks) in &clicks {
        steps.add(
            &heading,
            format!("{}\n    {clicks}", out.join(file).display()),
        );
    }
    let mut final_scores = sent.iter().filter_map(|row| row.final_score.as_ref());
    if lms.may_deduct_for_lateness && final_scores.any(|one| one.lost_for_lateness > Score::ZERO) {
        let caution =
            "These marks already have lateness taken off. If the course has a late policy";
        steps.add(
            &heading,
            format!("{caution} on {site}, that would deduct again: switch it off."),
        );
    }
    if !clicks.is_empty() {
        steps.add(&heading, lms.caution.into());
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
    Ok(Told {
        details: format!("{text}{lists}"),
        clicks: steps.to_string(),
    })
}
