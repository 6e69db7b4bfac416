//! How the class did, for the terminal.

use super::file_names::REPORT;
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
    for row in needing_a_person(rows) {
        let heading = format!("Need a person. {}", row.concerns[0].remedy.words());
        let (status, why) = (row.assessment.status.name(), row.notes.join("; "));
        lists.add(
            &heading,
            format!("{}: {status}\n    {}", row.title(), excerpt(&why, 300)),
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
            lists.add("Late or adjusted", line);
        }
        if let (Some(_), Ok(file)) = (&row.dossier.adjustment.file, &row.dossier.file) {
            let line = format!("{}: graded from {}", row.title(), excerpt(file, 200));
            lists.add("Late or adjusted", line);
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

/// The most pressing first.
pub fn needing_a_person(rows: &[GradeRow]) -> Vec<&GradeRow> {
    let mut rows = Vec::from_iter(rows.iter().filter(|row| !row.concerns.is_empty()));
    rows.sort_by_key(|row| row.concerns[0].remedy);
    rows
}
