//! Why the class lost steps, counted once for the pages and the terminal.

use super::row::GradeRow;
use crate::mark::{Assessment, Diagnosed};
use common::{Step, Steps};
use engine::{Course, Score};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LossReason {
    /// A named cause, in whichever steps, by its advice.
    Cause(&'static str),
    Rule(Step, &'static str),
    Unwritten(Step),
    /// With what the advice is about.
    Broken(Option<&'static str>),
}

impl LossReason {
    /// Losses of different kinds are counted apart, under these.
    pub fn heading(self) -> &'static str {
        match self {
            LossReason::Cause(_) | LossReason::Rule(..) => "Wrong answers",
            LossReason::Unwritten(_) => "Not written yet",
            LossReason::Broken(_) => "Broken files",
        }
    }

    /// In the kit's own words, and none of a student's.
    pub fn sentence(self) -> String {
        match self {
            LossReason::Cause(advice) | LossReason::Broken(Some(advice)) => advice.into(),
            LossReason::Rule(_, rule) => format!("This rule was broken: {rule}"),
            LossReason::Unwritten(step) => format!("{step} still reaches a `todo!()`."),
            LossReason::Broken(None) => {
                "Another compile error, which Rust's own message explains.".into()
            }
        }
    }
}

pub struct Tally<'a> {
    pub loss: LossReason,
    /// Each once, in however many steps.
    pub made_by: Vec<&'a GradeRow>,
    /// Only of wrong answers.
    pub examples: Vec<&'a Diagnosed>,
}

impl Tally<'_> {
    pub fn steps(&self) -> Steps {
        self.examples.iter().map(|example| example.step).collect()
    }
}

/// Wrong answers, unwritten steps and then broken files, each with the commonest first.
pub fn tally<'a>(rows: &'a [GradeRow], course: &Course) -> Vec<Tally<'a>> {
    let mut tallies: BTreeMap<LossReason, Tally> = BTreeMap::new();
    for row in rows {
        for (loss, example) in losses(&row.assessment, course) {
            let tally = tallies.entry(loss).or_insert(Tally {
                loss,
                made_by: Vec::new(),
                examples: Vec::new(),
            });
            tally.made_by.push(row);
            tally.examples.extend(example);
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    for tally in &mut tallies {
        tally.made_by.dedup_by(|a, b| std::ptr::eq(*a, *b));
    }
    tallies.sort_by_key(|tally| match tally.loss {
        LossReason::Cause(_) | LossReason::Rule(..) => (0, Reverse(tally.made_by.len())),
        LossReason::Unwritten(_) => (1, Reverse(tally.made_by.len())),
        LossReason::Broken(_) => (2, Reverse(tally.made_by.len())),
    });
    tallies
}

/// A wrong answer comes with its failing call.
fn losses<'a>(mark: &'a Assessment, course: &Course) -> Vec<(LossReason, Option<&'a Diagnosed>)> {
    let mut losses = Vec::new();
    for slip in &mark.wrong {
        let cause = slip
            .mistake
            .map(|mistake| LossReason::Cause(mistake.advice));
        let loss = cause.unwrap_or(LossReason::Rule(slip.step, slip.failure.rule));
        losses.push((loss, Some(slip)));
    }
    let is_asked_for = |&&step: &&Step| course.points().for_step(step) > Score::ZERO;
    let unwritten = mark.unwritten.iter().filter(is_asked_for);
    losses.extend(unwritten.map(|&step| (LossReason::Unwritten(step), None)));
    losses.extend(
        mark.topics
            .iter()
            .map(|&topic| (LossReason::Broken(topic), None)),
    );
    losses
}
