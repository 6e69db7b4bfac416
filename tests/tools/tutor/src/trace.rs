//! What a student's own code did in one call.
//!
//! The call is made again on a copy of the file that records as it goes.
//!
//! | Stage | Modules |
//! |---|---|
//! | Put sensors into the copy | `instrument`, `copy`, `sensor` |
//! | Compile it, and make the call | `replay`, `recorder` |
//! | Read what the sensors reported, as events | `recording`, `event` |
//! | Show the events | `listing` or `timeline`, and then `table` |

mod copy;
mod endless;
mod event;
mod instrument;
mod listing;
mod recording;
mod replay;
mod rows;
mod sensor;
mod syntax;
mod table;
mod timeline;
mod values;

pub use rows::TraceRow;

use cases::{Case, Outcome};
use common::{Call, Step, Steps};
use engine::{Build, FailedStep, Judgement, Source};
use recording::Recording;
use replay::{Calls, Replay};
use sensor::Sensor;
use std::io;
use table::{Table, Turns};

pub struct Trace {
    call: Call,
    /// The steps whose lines were recorded.
    opened: Steps,
    sensors: Vec<Sensor>,
    recording: Recording,
    /// A sentence on the loop that never ends, if there is one.
    endless_loop: Option<String>,
}

impl Trace {
    /// `None` if the recording copy does not compile, or does not fail as the file did.
    pub(crate) fn of_failed_step(
        judgement: &Judgement,
        step: Step,
        failed_step: &FailedStep,
    ) -> io::Result<Option<Trace>> {
        let mut replay = Replay {
            calls: Calls::Single(&failed_step.failure.case),
            opened: failed_step.circle.iter().copied().chain([step]).collect(),
            stand_ins: judgement.stand_ins[step].clone(),
            outcome: &failed_step.failure.outcome,
        };
        if let Some(game) = &failed_step.game {
            replay.calls = Calls::Game(game);
            replay.stand_ins.extend(judgement.report.not_right());
            replay.stand_ins.remove(&step);
        }
        replay.trace(&judgement.build)
    }

    /// Any call, right or wrong, with every method opened. `outcome` is what the file itself gave.
    pub fn of_call(build: &Build, case: &Case, outcome: &Outcome) -> io::Result<Option<Trace>> {
        let replay = Replay {
            calls: Calls::Single(case),
            opened: Step::ALL.into(),
            stand_ins: Steps::new(),
            outcome,
        };
        replay.trace(build)
    }

    /// Each line of the code once, and then a table for whatever ran again and again.
    pub fn listing(&self, source: &Source) -> Vec<TraceRow> {
        let tables = Table::all_in(&self.recording);
        let lines = listing::rows(self, &tables, &source.outline);
        self.with_tables(lines, &tables, Turns::FirstAndLast)
    }

    /// Each line each time that it ran, and then the tables with all their turns.
    pub fn whole(&self, source: &Source) -> Vec<TraceRow> {
        let lines = timeline::rows(&self.recording, &source.outline);
        self.with_tables(lines, &Table::all_in(&self.recording), Turns::All)
    }

    fn with_tables(&self, mut all: Vec<TraceRow>, tables: &[Table], turns: Turns) -> Vec<TraceRow> {
        let mut below: Vec<String> = tables.iter().flat_map(|it| it.drawn(turns)).collect();
        let sentences = self.endless_loop.iter().flat_map(|it| it.lines());
        below.extend(sentences.map(String::from));
        all.extend(below.into_iter().map(TraceRow::unnumbered));
        all
    }
}
