//! Plans the recording copy of a file: text to insert, so that every line keeps its number.

use super::sensor::{Purpose, Sensor, slot};
use engine::{Insertion, Source};
use std::ops::Range;
use syn::spanned::Spanned;

pub const RECORDER: &str = "crate::trace_recorder";

pub struct RecordingCopy<'a> {
    pub source: &'a Source,
    /// The byte at which the function being read starts. Its spans count from there.
    pub start: usize,
    pub sensors: Vec<Sensor>,
    /// Those at one byte go in in this order.
    pub insertions: Vec<Insertion>,
}

impl RecordingCopy<'_> {
    fn range(&self, code: &impl Spanned) -> Range<usize> {
        let range = code.span().byte_range();
        self.start + range.start..self.start + range.end
    }

    /// The code as it was written, on one line and without comments.
    pub fn text(&self, code: &impl Spanned) -> String {
        engine::tokens::one_line(&engine::tokens::of(&self.source.text[self.range(code)]))
    }

    pub fn before(&mut self, code: &impl Spanned, text: String) {
        let at = self.range(code).start;
        self.insertions.push(Insertion { at, text });
    }

    pub fn after(&mut self, code: &impl Spanned, text: String) {
        let at = self.range(code).end;
        self.insertions.push(Insertion { at, text });
    }

    /// A new sensor on the line where `code` starts. It has no words yet.
    pub fn sensor(&mut self, code: &impl Spanned, purpose: Purpose) -> usize {
        let line = self.source.line_at(self.range(code).start);
        let words = String::new();
        self.sensors.push(Sensor {
            line,
            purpose,
            words,
        });
        self.sensors.len() - 1
    }

    /// Has the sensor say `lead`, and then its own value.
    pub fn say(&mut self, sensor: usize, lead: &str) {
        self.sensors[sensor].words = format!("{lead}{}", slot(sensor));
    }

    /// A statement that notes that the line of `code` is reached.
    pub fn reaching(&mut self, code: &impl Spanned) -> String {
        let sensor = self.sensor(code, Purpose::Statement);
        format!("{RECORDER}::reach({sensor}); ")
    }

    /// A statement that says `lead`, and then what `place` holds.
    pub fn showing(&mut self, place: &impl Spanned, lead: &str) -> String {
        let sensor = self.sensor(place, Purpose::Point);
        self.say(sensor, lead);
        format!("crate::trace_peek!({sensor}, {}); ", self.text(place))
    }
}

/// A statement that keeps the recorder inside the sensor until the end of the block.
pub fn entering(sensor: usize) -> String {
    format!("let _trace_inside = {RECORDER}::enter({sensor}); ")
}
