//! Runs each step's tests, as the file is and with stand-ins.

use super::shortcuts;
use super::table::{Row, Ruling};
use crate::run::program::Program;
use crate::run::runner::Runner;
use cases::{FailedCall, Outcome};
use common::{PerStep, Step, Steps};
use std::io;
use std::time::Duration;

/// One run of one step's tests.
#[derive(Clone, Default)]
pub struct Trial {
    pub stand_ins: Steps,
    pub failure: Option<FailedCall>,
    /// The other steps that it called, stand-in or not.
    pub called: Steps,
    pub time: Duration,
    /// Whether a busy machine could have caused its failure.
    pub is_in_doubt: bool,
}

impl Trial {
    fn passed(&self) -> bool {
        self.failure.is_none()
    }

    fn was_stopped(&self) -> bool {
        let outcome = self.failure.as_ref().map(|failure| &failure.outcome);
        matches!(outcome, Some(Outcome::Stopped(_)))
    }
}

pub struct Trials<'a> {
    program: &'a Program<'a>,
    broken: Steps,
    /// The steps found so far to fail even with stand-ins for all the others.
    slips: Steps,
    made: PerStep<Vec<Trial>>,
}

impl<'a> Trials<'a> {
    pub fn new(program: &'a Program<'a>, broken: Steps) -> Trials<'a> {
        Trials {
            program,
            broken,
            slips: Steps::new(),
            made: PerStep::default(),
        }
    }

    pub fn take_shortcuts(&mut self) -> io::Result<()> {
        for (step, called) in shortcuts::passes(self.program, &self.broken)? {
            let stand_ins = self.broken.clone();
            self.made[step].push(Trial {
                stand_ins,
                called,
                ..Trial::default()
            });
        }
        Ok(())
    }

    /// The first round finds the slips, so that in the second every step is tried beside them all.
    pub fn table(&mut self) -> io::Result<PerStep<Row>> {
        for step in Step::ALL {
            if self.row(step)? == Row::Fails {
                self.slips.insert(step);
            }
        }
        let mut table = PerStep::from_fn(|_| Row::Broken);
        for step in Step::ALL {
            table[step] = self.row(step)?;
        }
        Ok(table)
    }

    fn row(&mut self, step: Step) -> io::Result<Row> {
        if self.broken.contains(&step) {
            return Ok(Row::Broken);
        }
        // In this order, a slip that never returns does not hold up its callers too.
        if self.beside_the_slips(step)?.passed() || self.as_it_is(step)?.passed() {
            return Ok(Row::Passes);
        }
        let alone = self.alone(step)?;
        Ok(match alone.passed() {
            true => Row::Leans(alone.called),
            false => Row::Fails,
        })
    }

    /// The trial that bears out the ruling. It passes just when the step is right.
    pub fn deciding(&mut self, step: Step, ruling: &Ruling) -> io::Result<Trial> {
        let beside_the_slips = self.beside_the_slips(step)?;
        match ruling {
            Ruling::Right if !beside_the_slips.passed() => self.as_it_is(step),
            Ruling::Excused => self.alone(step),
            // A slip that closes a circle overflows the stack, which says little about the slip.
            Ruling::Slip if beside_the_slips.was_stopped() => self.alone(step),
            _ => Ok(beside_the_slips),
        }
    }

    fn as_it_is(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, self.broken.clone())
    }

    fn beside_the_slips(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, &self.broken | &self.slips)
    }

    fn alone(&mut self, step: Step) -> io::Result<Trial> {
        self.trial(step, Step::ALL.into())
    }

    /// An earlier trial serves again if each method that it called would be the same one now.
    fn trial(&mut self, step: Step, mut stand_ins: Steps) -> io::Result<Trial> {
        stand_ins.remove(&step);
        let is_the_same = |made: &&Trial| made.called.is_disjoint(&(&made.stand_ins ^ &stand_ins));
        if let Some(made) = self.made[step].iter().find(is_the_same) {
            return Ok(Trial {
                stand_ins,
                ..made.clone()
            });
        }
        let runner = Runner::new(self.program, &stand_ins);
        let failure = cases::first_failure(&runner, cases::of_step(step)?)?;
        let log = runner.log();
        let trial = Trial {
            failure,
            called: log.called[step].clone(),
            time: log.time,
            is_in_doubt: log.is_in_doubt,
            stand_ins,
        };
        self.made[step].push(trial.clone());
        Ok(trial)
    }
}
