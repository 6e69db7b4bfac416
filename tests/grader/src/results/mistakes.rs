//! The class's mistakes, counted once for the pages and the terminal.

use super::row::GradeRow;
use crate::mark::Diagnosed;
use common::Step;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// One kind of mistake. `topic` and `name` are the kit's own words.
#[derive(Default)]
pub struct Tally<'a> {
    /// The step, or that the file is broken.
    pub topic: &'static str,
    pub name: &'static str,
    pub made_by: Vec<&'a GradeRow>,
    /// None for a broken file, whose error shows the student's own text.
    pub examples: Vec<&'a Diagnosed>,
}

/// The commonest first, and then broken files and the steps in order.
pub fn tally(rows: &[GradeRow]) -> Vec<Tally<'_>> {
    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    for row in rows {
        let faults = BTreeSet::from_iter(&row.assessment.advice_names).into_iter();
        let faults = faults.map(|name| (None, name.unwrap_or("another compile error"), None));
        let slips = row.assessment.mistakes.iter();
        let slips = slips.map(|slip| (Some(slip.step), slip.mistake.name, Some(slip)));
        for (step, name, example) in faults.chain(slips) {
            let tally = tallies.entry((step, name)).or_default();
            (tally.topic, tally.name) = (step.map_or("broken file", Step::name), name);
            tally.made_by.push(row);
            tally.examples.extend(example);
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.made_by.len()));
    tallies
}
