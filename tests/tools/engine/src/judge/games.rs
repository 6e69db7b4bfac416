//! Steps that pass by themselves may still spoil a whole game between them.

use crate::run::program::Program;
use crate::run::runner::{Log, Runner};
use cases::games::{self, GameFailure};
use common::{PerStep, Step, Steps};
use std::io;

/// A game that went wrong.
pub struct Spoilt {
    pub game: GameFailure,
    pub log: Log,
}

pub struct Games<'a> {
    pub program: &'a Program<'a>,
    /// The steps that are not right. Their stand-ins play for them.
    pub not_right: Steps,
    /// The stand-ins that each right step passed with, which it keeps in the games.
    pub passed_with: &'a PerStep<Steps>,
}

impl Games<'_> {
    /// One game for each step that must have a stand-in before every game goes right.
    pub fn spoilt(&self) -> io::Result<Vec<Spoilt>> {
        let (mut spoilt, mut spoilers) = (Vec::new(), Steps::new());
        while let Some(next) = self.play(&spoilers)? {
            let step = next.game.charged;
            if self.not_right.contains(&step) || !spoilers.insert(step) {
                break;
            }
            spoilt.push(next);
        }
        // `new` may only pass on what `reset` left. Then a stand-in for `reset` is enough.
        for step in spoilers.clone() {
            let others = &spoilers - &Steps::from([step]);
            if !others.is_empty() && self.play(&others)?.is_none() {
                spoilers = others;
            }
        }
        spoilt.retain(|spoilt| spoilers.contains(&spoilt.game.charged));
        Ok(spoilt)
    }

    fn play(&self, spoilers: &Steps) -> io::Result<Option<Spoilt>> {
        let stand_ins = PerStep::from_fn(|step| match self.not_right.contains(&step) {
            true => Step::ALL.into(),
            false => &self.passed_with[step] | spoilers,
        });
        let player = Runner::for_each_step(self.program, &stand_ins);
        let game = games::first_failure(&player)?;
        let log = player.log();
        Ok(game.map(|game| Spoilt { game, log }))
    }
}
