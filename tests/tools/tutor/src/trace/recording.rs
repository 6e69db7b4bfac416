//! Reads the reports, such as `⟦V3 42⟧`, that an instrumented copy of a student's file printed as
//! it ran, and turns them into a list of the things that the code did.

use super::event::Event;
use super::tracepoint::{Purpose, Tracepoint};
use super::values::{added_to_a_string, shortened};
use cases::{Outcome, Stop};
use common::Panic;
use engine::Outline;
use std::collections::HashMap;

/// A trace is cut short once calls, loops and loop iterations are nested this deep.
const DEEPEST: usize = 60;

/// All that was recorded of one call.
pub struct Recording {
    /// The events, in the order that they happened.
    pub events: Vec<Event>,
    /// Whether the recording ends before the call did, as it does for an endless loop.
    pub is_cut_short: bool,
}

/// One report, as printed by a call that was inserted into the student's code. `⟦V3 42⟧hello` has
/// the letter `V` (a value), the point 3 (which inserted call it was) and the text `42`, and
/// `hello` is what the student's code printed next.
struct Report<'a> {
    letter: &'a str,
    point: usize,
    text: &'a str,
    prints: &'a str,
}

/// Builds the list of what a student's code did, from the reports that its instrumented copy
/// printed, one at a time.
struct Reader<'a> {
    points: &'a [Tracepoint],
    outline: &'a Outline,
    events: Vec<Event>,
    /// The indices of the events whose call, loop or loop iteration is still in progress, the
    /// outermost first.
    open: Vec<usize>,
    /// For each call in progress, the last value that each numbered place in the code reported.
    /// There is a map for each call so that a recursive call does not overwrite its caller's
    /// values.
    latest: Vec<HashMap<usize, &'a str>>,
}

impl Recording {
    /// Reads what the student's code did from the text that its instrumented copy `printed` in one
    /// call. Returns `None` if the text records nothing.
    pub fn read(
        printed: &str,
        points: &[Tracepoint],
        outline: &Outline,
        outcome: &Outcome,
    ) -> Option<Recording> {
        let mut reader = Reader {
            points,
            outline,
            events: Vec::new(),
            open: Vec::new(),
            latest: Vec::new(),
        };
        let mut is_cut_short = matches!(outcome, Outcome::Stopped(_));
        // The student's own prints may contain `⟦` too. Whatever does not parse as a report is
        // skipped.
        let reports = printed.split('⟦').skip(1).filter_map(report_in);
        for report in reports.filter(|report| report.point < points.len()) {
            let Report { letter, point, .. } = report;
            // Two rounds of an endless recursion show the student all that more rounds would.
            let is_endless =
                *outcome == Outcome::Stopped(Stop::StackOverflow) && reader.times_open(point) == 2;
            if letter == "!" || letter == "E" && (is_endless || reader.open.len() == DEEPEST) {
                is_cut_short = true;
                break;
            }
            match letter {
                "E" => reader.enter(point)?,
                "L" => reader.leave()?,
                _ => reader.see(point, report.text)?,
            }
            reader.events.last_mut()?.printed += report.prints;
            if reader.open.is_empty() {
                break;
            }
        }
        // A panic with no call in progress is not in the student's code: `to_string` panics after
        // `fmt` has returned an error.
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

    /// The indices of the events that started the calls, loops and loop iterations around an event,
    /// the innermost first.
    pub fn scopes_round(&self, event: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.events[event].scope, |&scope| self.events[scope].scope)
    }
}

/// Parses a report such as `⟦V3 42⟧`, given the text that follows its `⟦`. Returns `None` if the
/// text has another form.
fn report_in(piece: &str) -> Option<Report<'_>> {
    let (report, prints) = piece.split_once('⟧')?;
    let (head, text) = report.split_once(' ')?;
    let (letter, point) = head.split_at_checked(1)?;
    Some(Report {
        letter,
        point: point.parse().ok()?,
        text,
        prints,
    })
}

