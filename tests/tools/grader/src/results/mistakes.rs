//! Why the class lost steps, counted once for the pages and the terminal.

use super::row::GradeRow;
use crate::mark::Diagnosed;
use common::{Step, Steps};
use engine::{Course, Score};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// A named cause, in whichever steps.
    Cause {
        advice: &'static str,
    },
    Rule(Step, &'static str),
    Unwritten(Step),
    /// With what the advice is about.
    Broken(Option<&'static str>),
}

impl Loss {
    /// Losses of different kinds are counted apart, under these.
    pub fn heading(self) -> &'static str {
        match self {
            Loss::Cause { .. } | Loss::Rule(..) => "Wrong answers",
            Loss::Unwritten(_) => "Not written yet",
            Loss::Broken(_) => "Broken files",
        }
    }

    /// In the kit's own words, and none of a student's.
    pub fn sentence(self) -> String {
        match self {
            Loss::Cause { advice } | Loss::Broken(Some(advice)) => advice.into(),
            Loss::Rule(_, rule) => format!("This rule was broken: {rule}"),
            Loss::Unwritten(step) => format!("{step} still reaches a `todo!()`."),
            Loss::Broken(None) => {
                "Another compile error, which Rust's own message explains.".into()
            }
        }
    }
}

pub struct Tally<'a> {
    pub loss: Loss,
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
    let mut tallies: BTreeMap<Loss, Tally> = BTreeMap::new();
    for row in rows {
        let assessment = &row.assessment;
        let wrong = assessment.wrong.iter().map(|slip| match slip.mistake {
            Some(mistake) => (
                Loss::Cause {
                    advice: mistake.advice,
                },
                Some(slip),
            ),
            None => (Loss::Rule(slip.step, slip.failure.rule), Some(slip)),
        });
        let asked_for = assessment
            .unwritten
            .iter()
            .filter(|&&step| course.points().of(step) > Score::ZERO);
        let unwritten = asked_for.map(|&step| (Loss::Unwritten(step), None));
        let broken = assessment
            .topics
            .iter()
            .map(|&topic| (Loss::Broken(topic), None));
        for (loss, example) in wrong.chain(unwritten).chain(broken) {
            let tally = tallies.entry(loss).or_insert(Tally {
                loss,
                made_by: Vec::new(),
                examples: Vec::new(),
            });
            if !tally
                .made_by
                .last()
                .is_some_and(|last| std::ptr::eq(*last, row))
            {
                tally.made_by.push(row);
            }
            tally.examples.extend(example);
        }
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    let kind = |loss| {
        (
            matches!(loss, Loss::Broken(_)),
            matches!(loss, Loss::Unwritten(_)),
        )
    };
    tallies.sort_by_key(|tally| (kind(tally.loss), Reverse(tally.made_by.len())));
    tallies
}
