//! Decides which steps are right, from a table of what each step's tests showed, with and without
//! stand-ins: the kit's own right methods, run in place of the student's. This module runs no
//! student code.
//!
//! # Example
//!
//! A student's `empty` is wrong. Their `legal_move` calls it, and passes once the other methods
//! have stand-ins, so `legal_move` is excused and earns its points. Their `reset` also passes only
//! with stand-ins, but all that it calls is a `new` that passes. So the mistake must be in `reset`.
//!
//! ```
//! use common::{PerStep, Step, Steps};
//! use engine::table::{Decision, Evidence, decide};
//!
//! let mut table = PerStep::from_fn(|_| Evidence::Passes);
//! table[Step::Empty] = Evidence::AlwaysFails;
//! table[Step::LegalMove] = Evidence::NeedsStandIns(Steps::from([Step::Empty]));
//! table[Step::Reset] = Evidence::NeedsStandIns(Steps::from([Step::New]));
//!
//! let decisions = decide(&table);
//! assert_eq!(decisions[Step::Empty], Decision::Wrong);
//! assert_eq!(decisions[Step::LegalMove], Decision::Excused);
//! assert_eq!(decisions[Step::Reset], Decision::Unexcused);
//! assert_eq!(decisions[Step::New], Decision::Right);
//! ```

use common::{PerStep, Step, Steps};

/// What running one step's tests showed, with and without the kit's own right methods (stand-ins)
/// in place of the other steps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Evidence {
    /// The step's method is missing, does not compile or has a changed header, so its tests could
    /// not be run.
    Broken,
    /// The step passes in the file as written, or with the kit's own right methods replacing only
    /// steps that cannot be run or have mistakes of their own.
    Passes,
    /// The step passes only when the kit's own right methods (stand-ins) replace all the other
    /// steps. The set holds the steps that it called in that run.
    NeedsStandIns(Steps),
    /// The step fails even when the kit's own right methods replace all the other steps, so the
    /// mistake is its own.
    AlwaysFails,
}

/// Whether a step is right, and why. Only `Right` and `Excused` earn the step's points.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    Right,
    /// The step counts as right, since it fails only because it calls a step that is not right.
    Excused,
    Broken,
    /// The step has a mistake of its own: it fails even when the kit's own right methods replace
    /// all the other steps.
    Wrong,
    /// The step and these other steps call each other and none does the work, as when `new` only
    /// calls `reset` and `reset` only calls `new`.
    Circle(Steps),
    /// The step passes when it calls the kit's own right methods, but fails with the student's
    /// although those are right. So it relies on something that a right method need not do, and is
    /// not right.
    Unexcused,
}

pub fn decide(table: &PerStep<Evidence>) -> PerStep<Decision> {
    PerStep::from_fn(|step| match table[step] {
        Evidence::Broken => Decision::Broken,
        Evidence::Passes => Decision::Right,
        Evidence::AlwaysFails => Decision::Wrong,
        Evidence::NeedsStandIns(_) if is_in_a_circle(table, step) => {
            Decision::Circle(circle_of(table, step))
        }
        Evidence::NeedsStandIns(_) if has_an_excuse(table, step) => Decision::Excused,
        Evidence::NeedsStandIns(_) => Decision::Unexcused,
    })
}

impl Decision {
    /// The other steps in this step's circle of calls, or an empty set if it is in no circle.
    pub fn circle(&self) -> Steps {
        match self {
            Decision::Circle(others) => others.clone(),
            _ => Steps::new(),
        }
    }
}

/// Whether `step` depends on itself through other steps that, like it, pass only when the kit's
/// right methods replace the steps that they call. A circle of calls that includes a step with a
/// mistake of its own does not count.
fn is_in_a_circle(table: &PerStep<Evidence>, step: Step) -> bool {
    dependencies(table, step).contains(&step)
}

fn circle_of(table: &PerStep<Evidence>, step: Step) -> Steps {
    let mut others = dependencies(table, step);
    others.retain(|&other| other != step && dependencies(table, other).contains(&step));
    others
}

/// Whether `step` depends on a step that is not right, which excuses its failure. A right step is
/// no excuse: otherwise all nine steps could count as right in a file whose game does not work.
fn has_an_excuse(table: &PerStep<Evidence>, step: Step) -> bool {
    // A dependency that itself passes only with the kit's right methods also counts. Either that
    // dependency is not right, or it is excused by a step that excuses `step` too.
    dependencies(table, step)
        .iter()
        .any(|&other| table[other] != Evidence::Passes)
}

/// The steps that `step` calls, the steps that those call, and so on. A step's calls are followed
/// only if it needs the kit's right methods (stand-ins) in order to pass.
fn dependencies(table: &PerStep<Evidence>, step: Step) -> Steps {
    let (mut reached, mut waiting) = (Steps::new(), vec![step]);
    while let Some(next) = waiting.pop() {
        if let Evidence::NeedsStandIns(called) = &table[next] {
            waiting.extend(called.difference(&reached));
            reached.extend(called);
        }
    }
    reached
}
