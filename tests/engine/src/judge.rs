//! Gives each step its verdict, so that one slip costs one step.

mod explain;
mod games;
mod near_miss;
mod shortcuts;
mod trials;

pub use shortcuts::prepare;

use crate::{Compiler, Host, Report, Source, Steps, Verdict};
use common::{PerStep, Step};
use std::io;
use trials::Trials;

/// Which steps to judge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Up to the first that is not right.
    UntilStopped,
    /// Those, and this one.
    Including(Step),
    All,
    /// All, and those that are not right are tried as near misses.
    AllAndNearMisses,
}

/// An error is a fault of the machine, never of the file.
pub fn judge(
    source: &Source,
    compiler: &Compiler,
    host: &dyn Host,
    scope: Scope,
) -> io::Result<Report> {
    let build = match scope {
        Scope::UntilStopped | Scope::Including(_) => compiler.build(source, host)?,
        Scope::All | Scope::AllAndNearMisses => compiler.build_for_marking(source, host)?,
    };
    let mut report = Report {
        status: build.status,
        faults: build.faults.clone(),
        verdicts: PerStep::from_fn(|step| match build.fault_of(step) {
            Some(fault) => Verdict::Broken(Box::new(fault.clone())),
            None => Verdict::Waiting,
        }),
        near_misses: Steps::new(),
        is_in_doubt: build.program.is_none(),
    };
    let Some(trials) = Trials::new(source, &build, compiler, host) else {
        return Ok(report);
    };
    trials.run_ahead()?;
    for step in Step::ALL {
        let is_next = report.current() == Some(step);
        let is_wanted = match scope {
            Scope::UntilStopped => is_next,
            Scope::Including(wanted) => is_next || step == wanted,
            Scope::All | Scope::AllAndNearMisses => true,
        };
        if !is_wanted || build.fault_of(step).is_some() {
            continue;
        }
        let trial = trials.deciding(step)?;
        report.verdicts[step] = explain::verdict(&trials, step, trial)?;
        report.is_in_doubt |= trial.log.is_in_doubt;
    }
    if report.current().is_none()
        && let Some((game, log)) = games::spoilt(&trials)?
    {
        let step = game.charged;
        report.verdicts[step] = explain::spoilt_game(&trials, game);
        report.is_in_doubt |= log.is_in_doubt;
    }
    if scope == Scope::AllAndNearMisses {
        for step in Step::ALL {
            let has_failed = matches!(report.verdicts[step], Verdict::Failed(_) | Verdict::Todo(_));
            if has_failed && near_miss::is_one(&trials, step)? {
                report.near_misses.insert(step);
            }
        }
    }
    Ok(report)
}
