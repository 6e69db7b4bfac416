//! Compiles the recording copy of a file, and makes one call again on it.

use super::recording::Recording;
use super::{Trace, endless, instrument};
use cases::games::GameFailure;
use cases::{Case, Outcome};
use common::{Call, Step, Steps};
use engine::{Build, Runner};
use std::io;
use std::time::Duration;

/// A call that was stopped is sure to use all its time, and a student waits for that.
const TIME_FOR_AN_ENDLESS_CALL: Duration = Duration::from_millis(400);
const TIME_FOR_ANY_OTHER: Duration = Duration::from_secs(4);

pub struct Replay<'a> {
    pub calls: Calls<'a>,
    /// The steps whose lines are to be recorded.
    pub opened: Steps,
    pub stand_ins: Steps,
    /// What the call gave in the student's own file.
    pub outcome: &'a Outcome,
}

#[derive(Clone, Copy)]
pub enum Calls<'a> {
    Single(&'a Case),
    /// A game is played up to the call that spoilt it, and only that call is recorded.
    Game(&'a GameFailure),
}

impl Replay<'_> {
    /// `None` if the copy does not compile, or does not behave as the file did.
    pub fn trace(self, build: &Build) -> io::Result<Option<Trace>> {
        let calls: &[Call] = match self.calls {
            Calls::Single(case) => &[case.call],
            Calls::Game(game) => &game.calls[..=game.culprit.unwrap_or(game.calls.len() - 1)],
        };
        let (&call, earlier) = calls.split_last().expect("there is a call");
        let called: Steps = calls.iter().map(|call| call.step()).collect();
        let copy = instrument::plan(build.source, &self.opened, &called);
        let Some(program) = build.again_with(copy.insertions, recorder(call.step(), earlier))?
        else {
            return Ok(None);
        };
        let runner = Runner::new(&program, &self.stand_ins).hurried(match self.outcome {
            Outcome::Stopped(_) => TIME_FOR_AN_ENDLESS_CALL,
            _ => TIME_FOR_ANY_OTHER,
        });
        let (outcome, printed) = match self.calls {
            Calls::Single(case) => runner.call(case)?,
            Calls::Game(_) => runner.last_of_a_game(calls)?,
        };
        let recording = Recording::read(&printed, &copy.sensors, &build.source.outline, &outcome);
        let Some(mut recording) = recording.filter(|_| self.is_repeated_by(&outcome)) else {
            return Ok(None);
        };
        let endless_loop = match outcome {
            Outcome::Stopped(_) => endless::cut_and_explain(&mut recording),
            _ => None,
        };
        Ok(Some(Trace {
            call,
            opened: self.opened,
            sensors: copy.sensors,
            recording,
            endless_loop,
        }))
    }

    /// The copy's panic may quote recording calls, and the copy may be stopped by another limit.
    fn is_repeated_by(&self, again: &Outcome) -> bool {
        match (self.calls, self.outcome, again) {
            (Calls::Game(game), _, _) if game.culprit.is_some() => {
                again.after().map(|after| after.note) == Some(game.failure.case.before.note)
            }
            (_, Outcome::Panicked(first), Outcome::Panicked(again)) => first.line == again.line,
            (_, Outcome::Stopped(_), Outcome::Stopped(_)) => true,
            _ => self.outcome == again,
        }
    }
}

/// The text to join to the copy. It records the first call of `step` after the `earlier` calls.
fn recorder(step: Step, earlier: &[Call]) -> String {
    let skipped = earlier.iter().filter(|call| call.step() == step).count();
    format!(
        "const TRACE_CALLS_SKIPPED: usize = {skipped}; use trace_recorder::Destination as _;\n\
         mod trace_recorder {{\n{}}}",
        include_str!("recorder.rs")
    )
}
