//! Writes `upload/`, which holds the marks and the feedback in the form that the course site
//! imports, and tells the instructor how to upload them.

mod feedback;
mod marks;

use super::file_names::{FEEDBACK_ZIP, MARKS, UPLOAD};
use super::final_score::FinalScore;
use super::row::GradeRow;
use crate::intake::gradebook::Gradebook;
use crate::terminal::Lists;
use common::text::excerpt;
use engine::Course;
use std::path::Path;

/// Writes `upload/` into the staging folder `staged`. Returns the text for the terminal: what the
/// upload holds, which marks it would change, and where to click on the course site.
pub fn write(
    gradebook: &Gradebook,
    rows: &[GradeRow],
    course: &Course,
    staged: &Path,
    out: &Path,
) -> anyhow::Result<String> {
    let (lms, site, mut lists) = (gradebook.lms, gradebook.lms.name, Lists::default());
    // A student whose mark is not sent is left out of the file, since uploading an empty cell can
    // erase a mark on the site.
    let sent: Vec<&GradeRow> = rows.iter().filter(|row| row.is_sent()).collect();
    fs_err::create_dir(staged.join(UPLOAD))?;
    let marks = marks::table(gradebook, &sent, course, &mut lists)?;
    fs_err::write(staged.join(MARKS), marks)?;
    if sent.is_empty() {
        return Ok(format!("There is nothing to upload to {site}.\n"));
    }

    let clicks = |file, clicks| format!("{}\n    {clicks}", out.join(file).display());
    let mut steps = vec![clicks(MARKS, lms.clicks_for_marks)];
    if let Some(for_feedback) = lms.clicks_for_feedback
        && feedback::write(gradebook, rows, course, staged, &mut lists)?
    {
        steps.push(clicks(FEEDBACK_ZIP, for_feedback));
    }
    let mut final_scores = sent.iter().flat_map(|row| &row.final_score);
    if lms.may_deduct_for_lateness && final_scores.any(FinalScore::pays_for_lateness) {
        steps.push(format!(
            "These marks already have lateness taken off. If the course has a late policy on \
             {site}, that would deduct again: switch it off."
        ));
    }
    steps.push(lms.caution.into());

    let (name, total) = (excerpt(&gradebook.assignment.name, 100), course.max_score());
    let mut text = format!("Marks for {site}, under \"{name}\": {}\n", sent.len());
    text += &match gradebook.stated_maximum {
        Some(most) if most == total => String::new(),
        Some(most) => format!("They are scaled from {total} to the column's maximum of {most}.\n"),
        None => format!("The export states no maximum, so they are out of {total}.\n"),
    };
    if lms.clicks_for_feedback.is_none() && !gradebook.assignment.takes_comments() {
        text += "They go without feedback. For that, export this one column with its comments.\n";
    }
    let steps = steps.join("\n  ");
    Ok(format!("{text}{lists}\nTo upload to {site}\n  {steps}\n"))
}
