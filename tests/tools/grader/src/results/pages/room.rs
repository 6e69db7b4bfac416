//! What `report.html` shows: counts, and drawings that hold no text of a student's.

use crate::mark::Diagnosed;
use crate::results::gate::check_finished;
use crate::results::mistakes::{Tally, tally};
use crate::results::row::GradeRow;
use crate::text::{LazyRegex, regex};
use cases::{Answer, FailedCall, Outcome};
use common::Step;
use common::text::printable;
use engine::{Course, Score};
use minijinja::{Value, context};

/// One for each tenth of the points, and one for full marks or more.
const BARS: usize = 11;

pub fn facts(rows: &[GradeRow], course: &Course) -> Value {
    context! {
        heading => course.heading(),
        total => course.max_score().to_string(),
        size => rows.len(),
        judged => rows.iter().filter(|row| row.assessment.is_judged()).count(),
        spread => spread(rows, course),
        steps => steps(rows, course),
        mistakes => Value::from_iter(tally(rows, course).iter().map(mistake)),
    }
}

pub fn mistake(tally: &Tally) -> Value {
    // One file may fail first for a second slip, so the example fails as most of them do.
    let examples = || tally.examples.iter();
    let breakers = |example: &&&Diagnosed| {
        let is_alike = |other: &&&Diagnosed| gist(&other.failure) == gist(&example.failure);
        examples().filter(is_alike).count()
    };
    let fit_to_show = examples().filter(|one| is_wordless(&one.failure));
    let example = fit_to_show.take(20).max_by_key(breakers);
    let remark = |failure: &FailedCall| match failure.outcome {
        Outcome::Panicked(_) => None,
        _ => failure.remark(),
    };
    context! {
        heading => tally.loss.heading(),
        sentence => tally.loss.sentence(),
        steps => Value::from_iter(tally.steps().into_iter().map(Step::name)),
        count => tally.made_by.len(),
        drawing => example.map(|one| printable(&one.failure.drawing())),
        remark => example.and_then(|one| remark(&one.failure)).map(|text| printable(&text)),
    }
}

/// The rule that was broken, and with what answer.
fn gist(failure: &FailedCall) -> (&str, Option<&Answer>) {
    match &failure.outcome {
        Outcome::Returned { answer, .. } => (failure.rule, Some(answer)),
        _ => (failure.rule, None),
    }
}

/// Whether what the student's code drew, or put on the board, could spell no name and no id.
fn is_wordless(failure: &FailedCall) -> bool {
    static LONG_NUMBER: LazyRegex = regex!(r"\d{3}");
    let Outcome::Returned { answer, after } = &failure.outcome else {
        return true;
    };
    let drawn = match answer {
        Answer::Picture(picture) => picture.as_str(),
        _ => "",
    };
    let mut signs = drawn.chars().chain(after.board.iter().copied());
    !signs.any(char::is_alphabetic) && !LONG_NUMBER.is_match(&format!("{answer} {after}"))
}

/// The finished scores. Someone with nothing to grade may be a teammate, so their 0 is left out.
fn spread(rows: &[GradeRow], course: &Course) -> Value {
    let mut scores = Vec::new();
    let (mut absent, mut unscored) = (0, 0);
    for row in rows {
        match row.score().filter(|_| check_finished(&row.facts).is_ok()) {
            _ if row.is_absent() => absent += 1,
            None => unscored += 1,
            Some(score) => scores.push(score),
        }
    }
    scores.sort();
    let total = course.max_score();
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

pub fn steps(rows: &[GradeRow], course: &Course) -> Value {
    let facts = |step: Step| {
        let passed = rows.iter().filter(|row| row.assessment.passes(step));
        context! {
            number => step.number(),
            name => step.name(),
            passed => passed.count(),
            is_given => course.given.contains(&step),
        }
    };
    Step::ALL.map(facts).into()
}
