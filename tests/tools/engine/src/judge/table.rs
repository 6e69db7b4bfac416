//! Decides which steps are right, from what their trials showed. Nothing here runs anything.

use common::{PerStep, Step, Steps};

/// What a step's trials showed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Row {
    /// It could not be run.
    Broken,
    /// It passes beside the student's own methods: all of them, or those that are no slip.
    Passes,
    /// It passes only once all the others have stand-ins, and then it calls these.
    Leans(Steps),
    /// It fails even then, so it holds a slip of its own.
    Fails,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ruling {
    Right,
    /// Right, and failing only because of a step that it leans on.
    Excused,
    Broken,
    Slip,
    /// It and these others only pass the work round.
    Circle(Steps),
    /// It fails beside right methods, so it counts on something that they do not promise.
    Unexcused,
}

pub fn decide(table: &PerStep<Row>) -> PerStep<Ruling> {
    PerStep::from_fn(|step| match table[step] {
        Row::Broken => Ruling::Broken,
        Row::Passes => Ruling::Right,
        Row::Fails => Ruling::Slip,
        Row::Leans(_) if is_in_a_circle(table, step) => Ruling::Circle(circle_of(table, step)),
        Row::Leans(_) if has_an_excuse(table, step) => Ruling::Excused,
        Row::Leans(_) => Ruling::Unexcused,
    })
}

impl Ruling {
    pub fn circle(&self) -> Steps {
        match self {
            Ruling::Circle(others) => others.clone(),
            _ => Steps::new(),
        }
    }
}

/// A circle through a slip does not count, since a slip leans on nothing.
fn is_in_a_circle(table: &PerStep<Row>, step: Step) -> bool {
    leant_on(table, step).contains(&step)
}

fn circle_of(table: &PerStep<Row>, step: Step) -> Steps {
    let mut others = leant_on(table, step);
    others.retain(|&other| other != step && leant_on(table, other).contains(&step));
    others
}

/// Only a step that is not right is one. Otherwise nine right steps could hide a fault.
fn has_an_excuse(table: &PerStep<Row>, step: Step) -> bool {
    // One that leans in its turn is either not right, or has an excuse that serves for both.
    leant_on(table, step)
        .iter()
        .any(|&other| table[other] != Row::Passes)
}

/// The steps that this one leans on, those that they lean on, and so on.
fn leant_on(table: &PerStep<Row>, step: Step) -> Steps {
    let (mut reached, mut waiting) = (Steps::new(), vec![step]);
    while let Some(next) = waiting.pop() {
        if let Row::Leans(called) = &table[next] {
            waiting.extend(called.difference(&reached));
            reached.extend(called);
        }
    }
    reached
}
