//! Tells a rule of advice where a compile error is: its function, its line, and the code that is
//! underlined.
//!
//! A range here is of token indices, unless its comment says bytes.

use super::{ErrorContext, LONGEST_QUOTE};
use common::Step;
use common::text::excerpt;
use engine::item::{Item, Role};
use std::ops::Range;

/// How many tokens of a line are searched on each side of an error. There is a limit because a
/// whole file can be one line.
const LINE_REACH: usize = 100;
/// How many tokens of a function's body are searched on each side of an error.
const BODY_REACH: usize = 1000;

impl<'a> ErrorContext<'a> {
    pub fn is_in(&self, role: Role) -> bool {
        self.item.is_some_and(|item| item.role == role)
    }

    pub fn step(&self) -> Option<Step> {
        let mut steps = Step::ALL.into_iter();
        steps.find(|&step| self.is_in(Role::Method(step)))
    }

    pub fn is_in_step(&self, step: Step) -> bool {
        self.is_in(Role::Method(step))
    }

    /// Whether the error says that the branches of an `if` or a `match` have different types, in
    /// `new` or `reset`. Such branches are usually choosing the character for a square.
    pub fn is_choosing_a_square(&self) -> bool {
        self.says("have incompatible") && matches!(self.step(), Some(Step::New | Step::Reset))
    }

    /// The name of the function that the error is in.
    pub fn function(&self) -> String {
        let name = self.item.and_then(|item| self.source.outline.name_of(item));
        excerpt(name.unwrap_or_default(), LONGEST_QUOTE)
    }

    /// The code that the error underlines, or `(...)` if that is too long to quote in advice.
    pub fn marked_code(&self) -> String {
        match self.source.text.get(self.span.range.clone()) {
            Some(text) if text.len() <= LONGEST_QUOTE => excerpt(text, LONGEST_QUOTE),
            _ => "(...)".into(),
        }
    }

    /// The text of the file's token at `index`, or "" past the end of the file.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens().get(index).map_or("", |token| &token.text)
    }

    /// The name that the compile error is about: the first token that `rustc` underlines. If the
    /// error is inside a string, such as `"{total}"`, the name is just the underlined part of the
    /// string.
    pub fn name(&self) -> String {
        if self.starts_with("TEXT") {
            self.marked_code()
        } else {
            excerpt(self.word(self.marked.start), LONGEST_QUOTE)
        }
    }

    /// The student's own function whose name the error underlines, if there is one.
    pub fn named_function(&self) -> Option<&'a Item> {
        let (outline, name) = (&self.source.outline, self.name());
        outline.items.iter().find(|item| {
            matches!(item.role, Role::Method(_) | Role::Helper)
                && outline.name_of(item) == Some(&name)
        })
    }

    /// Whether the name that `rustc` underlines is declared anywhere in the function with the
    /// error, as a parameter or as a variable in any block.
    pub fn is_declared(&self) -> bool {
        let name = self.name();
        self.header_has(&format!("{name} : ~:")) || self.body_has(&format!("let|mut|for {name}"))
    }

    /// The range of tokens on the error's line. `rustc` often notices a mistake only at the next
    /// token, so if the error is at the start of a line, the range takes in the line before too.
    pub fn line(&self) -> Range<usize> {
        let (tokens, at) = (self.tokens(), self.marked.start);
        let part = [self.body(), self.header()]
            .into_iter()
            .find(|part| part.contains(&at));
        let start = tokens[..at].iter().rposition(|token| token.starts_line);
        let end = tokens.partition_point(|token| token.line <= self.line_number);
        let start = start.unwrap_or(0).max(part.map_or(at, |part| part.start));
        start.max(at.saturating_sub(LINE_REACH))..end.min(at + LINE_REACH)
    }

    /// The range of tokens in the header of the function that the error is in.
    pub fn header(&self) -> Range<usize> {
        let header = |item: &Item| item.start..item.body.unwrap_or(item.tokens.end);
        self.item.map_or(0..0, header)
    }

    /// The range of tokens in the body of the function that the error is in.
    pub fn body(&self) -> Range<usize> {
        let at = self.marked.start;
        let end = self.item.map_or(0, |item| item.tokens.end);
        self.header().end.max(at.saturating_sub(BODY_REACH))..end.min(at + BODY_REACH)
    }

    /// The range of tokens from the start of the function's body to the end of the error's line.
    pub fn body_so_far(&self) -> Range<usize> {
        self.body().start..self.line().end
    }

    /// The pieces of the file that are no Rust item, such as statements outside any function.
    pub fn strays(&self) -> impl Iterator<Item = &'a Item> {
        let items = self.source.outline.items.iter();
        items.filter(|item| item.role == Role::Stray)
    }

    /// The `use` declarations in the student's file.
    pub fn imports(&self) -> impl Iterator<Item = &'a Item> {
        let (tokens, items) = (self.tokens(), self.source.outline.items.iter());
        items.filter(|item| tokens[item.start].text == "use")
    }

    /// If `applies` is true, returns the token just before the code that `rustc` underlined, so
    /// that advice can point at it as the real mistake.
    pub fn previous_if(&self, applies: bool) -> Option<Range<usize>> {
        applies.then_some(self.marked.start.checked_sub(1)?..self.marked.start)
    }

    /// If `applies` is true, returns the tokens that `rustc` underlined, so that advice can point
    /// at them as the real mistake.
    pub fn marked_if(&self, applies: bool) -> Option<Range<usize>> {
        applies.then(|| self.marked.clone())
    }

    /// The text from the end of a token to the end of its line, including any comment.
    pub fn rest_of_line(&self, token: usize) -> &'a str {
        let rest = &self.source.text[self.tokens()[token].range().end..];
        rest.lines().next().unwrap_or_default()
    }

    /// Converts a range of tokens to a range of bytes in the file. An empty range gives the bytes
    /// that `rustc` underlined.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        match self.tokens().get(tokens) {
            Some(tokens @ [first, ..]) => first.offset..tokens[tokens.len() - 1].range().end,
            _ => self.span.range.clone(),
        }
    }
}
