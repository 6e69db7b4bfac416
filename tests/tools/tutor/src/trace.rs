//! What a student's own code did in one call, line by line.
//!
//! The call is made again on a copy of the file that records as it goes. `instrument` plans that
//! copy, and `recording` reads what it printed. `listing` then gives each line once, for a screen.

mod copy;
mod ending;
mod instrument;
mod listing;
mod note;
mod passes;
mod recording;
mod rows;
mod sensor;
mod syntax;
mod values;

pub use rows::TraceRow;

use cases::{Case, Outcome, Stop};
use common::text::excerpt;
use common::{Call, Step, Steps};
use copy::{RECORDER, RecordingCopy};
use ending::Ending;
use engine::item::{Block, Role};
use engine::{Build, Finding, Judgement, Runner, Source};
use instrument::Instrument;
use recording::Recording;
use sensor::Sensor;
use std::io;
use std::time::Duration;

/// A call that was stopped is sure to use all its time, and a student waits for that.
const TIME_FOR_AN_ENDLESS_CALL: Duration = Duration::from_millis(400);
const TIME_FOR_ANY_OTHER: Duration = Duration::from_secs(4);
/// A longer function, or one with more brackets inside one another, is not traced.
const MOST_TOKENS: usize = 2000;
const DEEPEST_BRACKETS: i32 = 30;
const LONGEST_PRINT: usize = 200;

pub struct Trace {
    step: Step,
    /// The steps whose lines were recorded.
    opened: Steps,
    sensors: Vec<Sensor>,
    recording: Recording,
    ending: Ending,
}

