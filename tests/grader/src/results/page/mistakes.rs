//! The class's diagnosed mistakes, counted once for the page and the terminal.

use super::student;
use crate::mark::Diagnosed;
use crate::results::row::Row;
use common::text::printable;
use minijinja::{Value, context};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use suite::Outcome;

/// One kind of mistake in one step.
pub struct Tally<'a> {
    pub example: &'a Diagnosed,
    pub made_by: Vec<&'a Row>,
}

/// The commonest first, and then in step order.
pub fn tally(rows: &[Row]) -> Vec<Tally<'_>> {
    let mut tallies = BTreeMap::new();
    for row in rows {
        for example in &row.mark.mistakes {
            let made_by = Vec::new();
            let tally = tallies
                .entry((example.step, example.mistake.name))
                .or_insert(Tally { example, made_by });
            tally.made_by.push(row);
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.made_by.len()));
    tallies
}

pub(super) fn facts(rows: &[Row]) -> Value {
    let facts = |Tally { example, made_by }| {
        let failure = &example.failure;
        // A panic's message is the student's own text, which could tell the room who they are.
        let has_panicked = matches!(failure.outcome, Outcome::Panicked(_));
        let remark = failure.remark().filter(|_| !has_panicked);
        context! {
            step => example.step.name(),
            name => example.mistake.name,
            advice => example.mistake.advice,
            drawing => printable(&failure.drawing()),
            remark => remark.map(|remark| printable(&remark)),
            students => Value::from_iter(made_by.into_iter().map(student::link)),
        }
    };
    tally(rows).into_iter().map(facts).collect()
}
