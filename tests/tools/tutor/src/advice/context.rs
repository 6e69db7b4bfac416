//! Gathers the facts about one compile error that a rule needs, to decide whether its advice fits.
//!
//! The questions that a rule can ask are in three modules: `message` for what `rustc` said,
//! `location` for where the error is, and `matching` for patterns in the code around it.

mod location;
mod matching;
mod message;

use super::types::{Type, WRONG_TYPE};
use engine::item::Item;
use engine::tokens::Token;
use engine::{Diagnostic, Source, Span};
use std::ops::Range;

/// A token pattern that matches the name of any of the puzzle's four fields.
pub const FIELDS: &str = "board|empty_row|empty_column|moves";
/// The most characters of the student's code that a piece of advice quotes.
const LONGEST_QUOTE: usize = 32;

/// One compile error with the student's code around it, which each rule of advice inspects to
/// decide whether it applies. The "marked" code is the code that `rustc` underlines with `^^^`.
pub struct ErrorContext<'a> {
    source: &'a Source,
    diagnostic: &'a Diagnostic,
    span: &'a Span,
    line_number: usize,
    /// The function, struct or other item of the file that the error is in.
    pub item: Option<&'a Item>,
    /// The indices of the tokens that `rustc` underlines for this error.
    pub marked: Range<usize>,
    /// The type that Rust expected, if the error is a type mismatch. For any other error, it has an
    /// empty name and `Family::Other`.
    pub wanted: Type<'a>,
    /// The type that the code has, if the error is a type mismatch. For any other error, it has an
    /// empty name and `Family::Other`.
    pub found: Type<'a>,
}

impl<'a> ErrorContext<'a> {
    /// Returns `None` if the error points at no code in the student's file.
    pub fn new(source: &'a Source, diagnostic: &'a Diagnostic) -> Option<ErrorContext<'a>> {
        // If a call has several wrong arguments, `rustc` underlines only the function's name. The
        // first wrong argument is more useful, unless the arguments are just in the wrong order.
        let (mut spans, mut helps) = (diagnostic.spans.iter(), diagnostic.children.iter());
        let argument = spans.find(|span| mismatch(span).is_some());
        let is_in_order = !helps.any(|help| help.message.contains("these arguments"));
        let is_about_arguments = diagnostic.message.starts_with("arguments to");
        let argument = argument.filter(|_| is_about_arguments && is_in_order);
        let span = argument.or(diagnostic.place())?;
        let (wanted, found) = match diagnostic.code.as_deref() {
            Some(WRONG_TYPE) => mismatch(span).unwrap_or_default(),
            _ if diagnostic.message.starts_with("can't compare") => {
                (quoted(diagnostic, 0), quoted(diagnostic, 1))
            }
            _ => ("", ""),
        };
        Some(ErrorContext {
            source,
            diagnostic,
            span,
            line_number: source.line_at(span.range.start),
            item: source.outline.item_at(span.range.start),
            marked: tokens_in(source, span),
            wanted: Type::named(wanted),
            found: Type::named(found),
        })
    }

    fn tokens(&self) -> &'a [Token] {
        &self.source.outline.tokens
    }
}

fn tokens_in(source: &Source, span: &Span) -> Range<usize> {
    let tokens = &source.outline.tokens;
    let start = tokens.partition_point(|token| token.range().end <= span.range.start);
    let end = tokens.partition_point(|token| token.offset < span.range.end);
    start..end.max(start)
}

/// Reads the expected and the found type from a label such as ``expected `u32`, found `char` ``.
fn mismatch(span: &Span) -> Option<(&str, &str)> {
    let label = span.label.as_ref()?;
    label.strip_prefix("expected ")?.split_once(", found ")
}

/// The text inside one pair of backquotes in the error's message. Index 0 is the first pair.
fn quoted(diagnostic: &Diagnostic, index: usize) -> &str {
    let mut quotes = diagnostic.message.split('`').skip(1).step_by(2);
    quotes.nth(index).unwrap_or_default()
}
