//! Writes the summary that the terminal shows after a class has been graded.

use super::file_names::{REPORT, STUDENTS};
use super::final_score::FinalScore;
use super::gate::Decision;
use super::mistakes::tally;
use super::replacing;
use super::row::GradeRow;
use crate::intake::gradebook::Gradebook;
use crate::terminal::Lists;
use common::Step;
use common::text::excerpt;
use engine::Course;

const BAR_WIDTH: usize = 40;
const MISTAKES_SHOWN: usize = 5;

/// The first part of the summary: how many students passed each step, the commonest mistakes, the
/// adjusted scores, and the `strays`, which are files that belong to no student.
pub fn text(rows: &[GradeRow], strays: &[String], course: &Course) -> String {
    let count = |fits: &dyn Fn(&GradeRow) -> bool| rows.iter().filter(|row| fits(row)).count();
    let mut lists = Lists::default();
    for step in Step::ALL {
        let passed = count(&|row| row.assessment.passes(step));
        let bar = "#".repeat(passed * BAR_WIDTH / rows.len());
        let (number, name) = (step.number(), step.name());
        let line = format!("{number} {name:11} {bar:.<BAR_WIDTH$} {passed}");
        lists.add("Passed each step", line);
    }
    let mut tallies = tally(rows);
    tallies.sort_by_key(|tally| std::cmp::Reverse(tally.students.len()));
    let heading = format!("Commonest reasons for losing a step ({REPORT} has them all)");
    for tally in tallies.iter().take(MISTAKES_SHOWN) {
        let reason = excerpt(&tally.reason.sentence(), 110);
        lists.add(&heading, format!("{:>3}  {reason}", tally.students.len()));
    }
    for row in rows {
        if let Some((score, breakdown)) = row.score().zip(row.breakdown()) {
            let is_above = score > course.max_score();
            let excess = if is_above { ", above the maximum" } else { "" };
            let line = format!("{}: {score}{excess} ({breakdown})", row.title());
            lists.add(heading_for(row), line);
        }
        if let (Some(_), Ok(file)) = (&row.student.adjustment.file, &row.student.file) {
            let line = format!("{}: graded from {}", row.title(), excerpt(file, 200));
            lists.add("Adjusted", line);
        }
    }
    let heading = "Not read, since they belong to no student";
    for stray in strays {
        lists.add(heading, excerpt(stray, 200));
    }
    let (size, graded) = (rows.len(), count(&|row| row.assessment.is_judged()));
    format!("Students: {size}, of whom graded: {graded}\n{lists}")
}

/// The heading under which to list a student whose score is not simply what the tests gave.
fn heading_for(row: &GradeRow) -> &'static str {
    let site = row.student.member.handin.iter().find_map(|it| it.lms);
    if !row.final_score.iter().any(FinalScore::pays_for_lateness) {
        "Adjusted"
    } else if site.is_some_and(|site| site.hides_extensions) {
        "Lost points for lateness. This download does not show extensions, and `deadline` holds everyone\n\
         to one time, so give `days_late` for anyone who had longer"
    } else {
        "Lost points for lateness"
    }
}

/// Lists the students whose marks are not sent, under headings that tell the instructor what to do
/// about them.
pub fn left_out(rows: &[GradeRow], gradebook: Option<&Gradebook>) -> String {
    let (mut lists, mut changed) = (Lists::default(), Vec::new());
    let is_rounded = gradebook.is_some_and(|export| export.decimals < 2);
    for row in most_pressing_first(rows) {
        let remarks = excerpt(&row.note_column().join("; "), 300);
        let mut line = format!("{}: {remarks}", row.title());
        let has_changed = row.earlier.iter().any(|was| was.score != row.saved.score);
        let heading = match row.decision() {
            Decision::NotReady(_) => &format!("Not ready. {}", row.to_do().unwrap_or_default()),
            Decision::Exempt(_) => "Left as the site has them, with nothing to do",
            Decision::AnotherMarkOnSite => {
                "Another mark on the site, which stays unless you add --replace-marks=ID,ID"
            }
            Decision::AlreadyOnSite if is_rounded && has_changed => {
                line = row.title();
                "The site seems to have these new marks, but its export is too rounded to be sure"
            }
            _ => continue,
        };
        if row.is_ready() {
            line += &format!("\n    {}", row.since_the_last_run());
            changed.extend(has_changed.then_some(&row.student.member.identity));
        }
        lists.add(heading, line);
    }
    if !changed.is_empty() {
        let heading = "To replace those whose score changed in this run, grade again with";
        lists.add(heading, replacing::flag_for(&changed));
    }
    lists.to_string()
}

/// Sorts the rows by whether their mark is sent to the course site, and why not, so that marks
/// which are not ready come first.
pub fn most_pressing_first(rows: &[GradeRow]) -> Vec<&GradeRow> {
    let mut rows: Vec<&GradeRow> = rows.iter().collect();
    rows.sort_by_key(|row| row.decision());
    rows
}

/// The last lines of the summary, which count the marks that are ready, sent and not sent.
pub fn counts(rows: &[GradeRow], gradebook: Option<&Gradebook>) -> String {
    let count = |fits: fn(&GradeRow) -> bool| rows.iter().filter(|row| fits(row)).count();
    let (ready, size) = (count(GradeRow::is_ready), rows.len());
    let counts = match gradebook {
        None => format!("Marks ready: {ready} of {size}."),
        Some(export) if export.is_stale => format!(
            "Marks ready: {ready} of {size}. There is no upload/, since the export was saved before \
             the last run into this folder, and an upload may have followed it.\n\
             Take a new export, and grade again."
        ),
        Some(_) => format!(
            "To send: {}. Already on the site: {}. Another mark on the site: {}. Not ready: {}.",
            count(GradeRow::is_sent),
            count(|row| row.decision() == Decision::AlreadyOnSite),
            count(|row| row.decision() == Decision::AnotherMarkOnSite),
            count(|row| row.to_do().is_some()),
        ),
    };
    match count(GradeRow::is_worth_a_look) {
        0 => counts,
        with_a_remark => format!(
            "{STUDENTS} has a remark on {with_a_remark} of the marks that are ready.\n{counts}"
        ),
    }
}
