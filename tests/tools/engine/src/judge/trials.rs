//! Runs each step's tests with different sets of stand-ins, to learn whether a failure is the
//! step's own.

use super::shortcuts;
use super::table::{Decision, Evidence};
use crate::run::program::Program;
use crate::run::runner::Runner;
use cases::{FailedCall, Outcome};
use common::{PerStep, Step, Steps};
use std::io;
use std::time::Duration;

/// The result of running one step's tests with one set of stand-ins.
#[derive(Clone, Default)]
pub struct Trial {
    pub stand_ins: Steps,
    /// The first call that broke a rule, or `None` if the step passed.
    pub failed_call: Option<FailedCall>,
    /// The other steps that the tested step called, whether a stand-in or the student's method
    /// answered.
    pub called: Steps,
    pub time: Duration,
    /// Whether a busy machine could have caused the trial to fail, as by a timeout.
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

/// Runs trials on one program, and remembers them so that none is run twice.
pub struct Trials<'a> {
    program: &'a Program<'a>,
    broken: Steps,
    /// The steps found so far to have a mistake of their own: they fail even with stand-ins for all
    /// the other steps.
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

    /// Records a passing trial for each step that a quick check shows to pass, so that its ordinary
    /// trial need not be run.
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

    /// Runs the trials, and gives the evidence for each step. A first round finds the steps with
    /// mistakes of their own, so that the second can try every step with stand-ins for all of
    /// those.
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
        // Try with stand-ins for the wrong steps first. If a wrong method loops for ever, its
        // callers then pass without waiting for a timeout.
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

    /// The trial on which the step's verdict is reported. That trial is a pass if `decision` earns
    /// the points, and a failure if not.
    pub fn deciding(&mut self, step: Step, decision: &Decision) -> io::Result<Trial> {
        let usual = self.with_wrong_replaced(step)?;
        match decision {
            Decision::Right if !usual.passed() => self.as_written(step),
            Decision::Excused => self.with_all_replaced(step),
            // A wrong method in a circle of calls overflows the stack, which tells the student
            // little. With stand-ins for all the others, the trial shows the method's own mistake.
            Decision::Wrong if usual.was_stopped() => self.with_all_replaced(step),
            _ => Ok(usual),
        }
    }

    /// Tries `step` with the student's own methods, apart from the broken ones.
    fn as_written(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, self.broken.clone())
    }

    /// Tries `step` with stand-ins for the steps that are broken or known to be wrong.
    fn with_wrong_replaced(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, &self.broken | &self.wrong_steps)
    }

    /// Tries `step` with stand-ins for all the other steps.
    fn with_all_replaced(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, Step::ALL.into())
    }

    /// Runs the tests of `step` with these stand-ins, but never with a stand-in for `step` itself.
    /// An earlier trial is reused if its stand-ins differ only for methods that it never called.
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
