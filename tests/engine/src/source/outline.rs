//! Where things are in a student's file.

use super::cut;
use super::given::GIVEN;
use super::tokens::{self, Token};
use crate::Steps;
use common::Step;
use std::ops::Range;

pub const PUZZLE: &str = "EightPuzzle";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Method(Step),
    /// Any other function.
    Helper,
    /// The puzzle's struct.
    Struct,
    /// Any other item, such as a `use`, a constant or a module.
    Other,
    /// Text that is no item at all.
    Stray,
}

impl Role {
    /// The parts of a file that a student must leave as they are.
    pub fn interface() -> impl Iterator<Item = Role> {
        Step::ALL
            .map(Role::Method)
            .into_iter()
            .chain([Role::Struct])
    }
}

/// The `impl` block that an item stands in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// One for the puzzle's own methods.
    Puzzle,
    /// With the tokens of its header.
    Display(Range<usize>),
    OtherType(Range<usize>),
}

/// A part of the file that can be kept or set aside by itself. Its numbers are indices of tokens.
#[derive(Debug, Clone)]
pub struct Item {
    pub role: Role,
    pub block: Option<Block>,
    pub tokens: Range<usize>,
    /// The first token after its attributes.
    pub start: usize,
    pub name: Option<usize>,
    /// Its opening brace.
    pub body: Option<usize>,
    /// False if a bracket or a quote in it has no partner.
    pub is_whole: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub tokens: Vec<Token>,
    pub items: Vec<Item>,
    /// The steps whose methods say that they came written.
    given: Steps,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let tokens = tokens::of(text);
        let items = cut::into_items(&tokens);
        let mut outline = Outline {
            tokens,
            items,
            given: Steps::new(),
        };
        let is_given = |&step: &Step| {
            outline
                .method(step)
                .is_some_and(|method| text[outline.range_of(method)].contains(GIVEN))
        };
        outline.given = Step::ALL.into_iter().filter(is_given).collect();
        outline
    }

    pub fn defines_puzzle(&self) -> bool {
        self.has(&["struct", PUZZLE])
    }

    pub fn mounts_tests(&self) -> bool {
        self.has(&["shared_tests", "!"])
    }

    pub fn has_own_tests(&self) -> bool {
        self.has(&["#", "[", "test", "]"])
    }

    pub(crate) fn has(&self, words: &[&str]) -> bool {
        tokens::find(&self.tokens, words).is_some()
    }

    pub fn method(&self, step: Step) -> Option<&Item> {
        self.item_for(Role::Method(step))
    }

    /// Where there are several, one that no `cfg` can switch off.
    pub fn item_for(&self, role: Role) -> Option<&Item> {
        let items = self.items.iter().filter(|item| item.role == role);
        items.min_by_key(|item| tokens::find(self.attributes_of(item), &["cfg", "("]).is_some())
    }

    /// Stray text that is likely what is left of a missing method: it starts with something like
    /// the header, or follows the method of the step before.
    pub fn remains_of(&self, step: Step) -> Option<&Item> {
        let before = step
            .number()
            .checked_sub(2)
            .map_or(Role::Struct, |before| Role::Method(Step::ALL[before]));
        let is_named = |item: &Item| {
            tokens::find(self.header_of(item), &[step.method(), "("]).is_some_and(|at| at < 4)
        };
        let mut pairs = self
            .items
            .windows(2)
            .filter(|pair| pair[1].role == Role::Stray);
        pairs
            .find(|pair| pair[0].role == before || is_named(&pair[1]))
            .map(|pair| &pair[1])
    }

    /// The item that holds this byte of the file.
    pub fn item_at(&self, offset: usize) -> Option<&Item> {
        self.items
            .iter()
            .find(|item| self.range_of(item).contains(&offset))
    }

    pub fn item_on(&self, line: usize) -> Option<&Item> {
        let lines = |item: &Item| self.line_of(item)..=self.tokens[item.tokens.end - 1].line;
        self.items.iter().find(|item| lines(item).contains(&line))
    }

    pub fn tokens_of(&self, item: &Item) -> &[Token] {
        &self.tokens[item.tokens.clone()]
    }

    pub fn attributes_of(&self, item: &Item) -> &[Token] {
        &self.tokens[item.tokens.start..item.start]
    }

    pub fn header_of(&self, item: &Item) -> &[Token] {
        &self.tokens[item.start..item.body.unwrap_or(item.tokens.end)]
    }

    /// What stands between its braces.
    pub fn body_of(&self, item: &Item) -> &[Token] {
        let inside = item
            .body
            .and_then(|open| self.tokens.get(open + 1..item.tokens.end - 1));
        inside.unwrap_or_default()
    }

    pub fn name_of(&self, item: &Item) -> Option<&str> {
        Some(&self.tokens[item.name?].text)
    }

    pub fn line_of(&self, item: &Item) -> usize {
        self.tokens[item.start].line
    }

    /// Its bytes in the file.
    pub fn range_of(&self, item: &Item) -> Range<usize> {
        self.tokens[item.tokens.start].offset..self.tokens[item.tokens.end - 1].range().end
    }

    /// Whether the body is one `todo!(...)` and nothing else.
    pub fn is_stub(&self, item: &Item) -> bool {
        let body = self.body_of(item);
        let is_todo = ["todo", "unimplemented"]
            .iter()
            .any(|name| tokens::start_with(body, &[name, "!"]));
        let rest = tokens::partner(body, 2).map(|close| &body[close + 1..]);
        is_todo && rest.is_some_and(|rest| rest.iter().all(|token| token.text == ";"))
    }

    /// Whether the step's method says that it came written.
    pub fn is_given(&self, step: Step) -> bool {
        self.given.contains(&step)
    }

    /// Whether every method but the given ones is a stub, and there is no other function.
    pub fn is_untouched(&self) -> bool {
        let is_as_handed_out = |item: &Item| match item.role {
            Role::Method(step) => self.given.contains(&step) || self.is_stub(item),
            Role::Helper => false,
            _ => tokens::find(self.tokens_of(item), &["fn"]).is_none(),
        };
        Step::ALL.iter().all(|&step| self.method(step).is_some())
            && self.items.iter().all(is_as_handed_out)
    }
}
