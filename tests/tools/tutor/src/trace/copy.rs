//! Collects the text to insert into a student's file to make a copy that records what it does.
//!
//! No insertion has a line break, so every line of the copy keeps its number.

use super::tracepoint::Tracepoint;
use common::text::excerpt;
use engine::{Insertion, Source, tokens};
use std::ops::Range;
use syn::spanned::Spanned;

pub const RECORDER: &str = "crate::trace_recorder";
const LONGEST_HEADING: usize = 30;

/// The plan for a copy of a student's file that prints what it does as it runs: the places that
/// report (tracepoints), and the text to insert for them.
pub struct RecordingCopy<'a> {
    pub source: &'a Source,
    /// The byte offset in the file of the function that is being instrumented. Each function is
    /// parsed alone, so `syn`'s spans count from this offset.
    pub start: usize,
    pub points: Vec<Tracepoint>,
    /// The pieces of text to insert. Pieces at the same byte keep the order of this list.
    pub insertions: Vec<Insertion>,
}

impl RecordingCopy<'_> {
    fn range(&self, code: &impl Spanned) -> Range<usize> {
        let range = code.span().byte_range();
        self.start + range.start..self.start + range.end
    }

    /// The source text of a piece of code, on one line and without comments.
    pub fn text(&self, code: &impl Spanned) -> String {
        tokens::one_line(&tokens::split(&self.source.text[self.range(code)]))
    }

    /// Shortens a piece of code to head a column in the table of a loop's values:
    /// `self.list[i as usize]` becomes `list[i]`.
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

    /// The source of a statement to insert into the student's code, which prints the value of a
    /// variable, field or element.
    pub fn showing(&self, place: &impl Spanned, point: usize) -> String {
        format!("crate::trace_seen!({point}, &{}); ", self.text(place))
    }
}

/// The source of a statement to insert into the student's code, which prints that the code got as
/// far as the place numbered `point`.
pub fn reaching(point: usize) -> String {
    format!("{RECORDER}::reach({point}); ")
}

/// The source of a statement to insert into the student's code, which reports the start of a call,
/// a loop or one iteration. It makes a guard, which reports the end when the enclosing block ends.
pub fn entering(point: usize) -> String {
    format!("let _trace_inside = {RECORDER}::enter({point}); ")
}
