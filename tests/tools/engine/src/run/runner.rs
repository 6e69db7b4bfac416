//! Makes the tests' calls on a student's program, with a chosen set of its methods replaced by
//! stand-ins, the kit's own right methods.

use super::program::{Limits, PRINTS_KEPT, Program, RunSummary};
use cases::{Case, Fields, Outcome, Player, Stop, Subject, Watcher};
use common::{Board, Call, PerStep, Steps};
use harness::parent;
use harness::wire::Settings;
use std::cell::RefCell;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

/// The longest that one call may take.
const ONE_CALL: Duration = Duration::from_secs(1);
/// The time that a run of a student's program is allowed before any call has been answered.
const HEAD_START: Duration = Duration::from_secs(2);
/// The time that each answered call adds to the time limit for a run of a student's program, unless
/// the total would pass `WHOLE_STEP`.
const AVERAGE_CALL: Duration = Duration::from_millis(8);
const WHOLE_STEP: Duration = Duration::from_secs(300);

/// What one `Runner` has observed over all its runs, apart from the answers themselves.
#[derive(Debug, Clone, Default)]
pub struct RunLog {
    /// For each step, the other steps that it called, whether the student's method ran or the kit's
    /// replacement for it.
    pub called: PerStep<Steps>,
    pub time: Duration,
    /// Whether a call was stopped for a reason that a busy machine could have caused, such as a
    /// timeout while waiting.
    pub is_in_doubt: bool,
}

