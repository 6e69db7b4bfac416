//! The recording copy of a file, as text to insert, so that every line keeps its number.

use super::sensor::Sensor;
use common::text::excerpt;
use engine::{Insertion, Source, tokens};
use std::ops::Range;
use syn::spanned::Spanned;

pub const RECORDER: &str = "crate::trace_recorder";
const LONGEST_HEADING: usize = 30;

pub struct RecordingCopy<'a> {
    pub source: &'a Source,
    /// The byte at which the function being read starts. Its spans count from there.
    pub start: usize,
    pub sensors: Vec<Sensor>,
    /// Insertions at one byte go into the text in this order.
    pub insertions: Vec<Insertion>,
}

impl RecordingCopy<'_> {
    fn range(&self, code: &impl Spanned) -> Range<usize> {
        let range = code.span().byte_range();
        self.start + range.start..self.start + range.end
    }

    /// The code as it was written, on one line and without comments.
    pub fn text(&self, code: &impl Spanned) -> String {
        tokens::one_line(&tokens::split(&self.source.text[self.range(code)]))
    }

    /// The code as a table's heading, which has no room for `self.` or an index's cast.
    pub fn heading(&self, code: &impl Spanned) -> String {
        let text = self.text(code);
        let text = text.replace("self.", "").replace(" as usize", "");
        excerpt(&text, LONGEST_HEADING)
    }

    pub fn line(&self, code: &impl Spanned) -> usize {
        self.source.line_at(self.range(code).start)
    }

    pub fn is_on_one_line(&self, code: &impl Spanned) -> bool {
        !self.source.text[self.range(code)].contains('\n')
    }

    pub fn before(&mut self, code: &impl Spanned, text: String) {
        let at = self.range(code).start;
        self.insertions.push(Insertion { at, text });
    }

    pub fn after(&mut self, code: &impl Spanned, text: String) {
        let at = self.range(code).end;
        self.insertions.push(Insertion { at, text });
    }

    /// A statement that reports what `place` holds.
    pub fn showing(&self, place: &impl Spanned, sensor: usize) -> String {
        format!("crate::trace_seen!({sensor}, &{}); ", self.text(place))
    }
}

/// A statement that reports that it was reached.
pub fn reaching(sensor: usize) -> String {
    format!("{RECORDER}::reach({sensor}); ")
}

/// A statement that keeps the recorder inside the sensor until the end of the block.
pub fn entering(sensor: usize) -> String {
    format!("let _trace_inside = {RECORDER}::enter({sensor}); ")
}
