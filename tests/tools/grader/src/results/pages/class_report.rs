//! Supplies the values for `report.html`, which can be shown to the whole class: counts, and
//! drawings of failed calls that cannot identify a student.

use crate::results::gate::check_finished;
use crate::results::mistakes::{Tally, tally};
use crate::results::row::GradeRow;
use crate::text::{LazyRegex, regex};
use cases::{Answer, FailedCall, Outcome};
use common::Step;
use common::text::printable;
use engine::{Course, Score};
use minijinja::{Value, context};

/// The number of bars in the chart of scores: one for each tenth of the points, and one for full
/// marks or more.
const BARS: usize = 11;

pub fn values(rows: &[GradeRow], course: &Course) -> Value {
    context! {
        heading => course.heading(),
        total => course.max_score().to_string(),
        size => rows.len(),
        judged => rows.iter().filter(|row| row.assessment.is_judged()).count(),
        spread => spread(rows, course),
        steps => steps(rows, course),
        mistakes => tally(rows).iter().map(mistake).collect::<Value>(),
    }
}

/// The template's values for one reason for losing points, with a drawing of an example if any.
pub fn mistake(tally: &Tally) -> Value {
    let example = typical_call(&tally.failed_calls);
    // A panic's message is the student's own text, so it is not shown to the class.
    let remark = example.and_then(|call| match call.outcome {
        Outcome::Panicked(_) => None,
        _ => call.remark(),
    });
    context! {
        heading => tally.reason.heading(),
        sentence => tally.reason.sentence(),
        steps => tally.wrong_steps.iter().map(|step| step.name()).collect::<Value>(),
        count => tally.students.len(),
        drawing => example.map(|call| printable(&call.drawing())),
        remark => remark.map(|text| printable(&text)),
    }
}

/// Chooses the failed call to draw for the class: one that fails in the commonest way. The first
/// call would not do, since that student's file may have a second, unrelated mistake.
fn typical_call<'a>(calls: &[&'a FailedCall]) -> Option<&'a FailedCall> {
    let count_alike = |call: &FailedCall| {
        let is_alike = |other: &&&FailedCall| rule_and_answer(other) == rule_and_answer(call);
        calls.iter().filter(is_alike).count()
    };
    let fit_to_show = calls.iter().copied().filter(|call| is_anonymous(call));
    fit_to_show.take(20).max_by_key(|call| count_alike(call))
}

/// The rule that a call broke, and the answer that it returned, if it returned. Two calls that
/// agree in both count as failing in the same way.
fn rule_and_answer(call: &FailedCall) -> (&str, Option<&Answer>) {
    match &call.outcome {
        Outcome::Returned { answer, .. } => (call.rule, Some(answer)),
        _ => (call.rule, None),
    }
}

/// Whether a failed call can be shown without identifying its student. The picture and the board
/// that their code made must hold no letter, which could spell a name, and no number of three
/// digits or more, which could be an id.
fn is_anonymous(call: &FailedCall) -> bool {
    static LONG_NUMBER: LazyRegex = regex!(r"\d{3}");
    let Outcome::Returned { answer, after } = &call.outcome else {
        return true;
    };
    let drawn = match answer {
        Answer::Picture(picture) => picture.as_str(),
        _ => "",
    };
    let mut signs = drawn.chars().chain(after.board.iter().copied());
    !signs.any(char::is_alphabetic) && !LONG_NUMBER.is_match(&format!("{answer} {after}"))
}

/// The values for the chart of finished scores. Students with nothing to grade are counted apart,
/// and not charted as 0, since a teammate may have handed in their work.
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

/// The index of the chart's bar that `score` falls in: 0 for under 10% of `total`, 1 for under 20%,
/// and so on.
fn bar_for(score: Score, total: Score) -> usize {
    // The division uses whole hundredths, so that floating-point error cannot drop a score of
    // exactly 70% into the bar below.
    let hundredths = |score: Score| (score.number() * 100.0).round() as usize;
    if score >= total {
        BARS - 1
    } else {
        hundredths(score) * (BARS - 1) / hundredths(total)
    }
}

fn median(sorted: &[Score]) -> Option<Score> {
    let upper = *sorted.get(sorted.len() / 2)?;
    let lower = sorted[(sorted.len() - 1) / 2];
    Some((lower + upper).scaled(Score::whole(1), Score::whole(2)))
}

/// The template's values for each of the nine steps, with how many students passed it.
pub fn steps(rows: &[GradeRow], course: &Course) -> Value {
    let values = |step: Step| {
        let passed = rows.iter().filter(|row| row.assessment.passes(step));
        context! {
            number => step.number(),
            name => step.name(),
            passed => passed.count(),
            is_given => course.given.contains(&step),
        }
    };
    Step::ALL.map(values).into()
}
