//! How the class did, for the terminal.

use crate::mark::Status;
use crate::results::folder::REPORT;
use crate::results::page::mistakes::tally;
use crate::results::row::Row;
use common::Step;
use common::text::excerpt;
use engine::Course;

const BAR_WIDTH: usize = 40;
const MISTAKES_SHOWN: usize = 5;

pub fn of(rows: &[Row], strays: &[String], course: &Course) -> String {
    let graded = rows
        .iter()
        .filter(|row| row.mark.status == Status::Graded)
        .count();
    let bar = |step: Step| {
        let passed = rows
            .iter()
            .filter(|row| row.mark.right.contains(&step))
            .count();
        let bar = "#".repeat(passed * BAR_WIDTH / rows.len());
        format!(
            "{} {:11} {bar:.<BAR_WIDTH$} {passed}",
            step.number(),
            step.name()
        )
    };
    let tallies = tally(rows);
    let mistakes = tallies.iter().take(MISTAKES_SHOWN).map(|tally| {
        let (step, name) = (tally.example.step.name(), tally.example.mistake.name);
        format!("{:>3}  {step}: {name}", tally.made_by.len())
    });
    let mut mistakes: Vec<String> = mistakes.collect();
    if tallies.len() > MISTAKES_SHOWN {
        let rest = tallies.len() - MISTAKES_SHOWN;
        mistakes.push(format!("and {rest} more, in {REPORT}"));
    }
    let looks = rows.iter().filter(|row| row.mark.needs_a_look).map(|row| {
        format!(
            "{}: {}\n    {}",
            row.title(),
            row.mark.status.name(),
            excerpt(&row.mark.notes.join("; "), 300)
        )
    });
    let sections: [(&str, Vec<String>); 5] = [
        ("Passed each step", Step::ALL.map(bar).into()),
        ("Commonest mistakes", mistakes),
        ("Need a person's look", looks.collect()),
        ("Late or adjusted", adjusted(rows, course)),
        (
            "Not read, since they belong to no student",
            strays.iter().map(|stray| excerpt(stray, 200)).collect(),
        ),
    ];
    let mut text = format!("Students: {}, of whom graded: {graded}\n", rows.len());
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{title}\n  {}\n", lines.join("\n  "));
    }
    text
}

fn adjusted(rows: &[Row], course: &Course) -> Vec<String> {
    let line = |row: &Row| {
        let (score, working) = (row.score()?, row.working()?);
        let excess = if score > course.points().total() {
            ", above the maximum"
        } else {
            ""
        };
        Some(format!("{}: {score}{excess} ({working})", row.title()))
    };
    // An old line would otherwise hide a newer upload in silence.
    let replaced = rows.iter().filter(|row| row.adjustment.file.is_some());
    let replaced = replaced.map(|row| {
        let file = excerpt(&row.file, 200);
        format!("{}: graded from {file}", row.title())
    });
    rows.iter().filter_map(line).chain(replaced).collect()
}
