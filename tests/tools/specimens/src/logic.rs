//! Files that compile: those with one logic mistake, and those that are right in some other style.

use crate::{edited, table};
use common::Step;

/// A file from `mistakes.txt`: the solution with one logic mistake planted in it.
pub struct Planted {
    /// The first step that must fail.
    pub step: Step,
    pub title: String,
    /// The diagnosis that the coach must give for this file, such as "row and column swapped", or
    /// `None` if it must give none.
    pub known_mistake: Option<String>,
    pub text: String,
}

pub fn planted_mistakes() -> Vec<Planted> {
    let planted = |(heading, lines): (String, String)| {
        let [step, title, known_mistake] = heading.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be STEP | TITLE | DIAGNOSIS");
        };
        Planted {
            step: Step::named(step).expect("a step's name"),
            title: format!("{step}: {title}"),
            known_mistake: (known_mistake != "-").then(|| known_mistake.into()),
            text: edited(&lines),
        }
    };
    table(include_str!("mistakes.txt"))
        .into_iter()
        .map(planted)
        .collect()
}

/// A file from `loops.txt`: the solution with a mistake in a loop, for testing the table in which
/// the coach shows a loop's values turn by turn.
pub struct LoopSlip {
    pub title: String,
    /// The coach shows a loop's values in a table, with a row for each turn. This is the row that
    /// it must show for the turn on which things first go wrong, with spaces between the cells.
    pub row: String,
    pub text: String,
}

pub fn loop_slips() -> Vec<LoopSlip> {
    let slip = |(heading, edits): (String, String)| {
        let (title, row) = heading.split_once(" | ").expect("TITLE | ROW");
        LoopSlip {
            title: title.into(),
            row: row.into(),
            text: edited(&edits),
        }
    };
    let specimens = table(include_str!("loops.txt"));
    specimens.into_iter().map(slip).collect()
}

/// The title and the text of each file in `right.txt`. All of them must earn full marks.
pub fn right_solutions() -> Vec<(String, String)> {
    let specimens = table(include_str!("right.txt")).into_iter();
    specimens
        .map(|(title, edits)| (title, edited(&edits)))
        .collect()
}
