//! Compiles an instrumented copy of the student's file, and repeats one call on it to get a trace.

use super::recording::Recording;
use super::{Trace, endless, instrument};
use cases::games::GameFailure;
use cases::{Case, Outcome};
use common::{Call, Step, Steps};
use engine::{Build, Runner};
use std::io;
use std::time::Duration;

/// The time allowed for tracing a call that had to be stopped when it was tested, as an endless
/// loop is. It is short, because the call is sure to use all of it while the student waits.
const TIME_FOR_AN_ENDLESS_CALL: Duration = Duration::from_millis(400);
const TIME_FOR_ANY_OTHER: Duration = Duration::from_secs(4);

/// A call to make again with recording on, and the result that it must give again.
pub struct Replay<'a> {
    pub calls: Calls<'a>,
    /// The steps whose methods get code added, which reports each line and value as it runs.
    pub traced: Steps,
    pub stand_ins: Steps,
    /// The result that the call gave in the student's own file, without any recording.
    pub outcome: &'a Outcome,
}

#[derive(Clone, Copy)]
pub enum Calls<'a> {
    Single(&'a Case),
    /// A failed game is played again up to the call that is to blame, and only that call is
    /// recorded.
    Game(&'a GameFailure),
}

impl Replay<'_> {
    /// Makes the call on an instrumented copy of the file. Returns `None` if the copy does not
    /// compile or gives another result, since its trace would then mislead.
    pub fn trace(self, build: &Build) -> io::Result<Option<Trace>> {
        let calls: &[Call] = match self.calls {
            Calls::Single(case) => &[case.call],
            Calls::Game(game) => &game.calls[..=game.culprit.unwrap_or(game.calls.len() - 1)],
        };
        let (&call, earlier) = calls.split_last().expect("there is a call");
        let called: Steps = calls.iter().map(|call| call.step()).collect();
        let copy = instrument::plan(build.source, &self.traced, &called);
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
        let recording = Recording::read(&printed, &copy.points, &build.source.outline, &outcome);
        let Some(mut recording) = recording.filter(|_| self.is_repeated_by(&outcome)) else {
            return Ok(None);
        };
        let endless_loop = match outcome {
            Outcome::Stopped(_) => endless::cut_and_explain(&mut recording),
            _ => None,
        };
        Ok(Some(Trace {
            call,
            traced: self.traced,
            points: copy.points,
            recording,
            endless_loop,
        }))
    }

    /// Whether the instrumented copy's result, `again`, matches the original's. Panics need only be
    /// on the same line, since the message may quote inserted code. Any two stopped calls match,
    /// since the copy may hit a different limit.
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

/// The source of the functions that print a trace, to append to the instrumented copy of a
/// student's file. They are set to skip the `earlier` calls of a game, and to record the next call
/// of `step`.
fn recorder(step: Step, earlier: &[Call]) -> String {
    let skipped = earlier.iter().filter(|call| call.step() == step).count();
    format!(
        "const TRACE_CALLS_SKIPPED: usize = {skipped}; use trace_recorder::Destination as _;\n\
         mod trace_recorder {{\n{}}}",
        include_str!("recorder.rs")
    )
}
