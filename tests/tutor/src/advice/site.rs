//! One error, with the student's code around it.

use super::pattern;
use common::Step;
use common::text::excerpt;
use engine::Source;
use engine::item::Item;
use engine::item::Role;
use engine::tokens::Token;
use engine::{Diagnostic, Span};
use std::ops::Range;

/// Longer code is not repeated in advice.
const LONGEST_QUOTE: usize = 32;
/// How many tokens of a line are read on each side of an error. A whole file can be one line.
const REACH: usize = 100;
const MOST_LOOKED_UP: usize = 12;

pub struct Site<'a> {
    pub source: &'a Source,
    pub error: &'a Diagnostic,
    /// The errors of its part of the file, itself among them.
    all: &'a [Diagnostic],
    pub span: &'a Span,
    pub item: Option<&'a Item>,
    /// The index of the first token that is not wholly before the span.
    pub at: usize,
}

impl<'a> Site<'a> {
    pub fn of(
        source: &'a Source,
        error: &'a Diagnostic,
        all: &'a [Diagnostic],
    ) -> Option<Site<'a>> {
        // With several wrong arguments, the main span is only the name of what is called.
        let argument =
            with_label(error, ", found ").filter(|_| error.message.starts_with("arguments to"));
        let span = argument.or(error.place())?;
        Some(Site {
            source,
            error,
            all,
            span,
            item: source.outline.item_at(span.range.start),
            at: tokens_in(source, span).start,
        })
    }

    pub fn others(&self) -> impl Iterator<Item = Site<'a>> {
        let others = self.all.iter().filter(|other| *other != self.error);
        others.filter_map(|other| Site::of(self.source, other, self.all))
    }

    /// Empty for a syntax error.
    pub fn code(&self) -> &'a str {
        self.error.code.as_deref().unwrap_or_default()
    }

    pub fn label(&self) -> &'a str {
        self.span.label.as_deref().unwrap_or_default()
    }

    /// Whether its message or one of its labels has these words.
    pub fn says(&self, words: &str) -> bool {
        self.error.message.contains(words) || with_label(self.error, words).is_some()
    }

    /// What stands in backquotes in its message, in order.
    pub fn quoted(&self, index: usize) -> &'a str {
        let mut quotes = self.error.message.split('`').skip(1).step_by(2);
        quotes.nth(index).unwrap_or_default()
    }

    /// Its help or note that has these words.
    pub fn help(&self, words: &str) -> Option<&'a Diagnostic> {
        let mut children = self.error.children.iter();
        children.find(|child| child.message.contains(words))
    }

    pub fn step(&self) -> Option<Step> {
        match self.item?.role {
            Role::Method(step) => Some(step),
            _ => None,
        }
    }

    /// The name of the function that it is in.
    pub fn function(&self) -> String {
        let name = self.item.and_then(|item| self.source.outline.name_of(item));
        excerpt(name.unwrap_or_default(), LONGEST_QUOTE)
    }

    /// One of the file's own functions.
    pub fn function_named(&self, name: &str) -> Option<&'a Item> {
        let outline = &self.source.outline;
        outline.items.iter().find(|item| {
            matches!(item.role, Role::Method(_) | Role::Helper)
                && outline.name_of(item) == Some(name)
        })
    }

    /// Whether its function has a parameter or a variable of this name, in any block.
    pub fn declares(&self, name: &str) -> bool {
        self.has(self.header(), &format!("{name} : ~:"))
            || self.has(self.body(), &format!("let|mut|for {name}"))
    }

    /// The innermost bracket that is open at the error.
    pub fn open_bracket(&self) -> Option<usize> {
        let mut unclosed = Vec::new();
        for index in self.body().start..self.at {
            if self.tokens()[index].opens() {
                unclosed.push(index);
            } else if self.tokens()[index].closes() {
                unclosed.pop();
            }
        }
        unclosed.pop()
    }

    /// Whether it stands directly between the braces of `Self { ... }`.
    pub fn is_in_a_puzzle(&self) -> bool {
        self.open_bracket().is_some_and(|brace| {
            self.word(brace) == "{" && self.is_before(brace, "Self|EightPuzzle")
        })
    }

    /// As `a` is in `(a, b) = (1, 2)`. The value of the wrong type is then on the other side.
    pub fn is_assigned_in_a_pair(&self) -> bool {
        self.precedes(") = ~=") || self.precedes(", ... ) = ~=")
    }

    /// Whether it is a name that stands for both a field and its value, as in `Point { x, y }`.
    pub fn is_a_lone_field(&self) -> bool {
        let opens_a_struct = |brace: usize| {
            self.is_before(brace + 1, "NAME {")
                && self.word(brace - 1).starts_with(char::is_uppercase)
        };
        self.follows("{|,")
            && self.starts_with("NAME ,|}")
            && self.open_bracket().is_some_and(opens_a_struct)
    }

    pub fn tokens(&self) -> &'a [Token] {
        &self.source.outline.tokens
    }

    /// The text of a token, fit to repeat.
    pub fn word(&self, index: usize) -> String {
        let text = self.tokens().get(index).map_or("", |token| &token.text);
        excerpt(text, LONGEST_QUOTE)
    }

    /// The marked code, or dots if it is too long to repeat.
    pub fn quote(&self) -> String {
        match self.source.text.get(self.span.range.clone()) {
            Some(text) if text.len() <= LONGEST_QUOTE => excerpt(text, LONGEST_QUOTE),
            _ => "...".into(),
        }
    }

    /// The tokens in the span.
    pub fn marked(&self) -> Range<usize> {
        tokens_in(self.source, self.span)
    }

    /// Few enough of them to search the file for each.
    pub fn first_marked(&self) -> impl Iterator<Item = usize> {
        self.marked().take(MOST_LOOKED_UP)
    }

    /// For an error in a pattern, the tokens of the value that it is matched against.
    pub fn matched(&self) -> Option<Range<usize>> {
        let value = with_label(self.error, "this expression has type")?;
        Some(tokens_in(self.source, value))
    }

    /// The tokens on its line. A slip is often noticed only at the next token, so an error at the
    /// start of a line takes in the line before.
    pub fn line(&self) -> Range<usize> {
        let tokens = self.tokens();
        let first_of_item = self.item.map_or(self.at, |item| item.start.min(self.at));
        let start = tokens[..self.at]
            .iter()
            .rposition(|token| token.starts_line);
        let line = self.source.line_at(self.span.range.start);
        let end = tokens.partition_point(|token| token.line <= line);
        let start = start.unwrap_or(0).max(first_of_item);
        start.max(self.at.saturating_sub(REACH))..end.min(self.at + REACH)
    }

    /// The tokens of its function before the body.
    pub fn header(&self) -> Range<usize> {
        let header = |item: &Item| item.start..item.body.unwrap_or(item.tokens.end);
        self.item.map_or(0..0, header)
    }

    pub fn body(&self) -> Range<usize> {
        self.header().end..self.item.map_or(0, |item| item.tokens.end)
    }

    pub fn file(&self) -> Range<usize> {
        0..self.tokens().len()
    }

    /// The tokens of the first match that starts among these.
    pub fn find(&self, mut among: Range<usize>, pattern: &str) -> Option<Range<usize>> {
        among.find_map(|start| Some(start..pattern::end_of(pattern, self.tokens(), start)?))
    }

    /// Likewise, for the first of these patterns that has a match.
    pub fn find_any(&self, among: Range<usize>, patterns: &[&str]) -> Option<Range<usize>> {
        let mut patterns = patterns.iter();
        patterns.find_map(|pattern| self.find(among.clone(), pattern))
    }

    pub fn has(&self, among: Range<usize>, pattern: &str) -> bool {
        self.find(among, pattern).is_some()
    }

    pub fn starts_with(&self, pattern: &str) -> bool {
        self.has(self.at..self.at + 1, pattern)
    }

    pub fn ends_with(&self, pattern: &str) -> bool {
        self.is_before(self.marked().end, pattern)
    }

    pub fn follows(&self, pattern: &str) -> bool {
        self.is_before(self.at, pattern)
    }

    pub fn precedes(&self, pattern: &str) -> bool {
        let next = self.marked().end;
        self.has(next..next + 1, pattern)
    }

    pub fn is_before(&self, index: usize, pattern: &str) -> bool {
        let start = index.checked_sub(pattern.split(' ').count());
        start.is_some_and(|start| self.has(start..start + 1, pattern))
    }

    /// Where these tokens are in the file.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        match self.tokens().get(tokens) {
            Some(tokens @ [first, ..]) => first.offset..tokens[tokens.len() - 1].range().end,
            _ => self.span.range.clone(),
        }
    }
}

fn with_label<'a>(error: &'a Diagnostic, words: &str) -> Option<&'a Span> {
    let has_them = |span: &&Span| {
        span.label
            .as_ref()
            .is_some_and(|label| label.contains(words))
    };
    error.spans.iter().find(has_them)
}

fn tokens_in(source: &Source, span: &Span) -> Range<usize> {
    let tokens = &source.outline.tokens;
    let start = tokens.partition_point(|token| token.range().end <= span.range.start);
    let end = tokens.partition_point(|token| token.offset < span.range.end);
    start..end.max(start)
}
