//! Example student files for testing the marking, each with the steps that must earn no points.

use crate::edited;
use common::Step;

/// A file from `slips.txt`, with the result that marking it must give.
pub struct Slip {
    pub title: String,
    /// The status that the file must have in `grades.csv`, such as `graded`.
    pub status: String,
    /// The steps that must earn no points. Every other step must pass.
    pub lost: Vec<Step>,
    pub text: String,
}

pub fn all() -> Vec<Slip> {
    let slip = |(heading, edits): (String, String)| {
        let [title, status, lost] = heading.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be TITLE | STATUS | STEPS");
        };
        let lost = lost.split(' ').filter(|name| *name != "-");
        Slip {
            title: title.into(),
            status: status.into(),
            lost: lost
                .map(|name| Step::named(name).expect("a step's name"))
                .collect(),
            text: edited(&edits),
        }
    };
    crate::table(include_str!("slips.txt"))
        .into_iter()
        .map(slip)
        .collect()
}
