//! Runs each step's tests with different sets of other steps replaced by stand-ins, the kit's own
//! right methods, to learn whether a failure is the step's own.

use super::shortcuts;
use super::table::{Decision, Evidence};
use crate::run::program::Program;
use crate::run::runner::Runner;
use cases::{FailedCall, Outcome};
use common::{PerStep, Step, Steps};
use std::io;
use std::time::Duration;

/// The result of running one step's tests with one set of other steps replaced by stand-ins, the
/// kit's own right methods.
#[derive(Clone, Default)]
pub struct Trial {
    pub stand_ins: Steps,
    /// The first test call that went wrong, or `None` if the step passed.
    pub failed_call: Option<FailedCall>,
    /// The other steps that the tested step called, whether the student's method ran or the kit's
    /// replacement for it.
    pub called: Steps,
    pub time: Duration,
    /// Whether a busy machine could have caused this test run to fail, as by a timeout.
    pub is_in_doubt: bool,
    pub is_from_a_shortcut: bool,
}

impl Trial {
    fn passed(&self) -> bool {
        self.failed_call.is_none()
    }

    fn was_stopped(&self) -> bool {
        let outcome = self.failed_call.as_ref().map(|call| &call.outcome);
        matches!(outcome, Some(Outcome::Stopped(_)))
    }
}

/// Runs trials on one student's program, and remembers them so that none is run twice. A trial is
/// one run of a step's tests, with some other steps replaced by the kit's right methods.
pub struct Trials<'a> {
    program: &'a Program<'a>,
    broken: Steps,
    /// The steps found so far to have a mistake of their own: they fail even when the kit's own
    /// right methods replace all the other steps.
    wrong_steps: Steps,
    made: PerStep<Vec<Trial>>,
}

impl<'a> Trials<'a> {
    pub fn new(program: &'a Program<'a>, broken: Steps) -> Trials<'a> {
        Trials {
            program,
            broken,
            wrong_steps: Steps::new(),
            made: PerStep::default(),
        }
    }

    /// Records a pass for each step that a quick check shows to pass, so that it need not be tested
    /// in the ordinary way.
    pub fn take_shortcuts(&mut self) -> io::Result<()> {
        for (step, called) in shortcuts::passes(self.program, &self.broken)? {
            let stand_ins = self.broken.clone();
            self.made[step].push(Trial {
                stand_ins,
                called,
                is_from_a_shortcut: true,
                ..Trial::default()
            });
        }
        Ok(())
    }

    /// Runs each step's tests, and gives what they showed. A first round finds the steps with
    /// mistakes of their own, so that the second can try every step with the kit's own right
    /// methods in place of all of those.
    pub fn table(&mut self) -> io::Result<PerStep<Evidence>> {
        for step in Step::ALL {
            if self.evidence(step)? == Evidence::AlwaysFails {
                self.wrong_steps.insert(step);
            }
        }
        let mut table = PerStep::from_fn(|_| Evidence::Broken);
        for step in Step::ALL {
            table[step] = self.evidence(step)?;
        }
        Ok(table)
    }

    fn evidence(&mut self, step: Step) -> io::Result<Evidence> {
        if self.broken.contains(&step) {
            return Ok(Evidence::Broken);
        }
        // Try first with the kit's right methods in place of the wrong steps. If a wrong method
        // loops for ever, its callers then pass without waiting for a timeout.
        if self.with_wrong_replaced(step)?.passed() || self.as_written(step)?.passed() {
            return Ok(Evidence::Passes);
        }
        let trial = self.with_all_replaced(step)?;
        if trial.passed() {
            Ok(Evidence::NeedsStandIns(trial.called))
        } else {
            Ok(Evidence::AlwaysFails)
        }
    }

    /// The run of the step's tests on which its verdict is reported. That run is a pass if
    /// `decision` earns the points, and a failure if not.
    pub fn deciding(&mut self, step: Step, decision: &Decision) -> io::Result<Trial> {
        let usual = self.with_wrong_replaced(step)?;
        match decision {
            Decision::Right if !usual.passed() => self.as_written(step),
            Decision::Excused => self.with_all_replaced(step),
            // A wrong method in a circle of calls overflows the stack, which tells the student
            // little. With the kit's right methods in place of all the others, the run shows the
            // method's own mistake.
            Decision::Wrong if usual.was_stopped() => self.with_all_replaced(step),
            _ => Ok(usual),
        }
    }

    /// Tests `step` with the student's own methods, apart from those that do not compile or have a
    /// changed header.
    fn as_written(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, self.broken.clone())
    }

    /// Tests `step` with the kit's own right methods in place of the steps that cannot be run or
    /// are known to be wrong.
    fn with_wrong_replaced(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, &self.broken | &self.wrong_steps)
    }

    /// Tests `step` with the kit's own right methods in place of all the other steps.
    fn with_all_replaced(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, Step::ALL.into())
    }

    /// Runs the tests of `step` with the kit's own right methods in place of the steps in
    /// `stand_ins`, but never in place of `step` itself. An earlier run is reused if its
    /// `stand_ins` differ only in methods that it never called.
    fn trial(&mut self, step: Step, mut stand_ins: Steps) -> io::Result<Trial> {
        stand_ins.remove(&step);
        let is_the_same = |made: &&Trial| {
            let agrees = |other| made.stand_ins.contains(other) == stand_ins.contains(other);
            made.called.iter().all(agrees)
        };
        if let Some(made) = self.made[step].iter().find(is_the_same) {
            return Ok(Trial {
                stand_ins,
                ..made.clone()
            });
        }
        let runner = Runner::new(self.program, &stand_ins);
        let failed_call = cases::first_failure(&runner, cases::of_step(step)?)?;
        let log = runner.log();
        let trial = Trial {
            failed_call,
            called: log.called[step].clone(),
            time: log.time,
            is_in_doubt: log.is_in_doubt,
            is_from_a_shortcut: false,
            stand_ins,
        };
        self.made[step].push(trial.clone());
        Ok(trial)
    }
}