/// The calls to make on the recording copy. Only the last is recorded.
enum Replay<'a> {
    Single(&'a Case),
    Game(&'a [Call]),
}

impl Trace {
    /// `None` if the recording copy does not compile, or does not fail as the file did.
    pub(crate) fn of_finding(
        judgement: &Judgement,
        step: Step,
        finding: &Finding,
    ) -> io::Result<Option<Trace>> {
        let (mut opened, mut stand_ins) =
            (finding.circle.clone(), judgement.stand_ins[step].clone());
        opened.insert(step);
        let replay = match &finding.game {
            None => Replay::Single(&finding.failure.case),
            Some(game) => {
                stand_ins.extend(judgement.report.not_right());
                stand_ins.remove(&step);
                Replay::Game(&game.calls[..=game.culprit.unwrap_or(game.calls.len() - 1)])
            }
        };
        let time = time_for(&finding.failure.outcome);
        let Some((outcome, mut trace)) =
            record(&judgement.build, &opened, &stand_ins, replay, time)?
        else {
            return Ok(None);
        };
        let left = finding.failure.case.before.note;
        if finding
            .game
            .as_ref()
            .is_some_and(|game| game.culprit.is_some())
        {
            trace.ending.sentence = format!(
                "It left the note at row {}, column {}, which is off the board.",
                left.0, left.1
            );
            return Ok(outcome
                .after()
                .is_some_and(|after| after.note == left)
                .then_some(trace));
        }
        if trace.ending.made_at.is_none()
            || finding.failure.outcome == Outcome::Stopped(Stop::OutOfMemory)
        {
            trace.ending = Ending::of(&finding.failure, &trace.recording);
        }
        Ok(are_alike(&outcome, &finding.failure.outcome).then_some(trace))
    }

    /// Any call, right or wrong, with every method opened. `outcome` is what the file itself gave.
    pub fn of_call(build: &Build, case: &Case, outcome: &Outcome) -> io::Result<Option<Trace>> {
        let recorded = record(
            build,
            &Step::ALL.into(),
            &Steps::new(),
            Replay::Single(case),
            time_for(outcome),
        )?;
        Ok(recorded.and_then(|(again, trace)| are_alike(&again, outcome).then_some(trace)))
    }

    /// Every line that was recorded, in the order of time, with the prints in their places.
    pub fn whole(&self, source: &Source) -> Vec<TraceRow> {
        let (visits, mut whole) = (&self.recording.visits, Vec::new());
        for (index, visit) in visits.iter().enumerate() {
            let mut earlier = visits[..index].iter().rev();
            // A line is met again after each helper that it calls, and its code is shown just once.
            let goes_on = earlier
                .find(|other| other.depth <= visit.depth)
                .is_some_and(|other| other.line == visit.line && other.depth == visit.depth);
            let code = match goes_on {
                true => String::new(),
                false => rows::code_on(visit.line, visit.depth, &source.outline),
            };
            let values = note::in_words(&visit.notes);
            if !code.is_empty() || !values.is_empty() {
                whole.extend(rows::of(visit.line, &code, &values));
            }
            for line in visit.printed.lines() {
                whole.extend(rows::unnumbered(&format!(
                    "printed: {}",
                    excerpt(line, LONGEST_PRINT)
                )));
            }
        }
        if self.recording.is_cut_short {
            whole.extend(rows::unnumbered("... and so on"));
        }
        whole.extend(rows::unnumbered(&self.ending.sentence));
        whole
    }
}

fn time_for(outcome: &Outcome) -> Duration {
    match outcome {
        Outcome::Stopped(_) => TIME_FOR_AN_ENDLESS_CALL,
        _ => TIME_FOR_ANY_OTHER,
    }
}

fn record(
    build: &Build,
    opened: &Steps,
    stand_ins: &Steps,
    replay: Replay,
    time: Duration,
) -> io::Result<Option<(Outcome, Trace)>> {
    let skipped = match replay {
        Replay::Game([earlier @ .., last]) => earlier
            .iter()
            .filter(|call| call.step() == last.step())
            .count(),
        _ => 0,
    };
    let RecordingCopy {
        sensors,
        insertions,
        ..
    } = plan_the_copy(build.source, opened);
    let recorder = format!(
        "const TRACE_CALLS_SKIPPED: usize = {skipped}; use trace_recorder::Destination as _;\n\
         mod trace_recorder {{\n{}}}",
        include_str!("trace/recorder.rs")
    );
    let Some(program) = build.again_with(insertions, recorder)? else {
        return Ok(None);
    };
    let runner = Runner::new(&program, stand_ins).hurried(time);
    let (step, (outcome, printed)) = match replay {
        Replay::Single(case) => (case.call.step(), runner.call(case)?),
        Replay::Game(calls) => (calls[calls.len() - 1].step(), runner.last_of_a_game(calls)?),
    };
    let Some(mut recording) = Recording::read(&printed, &sensors, &build.source.outline, &outcome)
    else {
        return Ok(None);
    };
    let ending = match outcome {
        Outcome::Stopped(_) => Ending::of_an_endless_loop(&mut recording, &sensors),
        _ => None,
    };
    let trace = Trace {
        step,
        opened: opened.clone(),
        sensors,
        recording,
        ending: ending.unwrap_or_default(),
    };
    Ok(Some((outcome, trace)))
}

/// The `opened` methods and their helpers record. The other steps are muted, so each call is one row.
fn plan_the_copy<'a>(source: &'a Source, opened: &Steps) -> RecordingCopy<'a> {
    let outline = &source.outline;
    let mut copy = RecordingCopy {
        source,
        start: 0,
        sensors: Vec::new(),
        insertions: Vec::new(),
    };
    let helpers: Vec<usize> = opened
        .iter()
        .flat_map(|&step| outline.helpers_of(step))
        .map(|helper| helper.start)
        .collect();
    for item in &outline.items {
        let is_a_step = matches!(item.role, Role::Method(_));
        let is_opened = matches!(item.role, Role::Method(step) if opened.contains(&step))
            || helpers.contains(&item.start);
        if !(is_a_step || is_opened) || !is_small(outline.tokens_of(item)) {
            continue;
        }
        let range = outline.range_of(item);
        copy.start = range.start;
        match syn::parse_str::<syn::ImplItemFn>(&source.text[range]) {
            Ok(function) if is_opened => {
                Instrument::function(&mut copy, &function, item.block == Some(Block::Puzzle))
            }
            Ok(function) if function.sig.constness.is_none() => {
                let muting = format!("let _trace_muted = {RECORDER}::mute(); ");
                copy.after(&function.block.brace_token.span.open(), muting);
            }
            _ => {}
        }
    }
    copy
}

/// The parser recurses, and has only this thread's stack.
fn is_small(tokens: &[engine::tokens::Token]) -> bool {
    let mut depths = tokens.iter().scan(0, |depth, token| {
        *depth += i32::from(token.opens()) - i32::from(token.closes());
        Some(*depth)
    });
    tokens.len() <= MOST_TOKENS && depths.all(|depth| depth <= DEEPEST_BRACKETS)
}

/// The copy's panic may quote recording calls, and it may be stopped by another limit.
fn are_alike(first: &Outcome, second: &Outcome) -> bool {
    match (first, second) {
        (Outcome::Panicked(first), Outcome::Panicked(second)) => first.line == second.line,
        (Outcome::Stopped(_), Outcome::Stopped(_)) => true,
        _ => first == second,
    }
}
