//! Gives each step its verdict, in such a way that one mistake costs only one step. docs/marking.md
//! has the rules.
//!
//! 1. `trials` runs each step's tests, both on the file as written and with other steps replaced by
//!    stand-ins, the kit's own right methods.
//! 2. `table` decides from the results of those trials which steps are right.
//! 3. `games` plays whole games, with stand-ins for the steps that are not right.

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
use games::{FailedGameRun, Games};
use std::io;
use table::Decision;
use trials::{Trial, Trials};

/// The report on a student's file, with the compiled program so that more calls can be made on it.
pub struct Judgement<'a> {
    pub source: &'a Source,
    pub report: Report,
    pub build: Build<'a>,
    /// For each step, the other steps that were replaced by the kit's own right methods in the test
    /// run that decided its verdict.
    pub stand_ins: PerStep<Steps>,
    /// The steps whose tests were passed by one of the quick checks in `shortcuts`, so that they
    /// needed no ordinary test run. Tests read this to see that the shortcuts are really taken.
    pub passed_by_a_shortcut: Steps,
}

/// Compiles and tests a student's file. An `Err` means that the machine has a problem, such as a
/// missing linker. Anything wrong with the file goes into the report.
pub fn judge<'a>(
    source: &'a Source,
    compiler: &'a Compiler,
    host: &'a dyn Host,
    course: &Course,
) -> io::Result<Judgement<'a>> {
    Judgement::new(compiler.build(source, host)?, course, Shortcuts::Take)
}

/// Whether judging uses shortcuts: quick checks that save time on steps that pass. The verdicts are
/// the same either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcuts {
    /// Try quick checks first, and test in the ordinary way only the steps that those do not show
    /// to pass.
    Take,
    /// Test every step in the ordinary way, with no quick checks first. The kit's tests and
    /// benchmarks compare the quick checks with this.
    Skip,
}

impl<'a> Judgement<'a> {
    pub fn new(
        build: Build<'a>,
        course: &Course,
        shortcuts: Shortcuts,
    ) -> io::Result<Judgement<'a>> {
        let mut report = Report {
            file_state: build.file_state,
            broken_parts: build.broken_parts.clone(),
            warnings: build.warnings.clone(),
            // Every step starts as `Broken` (could not be run), and stays so if there is no program
            // to test. A step with no error of its own points to the first entry of `broken_parts`.
            verdicts: PerStep::from_fn(|step| {
                Verdict::Broken(build.broken_part_of(step).unwrap_or(0))
            }),
            near_misses: Steps::new(),
            unsure: build.unsure.clone(),
            is_in_doubt: build.program.is_none(),
        };
        let mut stand_ins = PerStep::default();
        let mut passed_by_a_shortcut = Steps::new();
        if let Some(program) = &build.program {
            let mut trials = Trials::new(program, build.broken());
            if shortcuts == Shortcuts::Take {
                trials.take_shortcuts()?;
            }
            for (step, trial) in test_the_steps(trials, &mut report)? {
                stand_ins[step] = trial.stand_ins;
                if trial.is_from_a_shortcut {
                    passed_by_a_shortcut.insert(step);
                }
            }
            play_the_games(program, &stand_ins, &mut report)?;
            if course.near_miss_percent > Score::ZERO {
                report.near_misses =
                    near_miss::find(program, &report, &stand_ins, &build.broken())?;
            }
            report.unsure = report.unsure.take().or(lacked_a_stand_in(&build, &report));
        }
        Ok(Judgement {
            source: build.source,
            report,
            build,
            stand_ins,
            passed_by_a_shortcut,
        })
    }

    /// A runner for more calls on the student's puzzle, with the same methods replaced by the kit's
    /// right ones as when `step` was judged. Gives `None` if the file could not be made into a
    /// program.
    pub fn runner(&self, step: Step) -> Option<Runner<'_>> {
        let program = self.build.program.as_ref()?;
        Some(Runner::new(program, &self.stand_ins[step]))
    }
}

/// Tests each step that compiles and has the right header, and writes its verdict into `report`.
/// Returns the trial, or test run, that decided each of those steps.
fn test_the_steps(mut trials: Trials, report: &mut Report) -> io::Result<Vec<(Step, Trial)>> {
    let table = trials.table()?;
    let mut deciding_trials = Vec::new();
    for (step, decision) in table::decide(&table).iter() {
        if *decision == Decision::Broken {
            continue;
        }
        let trial = trials.deciding(step, decision)?;
        let used = &trial.called & &trial.stand_ins;
        report.verdicts[step] = match trial.failed_call.clone() {
            None if used.is_empty() => Verdict::Passed(trial.time),
            None => Verdict::RightBut(used),
            Some(failed_call) => Verdict::Failed(Box::new(FailedStep {
                failure: failed_call,
                stand_ins: used,
                circle: decision.circle(),
                game: None,
            })),
        };
        report.is_in_doubt |= trial.is_in_doubt;
        deciding_trials.push((step, trial));
    }
    Ok(deciding_trials)
}

/// Plays whole games, and changes the verdict to `Failed` for each step that makes a game go wrong,
/// even though the step passed its own tests.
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
    for FailedGameRun { game, log } in games.failures()? {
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

/// Gives `Unsure::NoStandIn` if one mistake may have cost two steps: a step is not right, the kit's
/// own right method cannot replace it in every call, and another step that the student has written
/// is not right either.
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
