//! How the class did, for the terminal.

use super::destination::{Destination, flag_to_replace};
use super::file_names::{REPORT, STUDENTS};
use super::final_score::FinalScore;
use super::gate::Decision;
use super::mistakes::tally;
use super::row::GradeRow;
use crate::terminal::Lists;
use common::Step;
use common::text::excerpt;
use engine::Course;

const BAR_WIDTH: usize = 40;
const MISTAKES_SHOWN: usize = 5;

pub fn of(rows: &[GradeRow], strays: &[String], course: &Course) -> String {
    let count = |fits: &dyn Fn(&GradeRow) -> bool| rows.iter().filter(|row| fits(row)).count();
    let mut lists = Lists::default();
    for step in Step::ALL {
        let passed = count(&|row| row.assessment.passes(step));
        let bar = "#".repeat(passed * BAR_WIDTH / rows.len());
        let (number, name) = (step.number(), step.name());
        let line = format!("{number} {name:11} {bar:.<BAR_WIDTH$} {passed}");
        lists.add("Passed each step", line);
    }
    let mut tallies = tally(rows, course);
    tallies.sort_by_key(|tally| std::cmp::Reverse(tally.made_by.len()));
    for tally in tallies.iter().take(MISTAKES_SHOWN) {
        let line = format!(
            "{:>3}  {}",
            tally.made_by.len(),
            excerpt(&tally.loss.sentence(), 110)
        );
        lists.add(
            &format!("Commonest reasons for losing a step ({REPORT} has them all)"),
            line,
        );
    }
    for row in rows {
        if let Some((score, working)) = row.score().zip(row.working()) {
            let excess = if score > course.max_score() {
                ", above the maximum"
            } else {
                ""
            };
            let line = format!("{}: {score}{excess} ({working})", row.title());
            lists.add(heading_for(row), line);
        }
        if let (Some(_), Ok(file)) = (&row.student.adjustment.file, &row.student.file) {
            let line = format!("{}: graded from {}", row.title(), excerpt(file, 200));
            lists.add("Adjusted", line);
        }
    }
    for stray in strays {
        lists.add(
            "Not read, since they belong to no student",
            excerpt(stray, 200),
        );
    }
    let graded = count(&|row| row.assessment.is_judged());
    format!(
        "Students: {}, of whom graded: {graded}\n{lists}",
        rows.len()
    )
}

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

/// The rows that are left out of an upload, each under what to do about it.
pub fn left_out(rows: &[GradeRow]) -> String {
    let (mut lists, mut changed) = (Lists::default(), Vec::new());
    for row in most_pressing_first(rows) {
        let line = format!("{}: {}", row.title(), excerpt(&row.notes().join("; "), 300));
        if let Some(to_do) = row.to_do() {
            lists.add(&format!("Not ready. {to_do}"), line);
        } else if !row.is_ready() {
            lists.add("Left as the site has them, with nothing to do", line);
        } else if row.decision() == Decision::AnotherMarkOnSite {
            let heading =
                "Another mark on the site, which stays unless you add --replace-marks=ID,ID";
            lists.add(heading, format!("{line}. {}", row.since_the_last_run()));
            if row.earlier.iter().any(|was| was.score != row.memory.score) {
                changed.push(&row.student.member.identity);
            }
        }
    }
    if !changed.is_empty() {
        let heading = "To replace those whose score changed in this run, grade again with";
        lists.add(heading, flag_to_replace(&changed));
    }
    lists.to_string()
}

pub fn most_pressing_first(rows: &[GradeRow]) -> Vec<&GradeRow> {
    let mut rows: Vec<&GradeRow> = rows.iter().collect();
    rows.sort_by_key(|row| row.decision());
    rows
}

/// The terminal's last words.
pub fn counts(rows: &[GradeRow], destination: Option<&Destination>) -> String {
    let count = |fits: fn(&GradeRow) -> bool| rows.iter().filter(|row| fits(row)).count();
    let noted = match count(GradeRow::is_worth_a_look) {
        0 => String::new(),
        noted => format!("{STUDENTS} has a note on {noted} of the marks that are ready.\n"),
    };
    let ready = format!(
        "Marks ready: {} of {}.",
        count(GradeRow::is_ready),
        rows.len()
    );
    noted
        + &match destination {
            None => ready,
            Some(destination) if destination.is_stale => format!(
                "{ready} There is no upload/, since the export was saved before the last run into this \
             folder, and an upload may have followed it.\nTake a new export, and grade again."
            ),
            Some(_) => format!(
                "To send: {}. Already on the site: {}. Another mark on the site: {}. Not ready: {}.",
                count(GradeRow::is_sent),
                count(|row| row.decision() == Decision::AlreadyOnSite),
                count(|row| row.decision() == Decision::AnotherMarkOnSite),
                count(|row| row.to_do().is_some()),
            ),
        }
}