impl<'a> Reader<'a> {
    /// How many of the calls, loops and loop iterations in progress started at this place in the
    /// code.
    fn times_open(&self, point: usize) -> usize {
        let open = self.open.iter().map(|&scope| &self.events[scope]);
        open.filter(|scope| scope.point == point).count()
    }

    fn event(&self, number: usize, value: &str) -> Option<Event> {
        let (point, latest) = (&self.points[number], self.latest.last()?);
        let value_of = |other| Some(shortened(latest.get(&other)?, self.outline));
        Some(Event {
            point: number,
            line: point.line,
            purpose: point.purpose,
            label: point.filled_label(value_of),
            heading: point.heading.clone(),
            old: point.old.and_then(value_of),
            value: value.into(),
            scope: self.open.last().copied(),
            depth: self.latest.len() - 1,
            printed: String::new(),
        })
    }

    fn enter(&mut self, point: usize) -> Option<()> {
        let is_a_function = self.points[point].purpose == Purpose::Function;
        if is_a_function {
            self.latest.push(HashMap::new());
        }
        let mut event = self.event(point, "")?;
        if is_a_function && self.times_open(point) > 0 {
            event.scope = None;
        }
        self.open.push(self.events.len());
        self.events.push(event);
        Some(())
    }

    fn leave(&mut self) -> Option<()> {
        let scope = self.open.pop()?;
        let is_its_turn =
            |event: &Event| event.purpose == Purpose::Turn && event.scope == Some(scope);
        match self.events[scope].purpose {
            Purpose::Function => drop(self.latest.pop()),
            Purpose::Loop if !self.events[scope..].iter().any(is_its_turn) => {
                self.events.push(Event {
                    purpose: Purpose::NoTurns,
                    heading: "inner loop".into(),
                    ..self.event(self.events[scope].point, "no turns")?
                });
            }
            _ => {}
        }
        Some(())
    }

    fn see(&mut self, number: usize, text: &'a str) -> Option<()> {
        let point = &self.points[number];
        let value = match point.purpose {
            Purpose::LastTest => {
                self.events[*self.open.last()?].purpose = Purpose::LastTest;
                return Some(());
            }
            Purpose::Jump => point.label.clone(),
            Purpose::Writing => text.into(),
            _ => shortened(text, self.outline),
        };
        self.latest.last_mut()?.insert(number, text);
        let mut event = self.event(number, &value)?;
        let says_nothing = match point.purpose {
            Purpose::FieldAfterACall => event.old.as_ref() == Some(&value),
            Purpose::OwnCall => false,
            _ => value.is_empty(),
        };
        if says_nothing {
            (event.purpose, event.old) = (Purpose::Statement, None);
            event.heading.clear();
        }
        // A growing string is soon too long for a row, so only the appended piece is shown.
        let old = point.old.and_then(|old| self.latest.last()?.get(&old));
        if let Some(piece) = old.and_then(|old| added_to_a_string(old, text)) {
            (event.purpose, event.old, event.value) = (Purpose::Writing, None, piece);
            event.label += " gains";
            event.heading.insert_str(0, "added to ");
        }
        self.events.push(event);
        Some(())
    }

    /// Adds an event for the panic that ended the call. If the last event was an index or an
    /// operand, its label names what panicked, as in `panics at board[0][3]`.
    fn add_panic(&mut self, panic: &Panic) -> Option<()> {
        let last = self.events.last()?;
        let words = match last.purpose {
            Purpose::Operand | Purpose::Variable if !last.label.is_empty() => {
                format!("panics at {}", last.label)
            }
            _ => "panics".into(),
        };
        self.events.push(Event {
            line: panic.line.unwrap_or(last.line),
            purpose: Purpose::Panic,
            heading: "then".into(),
            old: None,
            ..self.event(last.point, &words)?
        });
        Some(())
    }
}
