//! One error, with the student's code around it: all that a rule may ask about.

use super::types::{Family, Type};
use super::{mends, pattern};
use common::Step;
use common::text::excerpt;
use engine::item::{Item, PUZZLE, Role};
use engine::tokens::Token;
use engine::{Diagnostic, Source, Span};
use std::ops::Range;

pub const FIELDS: &str = "board|empty_row|empty_column|moves";
/// Longer code is not repeated in advice.
const LONGEST_QUOTE: usize = 32;
/// How many tokens of a line are read on each side of an error. A whole file can be one line.
const REACH: usize = 100;
/// Likewise of a body.
const BODY_REACH: usize = 1000;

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

/// What `rustc` said.
impl<'a> Spot<'a> {
    pub fn of(source: &'a Source, error: &'a Diagnostic) -> Option<Spot<'a>> {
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

    /// Whether it has one of these codes: `E0594|E0596`.
    pub fn is(&self, codes: &str) -> bool {
        let code = self.error.code.as_deref();
        codes.split('|').any(|one| Some(one) == code)
    }

    pub fn is_syntax(&self) -> bool {
        self.error.code.is_none()
    }

    /// Whether its message or one of its labels has these words.
    pub fn says(&self, words: &str) -> bool {
        let mut labels = self.error.spans.iter().flat_map(|span| &span.label);
        self.error.message.contains(words) || labels.any(|label| label.contains(words))
    }

    /// Whether `rustc` has a mend to show, if no rule speaks.
    pub fn has_a_mend(&self) -> bool {
        !mends::of(self.source, self.error).is_empty()
    }

    /// Whether its help or one of its notes has these words.
    pub fn helps(&self, words: &str) -> bool {
        let mut children = self.error.children.iter();
        children.any(|child| child.message.contains(words))
    }

    /// The tokens that such a help points at.
    pub fn helped(&self, words: &str) -> Option<Range<usize>> {
        let mut children = self.error.children.iter();
        let help = children.find(|child| child.message.contains(words))?;
        Some(tokens_in(self.source, help.place()?))
    }

    /// What stands in backquotes in its message, counting from 0, read as a type.
    pub fn quotes(&self, index: usize) -> Type<'a> {
        Type::named(quoted(self.error, index))
    }

    pub fn mixes(&self, wanted: Family, found: Family) -> bool {
        (self.wanted.family, self.found.family) == (wanted, found)
    }

    /// Whether it is about an operator, such as `+`, with a value of this family on either side.
    pub fn computes_with(&self, family: Family) -> bool {
        let is_about_an_operator = self.says("cannot be applied")
            || self.is("E0277|E0369") && self.error.message.starts_with("cannot ");
        is_about_an_operator && (0..2).any(|index| self.quotes(index).family == family)
    }

    /// Whether a value of this family has no field or method that fits the pattern.
    pub fn lacks(&self, owner: Family, member: &str) -> bool {
        let index = usize::from(!self.error.message.ends_with("is not an iterator"));
        self.is("E0599|E0609|E0610")
            && self.quotes(index).referent() == owner
            && self.starts_with(member)
    }

    /// Whether it is about a name that Rust does not know, where this pattern starts.
    pub fn is_unknown(&self, pattern: &str) -> bool {
        let is_about_a_name = self.is("E0412|E0422|E0423|E0425|E0433|E0531")
            || self.says("cannot find macro")
            || self.says("`Self` constructor");
        is_about_a_name && self.starts_with(pattern)
    }

    /// The name at the start of what the message quotes first, such as `grid` for `grid[_][_]`.
    pub fn variable(&self) -> String {
        let place = quoted(self.error, 0).trim_start_matches('*');
        let name = place.split(['.', '[']).next().unwrap_or_default();
        excerpt(name, LONGEST_QUOTE)
    }
}

/// Where it is.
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
        match self.starts_with("TEXT") {
            true => self.code(),
            false => excerpt(self.word(self.marked.start), LONGEST_QUOTE),
        }
    }

    /// `legal_move` for `legalMove`, if the file has such a name.
    pub fn in_snake_case(&self) -> Option<String> {
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        let (name, mut tokens) = (self.name(), self.tokens().iter());
        let found = tokens.find(|it| {
            it.text.contains('_')
                && it.text == it.text.to_lowercase()
                && letters(&it.text) == letters(&name)
        });
        Some(found?.text.clone()).filter(|found| *found != name)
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
        start.max(at.saturating_sub(REACH))..end.min(at + REACH)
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

    /// The token before the marker, if a rule's condition holds.
    pub fn previous_if(&self, applies: bool) -> Option<Range<usize>> {
        applies.then_some(self.marked.start.checked_sub(1)?..self.marked.start)
    }

    /// Likewise, the marked tokens.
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

    fn tokens(&self) -> &'a [Token] {
        &self.source.outline.tokens
    }
}

/// What the student typed, asked with the patterns of [`pattern`].
impl Spot<'_> {
    /// The tokens of the first match that starts among these.
    pub fn find(&self, mut among: Range<usize>, pattern: &str) -> Option<Range<usize>> {
        among.find_map(|start| Some(start..pattern::end_of(pattern, self.tokens(), start)?))
    }

    /// Likewise on its line, for the first of these patterns that has a match.
    pub fn on_the_line(&self, patterns: &[&str]) -> Option<Range<usize>> {
        let line = self.line();
        let mut patterns = patterns.iter();
        patterns.find_map(|pattern| self.find(line.clone(), pattern))
    }

    pub fn line_has(&self, pattern: &str) -> bool {
        self.find(self.line(), pattern).is_some()
    }

    pub fn header_has(&self, pattern: &str) -> bool {
        self.find(self.header(), pattern).is_some()
    }

    pub fn body_has(&self, pattern: &str) -> bool {
        self.find(self.body(), pattern).is_some()
    }

    /// Whether an item of the file, such as a `use`, starts so, with or without `pub`.
    pub fn file_has(&self, pattern: &str) -> bool {
        let mut items = self.source.outline.items.iter();
        items.any(|item| self.find(item.start..item.start + 2, pattern).is_some())
    }

    pub fn lacks_the_impl(&self) -> bool {
        !self.source.outline.has(&["impl", PUZZLE])
    }

    /// Whether a match starts in the marked code.
    pub fn holds(&self, pattern: &str) -> bool {
        self.find(self.marked.clone(), pattern).is_some()
    }

    pub fn starts_with(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.start, pattern)
    }

    /// Whether the marked code is one such token.
    pub fn is_only(&self, pattern: &str) -> bool {
        self.marked.len() == 1 && self.starts_with(pattern)
    }

    pub fn precedes(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.end, pattern)
    }

    /// Each part of the pattern must be one token, here and in `follows`.
    pub fn ends_with(&self, pattern: &str) -> bool {
        self.matches_up_to(self.marked.end, pattern)
    }

    pub fn follows(&self, pattern: &str) -> bool {
        self.matches_up_to(self.marked.start, pattern)
    }

    fn matches_from(&self, start: usize, pattern: &str) -> bool {
        pattern::end_of(pattern, self.tokens(), start).is_some()
    }

    fn matches_up_to(&self, end: usize, pattern: &str) -> bool {
        let start = end.checked_sub(pattern.split(' ').count());
        start.is_some_and(|start| self.matches_from(start, pattern))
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
