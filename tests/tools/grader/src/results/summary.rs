//! How the class did, for the terminal.

use super::file_names::{REPORT, STUDENTS};
use super::gate::Hold;
use super::mistakes::tally;
use super::row::GradeRow;
use crate::terminal::Lists;
use common::Step;
use common::text::excerpt;
use engine::{Course, Score};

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
    let site = row
        .student
        .member
        .handin
        .as_ref()
        .ok()
        .and_then(|it| it.lms);
    if row
        .final_score
        .as_ref()
        .is_none_or(|it| it.lost_for_lateness == Score::ZERO)
    {
        "Adjusted"
    } else if site.is_some_and(|site| site.hides_extensions) {
        "Lost points for lateness. This download does not show extensions, and `deadline` holds everyone\n\
         to one time, so give `days_late` for anyone who had longer"
    } else {
        "Lost points for lateness"
    }
}

/// How many marks are ready, and what to do about each that is not.
pub fn readiness(rows: &[GradeRow]) -> String {
    let mut lists = Lists::default();
    for row in not_ready(rows) {
        let heading = row.to_do().map_or(
            "Left as the site has them, with nothing to do".into(),
            |it| format!("Not ready. {it}"),
        );
        let why = match row.hold() {
            Some(Hold::NoHandPoints) => String::new(),
            _ => format!(": {}", excerpt(&row.notes().join("; "), 300)),
        };
        lists.add(&heading, format!("{}{why}", row.title()));
    }
    let ready = rows.iter().filter(|row| row.hold().is_none()).count();
    let noted = match rows.iter().filter(|row| row.is_worth_a_look()).count() {
        0 => String::new(),
        count => format!(" {STUDENTS} has a note on {count} of them."),
    };
    format!("Marks ready: {ready} of {}.{noted}\n{lists}", rows.len())
}

/// The most pressing first.
pub fn not_ready(rows: &[GradeRow]) -> Vec<&GradeRow> {
    let mut rows = Vec::from_iter(rows.iter().filter(|row| row.hold().is_some()));
    rows.sort_by_key(|row| row.hold());
    rows
}
