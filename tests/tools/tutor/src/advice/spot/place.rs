//! Questions about where an error is: its function, its line, and the code that is marked.

use super::{LONGEST_QUOTE, Spot};
use common::Step;
use common::text::excerpt;
use engine::item::{Item, Role};
use std::ops::Range;

/// How many tokens of a line are read on each side of an error. A whole file can be one line.
const LINE_REACH: usize = 100;
/// How many tokens of a body are read on each side of an error.
const BODY_REACH: usize = 1000;

impl<'a> Spot<'a> {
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

    /// Whether it is about unlike branches in `new` or `reset`, which choose what a square holds.
    pub fn is_choosing_a_square(&self) -> bool {
        self.says("have incompatible") && matches!(self.step(), Some(Step::New | Step::Reset))
    }

    /// The name of the function that it is in.
    pub fn function(&self) -> String {
        let name = self.item.and_then(|item| self.source.outline.name_of(item));
        excerpt(name.unwrap_or_default(), LONGEST_QUOTE)
    }

    /// The marked code, or dots if it is too long to repeat.
    pub fn code(&self) -> String {
        match self.source.text.get(self.span.range.clone()) {
            Some(text) if text.len() <= LONGEST_QUOTE => excerpt(text, LONGEST_QUOTE),
            _ => "(...)".into(),
        }
    }

    /// The text of a token.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens().get(index).map_or("", |token| &token.text)
    }

    /// The first marked token, or the marked part of a string.
    pub fn name(&self) -> String {
        if self.starts_with("TEXT") {
            self.code()
        } else {
            excerpt(self.word(self.marked.start), LONGEST_QUOTE)
        }
    }

    /// The file's own function of that name.
    pub fn named_function(&self) -> Option<&'a Item> {
        let (outline, name) = (&self.source.outline, self.name());
        outline.items.iter().find(|item| {
            matches!(item.role, Role::Method(_) | Role::Helper)
                && outline.name_of(item) == Some(&name)
        })
    }

    /// Whether its function has a parameter or a variable of that name, in any block.
    pub fn is_declared(&self) -> bool {
        let name = self.name();
        self.header_has(&format!("{name} : ~:")) || self.body_has(&format!("let|mut|for {name}"))
    }

    /// The tokens on its line. A slip is often noticed only at the next token, so an error at the
    /// start of a line takes in the line before.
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

    /// The tokens of its function before the body.
    pub fn header(&self) -> Range<usize> {
        let header = |item: &Item| item.start..item.body.unwrap_or(item.tokens.end);
        self.item.map_or(0..0, header)
    }

    pub fn body(&self) -> Range<usize> {
        let (at, end) = (
            self.marked.start,
            self.item.map_or(0, |item| item.tokens.end),
        );
        self.header().end.max(at.saturating_sub(BODY_REACH))..end.min(at + BODY_REACH)
    }

    /// The tokens of its body, up to the end of its line.
    pub fn so_far(&self) -> Range<usize> {
        self.body().start..self.line().end
    }

    /// The stretches of text in the file that are no item.
    pub fn strays(&self) -> impl Iterator<Item = &'a Item> {
        let items = self.source.outline.items.iter();
        items.filter(|item| item.role == Role::Stray)
    }

    /// The file's `use` lines.
    pub fn imports(&self) -> impl Iterator<Item = &'a Item> {
        let (tokens, items) = (self.tokens(), self.source.outline.items.iter());
        items.filter(|item| tokens[item.start].text == "use")
    }

    /// The token before the marker, if a rule's condition holds.
    pub fn previous_if(&self, applies: bool) -> Option<Range<usize>> {
        applies.then_some(self.marked.start.checked_sub(1)?..self.marked.start)
    }

    /// The marked tokens, if a rule's condition holds.
    pub fn marked_if(&self, applies: bool) -> Option<Range<usize>> {
        applies.then(|| self.marked.clone())
    }

    /// What follows a token on its line, comments and all.
    pub fn rest_of_line(&self, token: usize) -> &'a str {
        let rest = &self.source.text[self.tokens()[token].range().end..];
        rest.lines().next().unwrap_or_default()
    }

    /// Where these tokens are in the file.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        match self.tokens().get(tokens) {
            Some(tokens @ [first, ..]) => first.offset..tokens[tokens.len() - 1].range().end,
            _ => self.span.range.clone(),
        }
    }
}
