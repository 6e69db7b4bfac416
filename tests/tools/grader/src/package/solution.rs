//! The kit's own solution, which shows that its tests can be passed.

use crate::kit::{self, SOLUTION};
use anyhow::{Context, ensure};
use common::text::decode;
use engine::{Compiler, Course, Source, Unconfined};
use std::fs;

/// `None` if the kit has none.
pub fn read() -> anyhow::Result<Option<Source>> {
    let path = kit::top().join(SOLUTION);
    if !path.exists() {
        return Ok(None);
    }
    let bytes = fs::read(&path).with_context(|| format!("{} cannot be read", path.display()))?;
    Ok(Some(Source::new(SOLUTION, &decode(&bytes))))
}

/// Fails unless the solution passes all nine steps, whatever a course makes them worth.
pub fn check() -> anyhow::Result<()> {
    let Some(solution) = read()? else {
        return Ok(());
    };
    let compiler = Compiler::find()?;
    let report = engine::judge(&solution, &compiler, &Unconfined, &Course::default())?.report;
    let faults = report.broken_parts.iter().map(tutor::words::summary);
    let failed_steps = report.verdicts.0.iter().flat_map(|step| step.failed_step());
    let mut causes = faults.chain(failed_steps.map(|failed_step| match &failed_step.game {
        Some(game) => game.to_string(),
        None => failed_step.failure.to_string(),
    }));
    ensure!(
        report.is_finished(),
        "The kit's own {SOLUTION} does not pass its tests, so nothing was written.\n{}\n\
         Mend the solution or the tests. To see more, run: cargo coach --file {SOLUTION}",
        causes.next().unwrap_or_default()
    );
    Ok(())
}
