//! How the class did, for the terminal.

use crate::mark::Status;
use crate::results::row::Row;
use common::Step;
use common::text::excerpt;
use std::collections::BTreeMap;

const BAR_WIDTH: usize = 40;
const MISTAKES_SHOWN: usize = 5;

pub fn of(rows: &[Row], strays: &[String]) -> String {
    let graded = rows
        .iter()
        .filter(|row| row.mark.status == Status::Graded)
        .count();
    let bar = |step: Step| {
        let passed = rows
            .iter()
            .filter(|row| row.mark.passed[step as usize])
            .count();
        let bar = "#".repeat(passed * BAR_WIDTH / rows.len());
        format!(
            "{} {:11} {bar:.<BAR_WIDTH$} {passed}",
            step.number(),
            step.name()
        )
    };
    let mut counts = BTreeMap::new();
    for mistake in rows.iter().flat_map(|row| &row.mark.mistakes) {
        *counts.entry(mistake).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mistakes = counts
        .iter()
        .take(MISTAKES_SHOWN)
        .map(|((step, name), count)| format!("{count:>3}  {}: {name}", step.name()));
    let looks = rows.iter().filter(|row| row.mark.needs_a_look).map(|row| {
        format!(
            "{}: {}\n    {}",
            row.title(),
            row.mark.status.name(),
            excerpt(&row.mark.notes.join("; "), 300)
        )
    });
    let sections: [(&str, Vec<String>); 4] = [
        ("Passed each step", Step::ALL.map(bar).into()),
        ("Commonest mistakes", mistakes.collect()),
        ("Need a person's look", looks.collect()),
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
