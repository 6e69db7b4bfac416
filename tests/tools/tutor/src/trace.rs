//! Shows what a student's own code did in one call: which lines ran, and with what values.
//!
//! The call is made again on a *recording copy* of the file. The copy has *tracepoints* inserted,
//! which print a report whenever they are reached. Each report is then read as an *event*. A *turn*
//! is one iteration of a loop.
//!
//! | Stage | Modules |
//! |---|---|
//! | Put tracepoints into the copy | [`instrument`] (with a worked example), `copy`, `tracepoint` |
//! | Compile the copy, and make the call | `replay`, `recorder` |
//! | Read the reports as events | `recording`, `event` |
//! | Show the events beside the code | `listing` or `timeline` |
//! | Show repeated events in tables | [`table`] (with a worked example) |

mod copy;
mod endless;
mod event;
mod instrument;
mod listing;
mod recording;
mod replay;
mod rows;
mod syntax;
mod table;
mod timeline;
mod tracepoint;
mod values;

pub use rows::TraceRow;

use cases::{Case, Outcome};
use common::{Call, Step, Steps};
use engine::{Build, FailedStep, Judgement, Source};
use recording::Recording;
use replay::{Calls, Replay};
use std::io;
use table::{Table, Turns};
use tracepoint::Tracepoint;

/// A record of what the student's code did in one call, line by line.
pub struct Trace {
    call: Call,
    /// The steps whose methods were recorded line by line. A call of any other step shows only its
    /// result.
    traced: Steps,
    points: Vec<Tracepoint>,
    recording: Recording,
    /// A sentence about the loop that the call never left, if there was one.
    endless_loop: Option<String>,
}

impl Trace {
    /// Records, line by line, what a step's failing call did. Returns `None` if the copy of the
    /// file that records the call does not compile, or does not fail as the student's file did.
    pub(crate) fn of_failed_step(
        judgement: &Judgement,
        step: Step,
        failed_step: &FailedStep,
    ) -> io::Result<Option<Trace>> {
        let mut replay = Replay {
            calls: Calls::Single(&failed_step.failure.case),
            traced: failed_step.circle.iter().copied().chain([step]).collect(),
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

    /// Traces any call, right or wrong, through every method that it reaches. `outcome` is what the
    /// student's file gave, and there is no trace unless the traced call gives the same.
    pub fn of_call(build: &Build, case: &Case, outcome: &Outcome) -> io::Result<Option<Trace>> {
        let replay = Replay {
            calls: Calls::Single(case),
            traced: Step::ALL.into(),
            stand_ins: Steps::new(),
            outcome,
        };
        replay.trace(build)
    }

    /// Lists each line of the student's traced code once, with the values that it computed, and
    /// then a table for each loop or function that ran repeatedly.
    pub fn listing(&self, source: &Source) -> Vec<TraceRow> {
        let tables = Table::all_in(&self.recording);
        let lines = listing::rows(self, &tables, &source.outline);
        self.with_tables(lines, &tables, Turns::FirstAndLast)
    }

    /// Lists each line every time that it ran, and then each loop's table with no iteration left
    /// out.
    pub fn whole(&self, source: &Source) -> Vec<TraceRow> {
        let lines = timeline::rows(&self.recording, &source.outline);
        self.with_tables(lines, &Table::all_in(&self.recording), Turns::All)
    }

    fn with_tables(&self, mut all: Vec<TraceRow>, tables: &[Table], turns: Turns) -> Vec<TraceRow> {
        let mut below: Vec<String> = tables.iter().flat_map(|table| table.drawn(turns)).collect();
        let sentences = self.endless_loop.iter().flat_map(|text| text.lines());
        below.extend(sentences.map(String::from));
        all.extend(below.into_iter().map(TraceRow::unnumbered));
        all
    }
}
