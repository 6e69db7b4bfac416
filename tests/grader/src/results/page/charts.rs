//! The numbers behind the two charts.

use crate::results::row::Row;
use common::Step;
use engine::{Course, Score};
use minijinja::{Value, context};

/// One for each tenth of the points, and one for full marks or more.
const BARS: usize = 11;

/// The final scores. Someone with nothing to grade may be a teammate, so their 0 is left out.
pub fn spread(rows: &[Row], course: &Course) -> Value {
    let mut scores = Vec::new();
    let (mut absent, mut unscored) = (0, 0);
    for row in rows {
        match row.score() {
            _ if row.is_absent() => absent += 1,
            None => unscored += 1,
            Some(score) => scores.push(score),
        }
    }
    scores.sort();
    let total = course.points().total();
    let mut bars = [0_usize; BARS];
    for &score in &scores {
        bars[bar_for(score, total)] += 1;
    }
    context! {
        bars,
        absent,
        unscored,
        count => scores.len(),
        median => median(&scores).map(|median| median.to_string()),
    }
}

fn bar_for(score: Score, total: Score) -> usize {
    // Whole hundredths, so that a score on the edge of a bar is never rounded into the one below.
    let hundredths = |score: Score| (score.number() * 100.0).round() as usize;
    match score >= total {
        true => BARS - 1,
        false => hundredths(score) * (BARS - 1) / hundredths(total),
    }
}

fn median(sorted: &[Score]) -> Option<Score> {
    let upper = *sorted.get(sorted.len() / 2)?;
    let lower = sorted[(sorted.len() - 1) / 2];
    Some((lower + upper).scaled(Score::whole(1), Score::whole(2)))
}

pub fn steps(rows: &[Row], course: &Course) -> Value {
    let facts = |step: Step| {
        let passed = rows.iter().filter(|row| row.mark.right.contains(&step));
        context! {
            number => step.number(),
            name => step.name(),
            passed => passed.count(),
            is_given => course.given.contains(&step),
        }
    };
    Step::ALL.map(facts).into()
}
