//! A program with some stand-ins switched on, as a puzzle that the suite can make calls on.

use super::program::{Ending, Limits, PRINTS_KEPT, Program};
use cases::{Case, Fields, Outcome, Player, Stop, Subject, Watcher};
use common::{Board, Call, PerStep, Steps};
use harness::parent::{self};
use harness::wire::Orders;
use std::cell::RefCell;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

const ONE_CALL: Duration = Duration::from_secs(1);
const HEAD_START: Duration = Duration::from_secs(2);
const AVERAGE_CALL: Duration = Duration::from_millis(8);
const WHOLE_STEP: Duration = Duration::from_secs(300);

/// What all of a runner's runs have shown, apart from their answers.
#[derive(Debug, Clone, Default)]
pub struct Log {
    /// For each step, the others whose switches its calls reached, stand-in or not.
    pub called: PerStep<Steps>,
    pub time: Duration,
    /// Whether a call was stopped for something that a busy machine could have caused.
    pub is_in_doubt: bool,
}

pub struct Runner<'a> {
    program: &'a Program<'a>,
    orders: Orders,
    /// Limits in place of the full ones. They are for advice, never for a verdict.
    hurry: Option<Limits>,
    log: RefCell<Log>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program<'a>, stand_ins: &Steps) -> Runner<'a> {
        Runner::for_each_step(program, &PerStep::from_fn(|_| stand_ins.clone()))
    }

    /// With the stand-ins that answer during a call of each step.
    pub fn for_each_step(program: &'a Program<'a>, stand_ins: &PerStep<Steps>) -> Runner<'a> {
        let orders = parent::orders(stand_ins);
        Runner {
            program,
            orders,
            hurry: None,
            log: RefCell::default(),
        }
    }

    /// With only `time` for a whole run, and a quarter of it for one call.
    pub fn hurried(self, time: Duration) -> Runner<'a> {
        self.limited(Limits {
            silence: time / 4,
            head_start: time,
            per_answer: Duration::ZERO,
        })
    }

    pub(crate) fn limited(self, limits: Limits) -> Runner<'a> {
        Runner {
            hurry: Some(limits),
            ..self
        }
    }

    pub(crate) fn log(&self) -> Log {
        self.log.borrow().clone()
    }

    /// Makes one call, and gives its outcome and what it printed.
    pub fn call(&self, case: &Case) -> io::Result<(Outcome, String)> {
        self.last_outcome(&[*case], self.orders)
    }

    /// Plays a game, and gives the outcome of its last call and what they all printed.
    pub fn last_of_a_game(&self, calls: &[Call]) -> io::Result<(Outcome, String)> {
        let orders = Orders {
            carries_on: true,
            ..self.orders
        };
        let cases: Vec<Case> = calls
            .iter()
            .map(|&call| Fields::from_board(Board::GOAL).call(call))
            .collect();
        self.last_outcome(&cases, orders)
    }

    pub fn prints_of(&self, cases: &[Case]) -> io::Result<String> {
        Ok(self.last_outcome(cases, self.orders)?.1)
    }

    fn last_outcome(&self, cases: &[Case], orders: Orders) -> io::Result<(Outcome, String)> {
        let mut outcome = Outcome::Stopped(Stop::Aborted);
        let orders = Orders {
            shows_prints: true,
            ..orders
        };
        self.one_by_one(cases, orders, &mut |_, seen| {
            outcome = seen;
            ControlFlow::Continue(())
        })?;
        let prints = self.program.take_prints()?;
        Ok((explained_by(outcome, &prints), prints))
    }

    fn in_batches(&self, cases: &[Case], orders: Orders, watcher: &mut Watcher) -> io::Result<()> {
        let ending = self.run_once(cases, orders, watcher)?;
        if let None | Some(Stop::Stuck | Stop::TooSlow) = ending.stop {
            report_stop(cases, &ending, watcher);
            return Ok(());
        }
        // A crash loses the answers that were not yet sent, so any later call may be to blame.
        // A game has to be played again from its start.
        let first = if orders.carries_on {
            0
        } else {
            ending.answered
        };
        let mut next = first;
        self.one_by_one(&cases[first..], orders, &mut |case, outcome| {
            next += 1;
            match next > ending.answered || matches!(outcome, Outcome::Stopped(_)) {
                true => watcher(case, outcome),
                false => ControlFlow::Continue(()),
            }
        })
    }

    fn one_by_one(&self, cases: &[Case], orders: Orders, watcher: &mut Watcher) -> io::Result<()> {
        let ending = self.run_once(
            cases,
            Orders {
                one_by_one: true,
                ..orders
            },
            watcher,
        )?;
        report_stop(cases, &ending, watcher);
        Ok(())
    }

    fn run_once(
        &self,
        cases: &[Case],
        orders: Orders,
        watcher: &mut Watcher,
    ) -> io::Result<Ending> {
        if cases.is_empty() {
            return Ok(Ending::default());
        }
        let limits = self.hurry.unwrap_or(Limits {
            silence: ONE_CALL,
            head_start: HEAD_START,
            per_answer: AVERAGE_CALL.min(WHOLE_STEP / cases.len() as u32),
        });
        let ending = self.program.run(cases, orders, limits, watcher)?;
        let mut log = self.log.borrow_mut();
        for (step, called) in ending.called.iter() {
            log.called[step].extend(called);
        }
        log.time += ending.time.charged();
        log.is_in_doubt |= match ending.stop {
            Some(Stop::Stuck | Stop::TooSlow) => ending.time.was_mostly_waiting(),
            stop => matches!(stop, Some(Stop::Flood | Stop::Aborted)),
        };
        Ok(ending)
    }
}

fn report_stop(cases: &[Case], ending: &Ending, watcher: &mut Watcher) {
    if let Some(stop) = ending.stop {
        let _ = watcher(&cases[ending.answered], Outcome::Stopped(stop));
    }
}

impl Subject for Runner<'_> {
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        self.in_batches(cases, self.orders, watcher)
    }
}

impl Player for Runner<'_> {
    fn play(&self, calls: &[Call], watcher: &mut Watcher) -> io::Result<()> {
        let mut fields = Fields::from_board(Board::GOAL);
        let cases: Vec<Case> = calls.iter().map(|&call| fields.call(call)).collect();
        let orders = Orders {
            carries_on: true,
            ..self.orders
        };
        self.in_batches(&cases, orders, &mut |sent, mut outcome| {
            let case = fields.call(sent.call);
            let Outcome::Returned { after, .. } = &mut outcome else {
                let _ = watcher(&case, outcome);
                return ControlFlow::Break(());
            };
            match case.call {
                Call::GameWon | Call::GetMoves | Call::GetTile(_) | Call::Display => {
                    *after = fields
                }
                _ => fields = *after,
            }
            watcher(&case, outcome)
        })
    }
}

/// A stuck call that never stops printing is a flood.
pub fn explained_by(outcome: Outcome, prints: &str) -> Outcome {
    match outcome {
        Outcome::Stopped(Stop::Stuck) if prints.len() as u64 > PRINTS_KEPT / 16 => {
            Outcome::Stopped(Stop::Flood)
        }
        outcome => outcome,
    }
}
