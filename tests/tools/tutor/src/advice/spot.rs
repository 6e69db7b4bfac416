//! One error, with the student's code around it: all that a rule may ask about.

mod place;
mod said;
mod typed;

use super::types::Type;
use engine::item::Item;
use engine::tokens::Token;
use engine::{Diagnostic, Source, Span};
use std::ops::Range;

pub const FIELDS: &str = "board|empty_row|empty_column|moves";
/// Longer code is not repeated in advice.
const LONGEST_QUOTE: usize = 32;

pub struct Spot<'a> {
    source: &'a Source,
    error: &'a Diagnostic,
    span: &'a Span,
    line_number: usize,
    pub item: Option<&'a Item>,
    /// The tokens in the span.
    pub marked: Range<usize>,
    /// The two types of a mismatch. Both are of the family `Other` in any other error.
    pub wanted: Type<'a>,
    pub found: Type<'a>,
}

impl<'a> Spot<'a> {
    pub fn new(source: &'a Source, error: &'a Diagnostic) -> Option<Spot<'a>> {
        // With several wrong arguments, the main span is only the name of what is called.
        let argument = error.spans.iter().find(|span| mismatch(span).is_some());
        let is_in_order = !error
            .children
            .iter()
            .any(|help| help.message.contains("these arguments"));
        let argument =
            argument.filter(|_| error.message.starts_with("arguments to") && is_in_order);
        let span = argument.or(error.place())?;
        let (wanted, found) = match error.code.as_deref() {
            Some("E0308") => mismatch(span).unwrap_or_default(),
            _ if error.message.starts_with("can't compare") => (quoted(error, 0), quoted(error, 1)),
            _ => ("", ""),
        };
        Some(Spot {
            source,
            error,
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

/// The types in a label such as ``expected `u32`, found `char` ``.
fn mismatch(span: &Span) -> Option<(&str, &str)> {
    let label = span.label.as_ref()?;
    label.strip_prefix("expected ")?.split_once(", found ")
}

fn quoted(error: &Diagnostic, index: usize) -> &str {
    let mut quotes = error.message.split('`').skip(1).step_by(2);
    quotes.nth(index).unwrap_or_default()
}
