//! Reads what the recording copy printed, as a list of events.

use super::event::Event;
use super::sensor::{Purpose, Sensor};
use super::values::{added_to_a_string, shortened};
use cases::{Outcome, Stop};
use common::Panic;
use engine::Outline;
use std::collections::HashMap;

/// The recording is read no further than this many calls, loops and turns inside one another.
const DEEPEST: usize = 60;

pub struct Recording {
    /// In the order of time.
    pub events: Vec<Event>,
    /// Whether the code went on after the last event.
    pub is_cut_short: bool,
}

struct Reader<'a> {
    sensors: &'a [Sensor],
    outline: &'a Outline,
    events: Vec<Event>,
    /// The calls, loops and turns that have started and not ended, the outermost first.
    open: Vec<usize>,
    /// Each sensor's latest report, for each open call. A function that calls itself keeps its own.
    latest: Vec<HashMap<usize, &'a str>>,
}

impl Recording {
    /// `None` if nothing was recorded.
    pub fn read(
        printed: &str,
        sensors: &[Sensor],
        outline: &Outline,
        outcome: &Outcome,
    ) -> Option<Recording> {
        let mut reader = Reader {
            sensors,
            outline,
            events: Vec::new(),
            open: Vec::new(),
            latest: Vec::new(),
        };
        let mut is_cut_short = matches!(outcome, Outcome::Stopped(_));
        // A student's own text may hold the marks too, and is then passed over.
        let reports = printed.split('⟦').skip(1).filter_map(report_in);
        for (letter, sensor, text, prints) in reports.filter(|report| report.1 < sensors.len()) {
            // An endless recursion has shown all that it can once it has gone round twice.
            let is_endless =
                *outcome == Outcome::Stopped(Stop::StackOverflow) && reader.times_open(sensor) == 2;
            if letter == "!" || letter == "E" && (is_endless || reader.open.len() == DEEPEST) {
                is_cut_short = true;
                break;
            }
            match letter {
                "E" => reader.enter(sensor)?,
                "L" => reader.leave()?,
                _ => reader.see(sensor, text)?,
            }
            reader.events.last_mut()?.printed += prints;
            if reader.open.is_empty() {
                break;
            }
        }
        // `to_string` panics after `fmt` has ended, if that gave an error.
        if let Outcome::Panicked(panic) = outcome
            && !is_cut_short
            && !reader.open.is_empty()
        {
            reader.add_panic(panic)?;
        }
        let events = reader.events;
        (!events.is_empty()).then_some(Recording {
            events,
            is_cut_short,
        })
    }

    /// The calls, loops and turns that an event happened in, the innermost first.
    pub fn scopes_round(&self, event: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.events[event].scope, |&scope| self.events[scope].scope)
    }
}

/// A sensor's report: its letter, its sensor and its text, and what the student printed after it.
fn report_in(piece: &str) -> Option<(&str, usize, &str, &str)> {
    let (report, prints) = piece.split_once('⟧')?;
    let (head, text) = report.split_once(' ')?;
    let (letter, sensor) = head.split_at_checked(1)?;
    Some((letter, sensor.parse().ok()?, text, prints))
}

impl<'a> Reader<'a> {
    fn times_open(&self, sensor: usize) -> usize {
        let open = self.open.iter().map(|&scope| &self.events[scope]);
        open.filter(|scope| scope.sensor == sensor).count()
    }

    fn event(&self, number: usize, value: &str) -> Option<Event> {
        let (sensor, latest) = (&self.sensors[number], self.latest.last()?);
        let value_of = |other| Some(shortened(latest.get(&other)?, self.outline));
        Some(Event {
            sensor: number,
            line: sensor.line,
            purpose: sensor.purpose,
            subject: sensor.filled(value_of),
            heading: sensor.heading.clone(),
            old: sensor.old.and_then(value_of),
            value: value.into(),
            scope: self.open.last().copied(),
            depth: self.latest.len() - 1,
            printed: String::new(),
        })
    }

    fn enter(&mut self, sensor: usize) -> Option<()> {
        let is_a_function = self.sensors[sensor].purpose == Purpose::Function;
        if is_a_function {
            self.latest.push(HashMap::new());
        }
        let mut event = self.event(sensor, "")?;
        if is_a_function && self.times_open(sensor) > 0 {
            event.scope = None;
        }
        self.open.push(self.events.len());
        self.events.push(event);
        Some(())
    }

    fn leave(&mut self) -> Option<()> {
        let scope = self.open.pop()?;
        let is_its_turn = |it: &Event| it.purpose == Purpose::Turn && it.scope == Some(scope);
        match self.events[scope].purpose {
            Purpose::Function => drop(self.latest.pop()),
            Purpose::Loop if !self.events[scope..].iter().any(is_its_turn) => {
                self.events.push(Event {
                    purpose: Purpose::NoTurns,
                    heading: "inner loop".into(),
                    ..self.event(self.events[scope].sensor, "no turns")?
                });
            }
            _ => {}
        }
        Some(())
    }

    fn see(&mut self, number: usize, text: &'a str) -> Option<()> {
        let sensor = &self.sensors[number];
        let value = match sensor.purpose {
            Purpose::LastTest => {
                self.events[*self.open.last()?].purpose = Purpose::LastTest;
                return Some(());
            }
            Purpose::Jump => sensor.subject.clone(),
            Purpose::Writing => text.into(),
            _ => shortened(text, self.outline),
        };
        self.latest.last_mut()?.insert(number, text);
        let mut event = self.event(number, &value)?;
        let says_nothing = match sensor.purpose {
            Purpose::FieldAfterACall => event.old.as_ref() == Some(&value),
            Purpose::OwnCall => false,
            _ => value.is_empty(),
        };
        if says_nothing {
            (event.purpose, event.old) = (Purpose::Statement, None);
            event.heading.clear();
        }
        // A string is soon too long for a row, and what matters is the piece that was added.
        let old = sensor.old.and_then(|old| self.latest.last()?.get(&old));
        if let Some(piece) = old.and_then(|old| added_to_a_string(old, text)) {
            (event.purpose, event.old, event.value) = (Purpose::Writing, None, piece);
            event.subject += " gains";
            event.heading += " gains";
        }
        self.events.push(event);
        Some(())
    }

    /// An operand's subject is the sum or the indexing that it was about to be used in.
    fn add_panic(&mut self, panic: &Panic) -> Option<()> {
        let last = self.events.last()?;
        let words = match last.purpose {
            Purpose::Operand | Purpose::Variable if !last.subject.is_empty() => {
                format!("panics at {}", last.subject)
            }
            _ => "panics".into(),
        };
        self.events.push(Event {
            line: panic.line.unwrap_or(last.line),
            purpose: Purpose::Panic,
            heading: "then".into(),
            old: None,
            ..self.event(last.sensor, &words)?
        });
        Some(())
    }
}
