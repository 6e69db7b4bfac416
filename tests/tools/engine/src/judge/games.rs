//! Plays whole games, to catch a step that passes its own tests but leaves fields that make a later
//! call go wrong.

use crate::run::program::Program;
use crate::run::runner::{RunLog, Runner};
use cases::games::{self, GameFailure};
use common::{PerStep, Step, Steps};
use std::io;

/// A game that went wrong, with the log of the run in which it was played.
pub struct FailedGameRun {
    pub game: GameFailure,
    pub log: RunLog,
}

/// What is needed to play whole games on a student's program.
pub struct Games<'a> {
    pub program: &'a Program<'a>,
    /// The steps that are not right. The kit's own right methods replace these steps in the games.
    pub not_right: Steps,
    /// For each right step, the other steps that were replaced by the kit's own right methods when
    /// it passed its tests. They stay replaced for its calls in the games.
    pub passed_with: &'a PerStep<Steps>,
}

impl Games<'_> {
    /// Finds the steps that make games go wrong, and gives one failed game for each. Each step that
    /// is found is replaced by the kit's own right method and the games are played again, until
    /// they all go right.
    pub fn failures(&self) -> io::Result<Vec<FailedGameRun>> {
        let (mut failures, mut charged_steps) = (Vec::new(), Steps::new());
        while let Some(next) = self.play(&charged_steps)? {
            let step = next.game.charged;
            if self.not_right.contains(&step) || !charged_steps.insert(step) {
                break;
            }
            failures.push(next);
        }
        // Clear any step that was blamed for another's mistake. For example, if `new` only calls a
        // wrong `reset`, the games go right once `reset` alone is replaced by the kit's right
        // method.
        for step in charged_steps.clone() {
            let others = &charged_steps - &Steps::from([step]);
            if !others.is_empty() && self.play(&others)?.is_none() {
                charged_steps = others;
            }
        }
        failures.retain(|run| charged_steps.contains(&run.game.charged));
        Ok(failures)
    }

    /// Plays the games with the kit's own right methods also replacing `charged_steps`, the steps
    /// blamed so far. Gives the first game that goes wrong.
    fn play(&self, charged_steps: &Steps) -> io::Result<Option<FailedGameRun>> {
        let stand_ins = PerStep::from_fn(|step| {
            if self.not_right.contains(&step) {
                Step::ALL.into()
            } else {
                &self.passed_with[step] | charged_steps
            }
        });
        let player = Runner::for_each_step(self.program, &stand_ins);
        let game = games::first_failure(&player)?;
        let log = player.log();
        Ok(game.map(|game| FailedGameRun { game, log }))
    }
}
