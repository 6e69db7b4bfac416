//! Plans the recording copy of a file: text to insert, so that every line keeps its number.

use super::sensor::{Purpose, Sensor};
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

    pub fn is_on_one_line(&self, code: &impl Spanned) -> bool {
        !self.source.text[self.range(code)].contains('\n')
    }

    /// A new sensor on the line where `code` starts. It has no subject yet.
    pub fn sensor(&mut self, code: &impl Spanned, purpose: Purpose) -> usize {
        self.sensors.push(Sensor {
            line: self.source.line_at(self.range(code).start),
            purpose,
            subject: String::new(),
            old: None,
        });
        self.sensors.len() - 1
    }

    pub fn sensor_of(&mut self, code: &impl Spanned, purpose: Purpose, subject: &str) -> usize {
        let sensor = self.sensor(code, purpose);
        self.sensors[sensor].subject = subject.into();
        sensor
    }

    /// A statement that notes that the line of `code` is reached.
    pub fn reaching(&mut self, code: &impl Spanned, purpose: Purpose) -> String {
        format!("{RECORDER}::reach({}); ", self.sensor(code, purpose))
    }

    /// A statement that reports what `place` holds.
    pub fn showing(&self, place: &impl Spanned, sensor: usize) -> String {
        format!("crate::trace_peek!({sensor}, {}); ", self.text(place))
    }
}

/// A statement that keeps the recorder inside the sensor until the end of the block.
pub fn entering(sensor: usize) -> String {
    format!("let _trace_inside = {RECORDER}::enter({sensor}); ")
}
