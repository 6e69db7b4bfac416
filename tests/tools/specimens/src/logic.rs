//! Files that compile: those with one logic mistake, and those that are right in some other style.

use crate::{edited, table};
use common::Step;

/// A file from `mistakes.txt`: the solution with one logic mistake planted in it.
pub struct Planted {
    /// The first step that must fail.
    pub step: Step,
    pub title: String,
    /// The name of the known mistake that the tutor must report, or `None` if it must name none.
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

/// A file from `loops.txt`: the solution with a mistake in a loop, for testing the trace's tables.
pub struct LoopSlip {
    pub title: String,
    /// A row that the trace's table of the loop must show, with spaces between its cells. The row
    /// is for the turn of the loop on which things first go wrong.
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
