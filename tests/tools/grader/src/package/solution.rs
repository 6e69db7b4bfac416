//! Reads the kit's own solution and checks it, to show that the kit's tests can be passed.

use crate::kit::{self, SOLUTION};
use anyhow::{Context, ensure};
use common::text::decode;
use engine::{Compiler, Course, Source, Unconfined};
use std::fs;

/// Reads the kit's solution, or returns `None` if the kit has no solution file.
pub fn read() -> anyhow::Result<Option<Source>> {
    let path = kit::top().join(SOLUTION);
    if !path.exists() {
        return Ok(None);
    }
    let bytes = fs::read(&path).with_context(|| format!("{} cannot be read", path.display()))?;
    Ok(Some(Source::new(SOLUTION, &decode(&bytes))))
}

/// Fails if the kit has a solution that does not pass all nine steps, even a step that the course
/// makes worth nothing.
pub fn check() -> anyhow::Result<()> {
    let Some(solution) = read()? else {
        return Ok(());
    };
    let compiler = Compiler::find()?;
    let report = engine::judge(&solution, &compiler, &Unconfined, &Course::default())?.report;
    let broken_parts = report.broken_parts.iter().map(tutor::words::summary);
    let failed_steps = report.verdicts.0.iter().flat_map(|step| step.failed_step());
    let mut causes = broken_parts.chain(failed_steps.map(|failed_step| match &failed_step.game {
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
