//! Nine steps that pass by themselves may still spoil a game between them.

use super::trials::{Help, Trials};
use crate::run::runner::Log;
use common::Steps;
use std::io;
use suite::games::{self, GameFailure};

pub fn spoilt(trials: &Trials) -> io::Result<Option<(GameFailure, Log)>> {
    let play = |help| {
        let player = trials.runner(&help);
        let game = games::first_failure(&player)?;
        io::Result::Ok(game.map(|game| (game, player.log())))
    };
    let Some(spoilt) = play(Help::AsItIs(Steps::new()))? else {
        return Ok(None);
    };
    // `new` may only pass on what `reset` left, in which case the games fail without `new` too.
    let charged = spoilt.0.charged;
    let called = trials.source.outline.steps_called_by(charged);
    if !called.is_empty()
        && trials.takes_stand_ins(&Steps::from([charged]))?
        && let Some(without_it) = play(Help::StandIns(Steps::from([charged])))?
        && called.contains(&without_it.0.charged)
    {
        return Ok(Some(without_it));
    }
    Ok(Some(spoilt))
}
