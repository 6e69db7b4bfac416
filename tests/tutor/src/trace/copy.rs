//! Plans the recording copy of a file: text to insert, so that every line keeps its number.

use super::spot::{Purpose, Spot, slot};
use engine::{Insertion, Source};
use std::ops::Range;
use syn::spanned::Spanned;

pub const RECORDER: &str = "crate::trace_recorder";

pub struct RecordingCopy<'a> {
    pub source: &'a Source,
    /// The byte at which the function being read starts. Its spans count from there.
    pub start: usize,
    pub spots: Vec<Spot>,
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

    /// A new spot on the line where `code` starts. It has no words yet.
    pub fn spot(&mut self, code: &impl Spanned, purpose: Purpose) -> usize {
        let line = self.source.line_at(self.range(code).start);
        let words = String::new();
        self.spots.push(Spot {
            line,
            purpose,
            words,
        });
        self.spots.len() - 1
    }

    /// Has the spot say `lead`, and then its own value.
    pub fn say(&mut self, spot: usize, lead: &str) {
        self.spots[spot].words = format!("{lead}{}", slot(spot));
    }

    /// A statement that notes that the line of `code` is reached.
    pub fn reaching(&mut self, code: &impl Spanned) -> String {
        let spot = self.spot(code, Purpose::Statement);
        format!("{RECORDER}::reach({spot}); ")
    }

    /// A statement that says `lead`, and then what `place` holds.
    pub fn showing(&mut self, place: &impl Spanned, lead: &str) -> String {
        let spot = self.spot(place, Purpose::Point);
        self.say(spot, lead);
        format!("crate::trace_peek!({spot}, {}); ", self.text(place))
    }
}

/// A statement that keeps the recorder inside the spot until the end of the block.
pub fn entering(spot: usize) -> String {
    format!("let _trace_inside = {RECORDER}::enter({spot}); ")
}
