//! Files with the steps that each must lose, for testing marks.

use crate::edited;
use common::Step;

pub struct Slip {
    pub title: String,
    /// As `grades.csv` gives it.
    pub status: String,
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