/// A student's program with some methods replaced by the kit's own right ones (stand-ins), ready to
/// answer test calls or play games.
pub struct Runner<'a> {
    program: &'a Program<'a>,
    settings: Settings,
    /// Time limits to use in place of the usual ones. These are set only to explain a failure or to
    /// try for a quick pass, so exceeding them never costs a step its points.
    shorter_limits: Option<Limits>,
    log: RefCell<RunLog>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program<'a>, stand_ins: &Steps) -> Runner<'a> {
        Runner::for_each_step(program, &PerStep::from_fn(|_| stand_ins.clone()))
    }

    /// Makes a runner in which, during a test call of `step`, the kit's own right methods replace
    /// the student's for the steps in `stand_ins[step]`.
    pub fn for_each_step(program: &'a Program<'a>, stand_ins: &PerStep<Steps>) -> Runner<'a> {
        let settings = parent::settings(stand_ins);
        Runner {
            program,
            settings,
            shorter_limits: None,
            log: RefCell::default(),
        }
    }

    /// Shortens this runner's limits to `time` for a whole run, and a quarter of `time` for one
    /// call.
    pub fn hurried(self, time: Duration) -> Runner<'a> {
        self.limited(Limits {
            silence: time / 4,
            head_start: time,
            per_answer: Duration::ZERO,
        })
    }

    pub(crate) fn limited(self, limits: Limits) -> Runner<'a> {
        Runner {
            shorter_limits: Some(limits),
            ..self
        }
    }

    pub(crate) fn log(&self) -> RunLog {
        self.log.borrow().clone()
    }

    /// Makes one call, and gives its outcome and the text that it printed.
    pub fn call(&self, case: &Case) -> io::Result<(Outcome, String)> {
        self.last_outcome(&[*case], self.settings)
    }

    /// Plays `calls` as one game, and gives the outcome of the last call and the text that all the
    /// calls printed.
    pub fn last_of_a_game(&self, calls: &[Call]) -> io::Result<(Outcome, String)> {
        let settings = Settings {
            is_a_game: true,
            ..self.settings
        };
        let cases: Vec<Case> = calls
            .iter()
            .map(|&call| Fields::from_board(Board::GOAL).call(call))
            .collect();
        self.last_outcome(&cases, settings)
    }

    pub fn prints_of(&self, cases: &[Case]) -> io::Result<String> {
        Ok(self.last_outcome(cases, self.settings)?.1)
    }

    fn last_outcome(&self, cases: &[Case], settings: Settings) -> io::Result<(Outcome, String)> {
        let mut outcome = Outcome::Stopped(Stop::Aborted);
        let settings = Settings {
            shows_prints: true,
            ..settings
        };
        self.one_by_one(cases, settings, &mut |_, seen| {
            outcome = seen;
            ControlFlow::Continue(())
        })?;
        let prints = self.program.take_prints()?;
        Ok((explained_by(outcome, &prints), prints))
    }

    /// Makes the calls with the replies sent in batches, which is fast. If the program crashes,
    /// runs the calls again with each reply sent at once, to find the call that crashed.
    fn in_batches(
        &self,
        cases: &[Case],
        settings: Settings,
        watcher: &mut Watcher,
    ) -> io::Result<()> {
        let summary = self.run_once(cases, settings, watcher)?;
        if let None | Some(Stop::Stuck | Stop::TooSlow) = summary.stop {
            report_stop(cases, &summary, watcher);
            return Ok(());
        }
        // A crash loses the replies that were not yet sent, so any unanswered call may be to blame.
        // Run again from the first of those, or from the start for a game, whose calls build on
        // each other.
        let first = if settings.is_a_game {
            0
        } else {
            summary.answered
        };
        let mut next = first;
        self.one_by_one(&cases[first..], settings, &mut |case, outcome| {
            next += 1;
            let is_news = next > summary.answered || matches!(outcome, Outcome::Stopped(_));
            if is_news {
                watcher(case, outcome)
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    fn one_by_one(
        &self,
        cases: &[Case],
        settings: Settings,
        watcher: &mut Watcher,
    ) -> io::Result<()> {
        let settings = Settings {
            one_by_one: true,
            ..settings
        };
        let summary = self.run_once(cases, settings, watcher)?;
        report_stop(cases, &summary, watcher);
        Ok(())
    }

    fn run_once(
        &self,
        cases: &[Case],
        settings: Settings,
        watcher: &mut Watcher,
    ) -> io::Result<RunSummary> {
        if cases.is_empty() {
            return Ok(RunSummary::default());
        }
        let limits = self.shorter_limits.unwrap_or(Limits {
            silence: ONE_CALL,
            head_start: HEAD_START,
            per_answer: AVERAGE_CALL.min(WHOLE_STEP / cases.len() as u32),
        });
        let summary = self.program.run(cases, settings, limits, watcher)?;
        let mut log = self.log.borrow_mut();
        for (step, called) in summary.called.iter() {
            log.called[step].extend(called);
        }
        log.time += summary.time.charged();
        log.is_in_doubt |= match summary.stop {
            Some(Stop::Stuck | Stop::TooSlow) => summary.time.was_mostly_waiting(),
            stop => matches!(stop, Some(Stop::Flood | Stop::Aborted)),
        };
        Ok(summary)
    }
}

/// If the program was stopped, tells `watcher` that this is the outcome of the first unanswered
/// call in `cases`.
fn report_stop(cases: &[Case], summary: &RunSummary, watcher: &mut Watcher) {
    if let Some(stop) = summary.stop {
        let _ = watcher(&cases[summary.answered], Outcome::Stopped(stop));
    }
}

impl Subject for Runner<'_> {
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        self.in_batches(cases, self.settings, watcher)
    }
}

impl Player for Runner<'_> {
    fn play(&self, calls: &[Call], watcher: &mut Watcher) -> io::Result<()> {
        let mut fields = Fields::from_board(Board::GOAL);
        let cases: Vec<Case> = calls.iter().map(|&call| fields.call(call)).collect();
        let settings = Settings {
            is_a_game: true,
            ..self.settings
        };
        self.in_batches(&cases, settings, &mut |sent, mut outcome| {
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

/// Changes a `Stuck` outcome to `Flood` if the call also printed more than 4 KiB, since the cause
/// is then likely an endless loop that prints.
pub fn explained_by(outcome: Outcome, prints: &str) -> Outcome {
    match outcome {
        Outcome::Stopped(Stop::Stuck) if prints.len() as u64 > PRINTS_KEPT / 16 => {
            Outcome::Stopped(Stop::Flood)
        }
        outcome => outcome,
    }
}
