//! Gives each step its verdict, so that one slip costs one step.

mod games;
mod near_miss;
mod shortcuts;
mod trials;

pub use shortcuts::prepare;

use crate::compile::Build;
use crate::compile::rustc::Compiler;
use crate::mark::{Course, Score};
use crate::report::{Finding, Report, Verdict};
use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::runner::Runner;
use crate::source::Source;
use common::{PerStep, Step, Steps};
use std::io;
use trials::{Help, Trials};

/// A report, and a way to make more calls on the file that it is about.
pub struct Judgement<'a> {
    pub source: &'a Source,
    pub report: Report,
    build: Build<'a>,
    with_stand_ins: Option<Program<'a>>,
    helps: PerStep<Option<Help>>,
}

impl Judgement<'_> {
    /// The puzzle as it was when `step` got its verdict, stand-ins and all. `None` if it is broken.
    pub fn runner(&self, step: Step) -> Option<Runner<'_>> {
        Some(match (self.helps[step].as_ref()?, &self.with_stand_ins) {
            (Help::StandIns(steps), Some(program)) => Runner::new(program, steps),
            (Help::AsItIs(steps) | Help::StandIns(steps), _) => {
                Runner::new(self.build.program.as_ref()?, steps)
            }
        })
    }
}

/// An error is a fault of the machine, never of the file.
pub fn judge<'a>(
    source: &'a Source,
    compiler: &'a Compiler,
    host: &'a dyn Host,
    course: &Course,
) -> io::Result<Judgement<'a>> {
    let build = compiler.build(source, host)?;
    let mut report = Report {
        soundness: build.soundness,
        faults: build.faults.clone(),
        warnings: build.warnings.clone(),
        verdicts: PerStep::from_fn(|step| Verdict::Broken(build.fault_of(step).unwrap_or(0))),
        near_misses: Steps::new(),
        is_in_doubt: build.program.is_none(),
    };
    let (mut helps, mut with_stand_ins) = (PerStep::<Option<Help>>::default(), None);
    if let Some(trials) = Trials::new(source, &build, compiler, host) {
        trials.run_ahead()?;
        for step in Step::ALL
            .into_iter()
            .filter(|&step| build.fault_of(step).is_none())
        {
            let trial = trials.deciding(step)?;
            let stand_ins = trials.to_blame(trial)?;
            report.verdicts[step] = match trial.failure.clone() {
                None if stand_ins.is_empty() => Verdict::Passed(trial.log.time),
                None => Verdict::RightBut(stand_ins),
                Some(failure) => Verdict::Failed(Box::new(Finding {
                    failure,
                    stand_ins,
                    circle: trials.circle_of(step)?,
                    game: None,
                })),
            };
            report.is_in_doubt |= trial.log.is_in_doubt;
            helps[step] = Some(trial.help.clone());
        }
        if report.current().is_none()
            && let Some((game, log)) = games::spoilt(&trials)?
        {
            let step = game.charged;
            report.verdicts[step] = Verdict::Failed(Box::new(Finding {
                failure: game.failure.clone(),
                stand_ins: Steps::new(),
                circle: Steps::new(),
                game: Some(game),
            }));
            report.is_in_doubt |= log.is_in_doubt;
        }
        for step in Step::ALL {
            let is_tried =
                course.near_miss_percent > Score::ZERO && report.verdicts[step].finding().is_some();
            if is_tried && near_miss::is_one(&trials, step)? {
                report.near_misses.insert(step);
            }
        }
        with_stand_ins = trials.with_stand_ins.into_inner().flatten();
    }
    Ok(Judgement {
        source,
        report,
        build,
        with_stand_ins,
        helps,
    })
}
