//! Gives each step its verdict, so that one slip costs one step. docs/marking.md has the rules.
//!
//! 1. `trials` runs each step's tests, as the file is and with stand-ins, and fills in a table.
//! 2. `table` decides from that alone which steps are right.
//! 3. `games` plays whole games, with stand-ins for the steps that are not.

mod games;
mod near_miss;
mod shortcuts;
pub mod table;
mod trials;

pub use shortcuts::prepare;

use crate::compile::Build;
use crate::compile::rustc::Compiler;
use crate::compile::unsure::Unsure;
use crate::mark::{Course, Score};
use crate::report::{FailedStep, Report, Verdict};
use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::runner::Runner;
use crate::source::Source;
use common::{PerStep, Step, Steps};
use games::{Games, Spoilt};
use std::io;
use table::Ruling;
use trials::Trials;

/// A report, and a way to make more calls on the file that it is about.
pub struct Judgement<'a> {
    pub source: &'a Source,
    pub report: Report,
    pub build: Build<'a>,
    /// The stand-ins that each step had when it got its verdict.
    pub stand_ins: PerStep<Steps>,
}

/// An error is a fault of the machine, never of the file.
pub fn judge<'a>(
    source: &'a Source,
    compiler: &'a Compiler,
    host: &'a dyn Host,
    course: &Course,
) -> io::Result<Judgement<'a>> {
    Judgement::new(compiler.build(source, host)?, course, Way::Quick)
}

/// Both give the same verdicts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Quick,
    Ordinary,
}

impl<'a> Judgement<'a> {
    pub fn new(build: Build<'a>, course: &Course, way: Way) -> io::Result<Judgement<'a>> {
        let mut report = Report {
            file_state: build.file_state,
            broken_parts: build.broken_parts.clone(),
            warnings: build.warnings.clone(),
            // Without a program, the first fault is every step's.
            verdicts: PerStep::from_fn(|step| {
                Verdict::Broken(build.broken_part_of(step).unwrap_or(0))
            }),
            near_misses: Steps::new(),
            unsure: build.unsure.clone(),
            is_in_doubt: build.program.is_none(),
        };
        let mut stand_ins = PerStep::default();
        if let Some(program) = &build.program {
            let mut trials = Trials::new(program, build.broken());
            if way == Way::Quick {
                trials.take_shortcuts()?;
            }
            stand_ins = test_the_steps(trials, &mut report)?;
            play_the_games(program, &stand_ins, &mut report)?;
            if course.near_miss_percent > Score::ZERO {
                report.near_misses =
                    near_miss::among(program, &report, &stand_ins, &build.broken())?;
            }
            report.unsure = report.unsure.take().or(lacked_a_stand_in(&build, &report));
        }
        Ok(Judgement {
            source: build.source,
            report,
            build,
            stand_ins,
        })
    }

    /// The puzzle as it was when `step` got its verdict. `None` if the file gave no program.
    pub fn runner(&self, step: Step) -> Option<Runner<'_>> {
        let program = self.build.program.as_ref()?;
        Some(Runner::new(program, &self.stand_ins[step]))
    }
}

/// Gives the stand-ins of the trial that decided each step.
fn test_the_steps(mut trials: Trials, report: &mut Report) -> io::Result<PerStep<Steps>> {
    let table = trials.table()?;
    let mut stand_ins = PerStep::default();
    for (step, ruling) in table::decide(&table).iter() {
        if *ruling == Ruling::Broken {
            continue;
        }
        let trial = trials.deciding(step, ruling)?;
        let used = &trial.called & &trial.stand_ins;
        report.verdicts[step] = match trial.failure {
            None if used.is_empty() => Verdict::Passed(trial.time),
            None => Verdict::RightBut(used),
            Some(failure) => Verdict::Failed(Box::new(FailedStep {
                failure,
                stand_ins: used,
                circle: ruling.circle(),
                game: None,
            })),
        };
        report.is_in_doubt |= trial.is_in_doubt;
        stand_ins[step] = trial.stand_ins;
    }
    Ok(stand_ins)
}

/// A step that spoils a whole game is not right, whatever the state of the other steps.
fn play_the_games(
    program: &Program,
    stand_ins: &PerStep<Steps>,
    report: &mut Report,
) -> io::Result<()> {
    let games = Games {
        program,
        not_right: report.not_right(),
        passed_with: stand_ins,
    };
    for Spoilt { game, log } in games.spoilt()? {
        let step = game.charged;
        report.verdicts[step] = Verdict::Failed(Box::new(FailedStep {
            failure: game.failure.clone(),
            stand_ins: Steps::new(),
            circle: Steps::new(),
            game: Some(game),
        }));
        report.is_in_doubt |= log.is_in_doubt;
    }
    Ok(())
}

/// A step that is not right may have cost another too, if some calls of it pass no switch.
fn lacked_a_stand_in(build: &Build, report: &Report) -> Option<Unsure> {
    let outline = &build.source.outline;
    let not_right = report.not_right();
    let has_code = |step: Step| !outline.method(step).is_some_and(|it| outline.is_stub(it));
    let may_have_cost_another = |step: &&Step| {
        not_right
            .iter()
            .any(|other| other != *step && has_code(*other))
    };
    let suspects = &not_right & &build.unswitched();
    suspects
        .iter()
        .find(may_have_cost_another)
        .copied()
        .map(Unsure::NoStandIn)
}
