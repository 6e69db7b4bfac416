//! Reads what the recording copy printed, as visits to lines inside calls and turns.

use super::note::Note;
use super::sensor::{Purpose, Sensor};
use super::values::shortened;
use cases::{Outcome, Stop};
use engine::Outline;
use std::collections::HashMap;

/// The recording is read no further than this many calls and loops inside one another.
const DEEPEST: usize = 40;

#[derive(Default)]
pub struct Recording {
    /// In the order of time.
    pub visits: Vec<Visit>,
    pub scopes: Vec<Scope>,
    /// The calls and loops that it ends inside, the outermost first.
    pub unfinished: Vec<Frame>,
    /// Whether the code went on after the last visit.
    pub is_cut_short: bool,
}

/// A stretch of time on one line.
#[derive(Clone)]
pub struct Visit {
    pub line: usize,
    pub scope: usize,
    /// How many of the student's functions were called to get here, the step's own aside.
    pub depth: usize,
    pub notes: Vec<Note>,
    pub printed: String,
}

/// One call of a function or a closure, or one turn of a loop.
pub struct Scope {
    pub sensor: usize,
    pub parent: Option<usize>,
    pub first_visit: usize,
}

/// A call or a whole loop, while it runs.
pub struct Frame {
    pub sensor: usize,
    /// A call has one.
    pub scopes: Vec<usize>,
    has_had_a_turn: bool,
}

struct Reader<'a> {
    sensors: &'a [Sensor],
    outline: &'a Outline,
    recording: Recording,
    /// Each sensor's latest value, for each open call. A function that calls itself keeps its own.
    latest: Vec<HashMap<usize, String>>,
    /// What the last event was about to work out.
    attempt: Option<Note>,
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
            recording: Recording::default(),
            latest: Vec::new(),
            attempt: None,
        };
        let mut is_whole = true;
        // A student's own text may hold the marks too, and is then passed over.
        let events = printed.split('⟦').skip(1).filter_map(event_in);
        for (letter, sensor, text, prints) in events.filter(|event| event.1 < sensors.len()) {
            let open = &reader.recording.unfinished;
            let times_inside = open.iter().filter(|frame| frame.sensor == sensor).count();
            // An endless recursion has shown all that it can once it has gone round twice.
            let is_endless = *outcome == Outcome::Stopped(Stop::StackOverflow) && times_inside == 2;
            if letter == "!" || letter == "E" && (is_endless || open.len() == DEEPEST) {
                is_whole = false;
                break;
            }
            reader.attempt = None;
            match letter {
                "E" => reader.enter(sensor),
                "L" => reader.leave()?,
                "T" => reader.start_a_scope(sensor)?,
                _ => reader.see(sensor, text)?,
            }
            reader.recording.visits.last_mut()?.printed += prints;
            if reader.recording.unfinished.is_empty() {
                break;
            }
        }
        if let (Some(attempt), Outcome::Panicked(_), true) =
            (reader.attempt.take(), outcome, is_whole)
        {
            reader.note(attempt)?;
        }
        reader.recording.is_cut_short = !is_whole || matches!(outcome, Outcome::Stopped(_));
        (!reader.recording.visits.is_empty()).then_some(reader.recording)
    }

    /// A scope, and each one round it.
    pub fn outwards(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }
}

/// Its letter, its sensor and its text, and then what the student's code printed after it.
fn event_in(piece: &str) -> Option<(&str, usize, &str, &str)> {
    let (event, prints) = piece.split_once('⟧')?;
    let (head, text) = event.split_once(' ')?;
    let (letter, sensor) = head.split_at_checked(1)?;
    Some((letter, sensor.parse().ok()?, text, prints))
}

impl Reader<'_> {
    /// What a loop does before its first turn belongs outside it.
    fn scope(&self) -> Option<usize> {
        let mut frames = self.recording.unfinished.iter().rev();
        frames.find_map(|frame| frame.scopes.last().copied())
    }

    fn enter(&mut self, sensor: usize) {
        let purpose = self.sensors[sensor].purpose;
        self.recording.unfinished.push(Frame {
            sensor,
            scopes: Vec::new(),
            has_had_a_turn: false,
        });
        if purpose == Purpose::Function {
            self.latest.push(HashMap::new());
        }
        if purpose != Purpose::Loop {
            self.start_a_scope(sensor);
        }
    }

    fn start_a_scope(&mut self, sensor: usize) -> Option<()> {
        let mut frame = self.recording.unfinished.pop()?;
        let scope = Scope {
            sensor,
            parent: self.scope(),
            first_visit: self.recording.visits.len(),
        };
        frame.scopes.push(self.recording.scopes.len());
        self.recording.scopes.push(scope);
        self.recording.unfinished.push(frame);
        self.visit(self.sensors[sensor].line).map(drop)
    }

    fn leave(&mut self) -> Option<()> {
        let frame = self.recording.unfinished.pop()?;
        match self.sensors[frame.sensor].purpose {
            Purpose::Function => self.latest.pop().map(drop),
            Purpose::Loop if !frame.has_had_a_turn => self.note(self.read(frame.sensor, "")?),
            _ => Some(()),
        }
    }

    /// The latest visit, if it is to this line in this scope, or else a new one.
    fn visit(&mut self, line: usize) -> Option<&mut Visit> {
        let (scope, depth) = (self.scope()?, self.latest.len().checked_sub(1)?);
        let visits = &mut self.recording.visits;
        if visits
            .last()
            .is_none_or(|last| (last.line, last.scope) != (line, scope))
        {
            visits.push(Visit {
                line,
                scope,
                depth,
                notes: Vec::new(),
                printed: String::new(),
            });
        }
        visits.last_mut()
    }

    fn note(&mut self, note: Note) -> Option<()> {
        self.visit(self.sensors[note.sensor].line)?.notes.push(note);
        Some(())
    }

    fn read(&self, number: usize, value: &str) -> Option<Note> {
        let (sensor, latest) = (&self.sensors[number], self.latest.last()?);
        Some(Note {
            sensor: number,
            purpose: sensor.purpose,
            subject: sensor.filled(latest),
            old: sensor.old.and_then(|old| latest.get(&old).cloned()),
            value: value.into(),
        })
    }

    fn see(&mut self, number: usize, text: &str) -> Option<()> {
        let sensor = &self.sensors[number];
        let value = match sensor.purpose {
            Purpose::Writing => common::text::printable(text),
            _ => shortened(text, self.outline),
        };
        self.latest.last_mut()?.insert(number, value.clone());
        self.visit(sensor.line)?;
        let note = self.read(number, &value)?;
        let is_worth_a_word = match sensor.purpose {
            Purpose::Operand | Purpose::Statement => false,
            Purpose::Attempt => {
                self.attempt = Some(Note {
                    value: String::new(),
                    ..note
                });
                return Some(());
            }
            Purpose::Turn => {
                self.recording.unfinished.last_mut()?.has_had_a_turn = true;
                true
            }
            Purpose::FieldAfterACall => note.is_a_change(),
            Purpose::OwnCall => true,
            _ => !value.is_empty(),
        };
        match is_worth_a_word {
            true => self.note(note),
            false => Some(()),
        }
    }
}
