//! Answers questions about a student's file from its tokens and items, such as where a method is.

use super::cut;
use super::item::{Item, PUZZLE, Role};
use super::tokens::{self, Kind, Token};
use common::Step;
use std::ops::Range;

/// How many tokens are searched for the end of an attribute. Without a limit, a file full of
/// unclosed attributes would take too long to read.
const LONGEST_ATTRIBUTE: usize = 500;

/// A student's file as a list of tokens, and the items that those tokens form.
#[derive(Debug, Default)]
pub struct Outline {
    pub tokens: Vec<Token>,
    pub items: Vec<Item>,
}

impl Outline {
    pub fn new(text: &str) -> Outline {
        let tokens = tokens::split(text);
        let items = cut::into_items(&tokens);
        Outline { tokens, items }
    }

    pub fn defines_puzzle(&self) -> bool {
        self.has(&["struct", PUZZLE])
    }

    /// The `suite::shared_tests!` item at the end of the starter, which brings in the shared tests.
    /// Gives `None` if the item is missing, damaged or inside an `impl` block.
    pub fn last_lines(&self) -> Option<&Item> {
        let mut items = self
            .items
            .iter()
            .filter(|item| item.block.is_none() && item.is_whole);
        items.find(|item| {
            tokens::start_with(
                &self.tokens[item.start..],
                &["suite", ":", ":", "shared_tests", "!"],
            )
        })
    }

    /// Whether the file still has the `suite::shared_tests!` item, which brings in the shared
    /// tests.
    pub fn mounts_tests(&self) -> bool {
        self.last_lines().is_some()
    }

    pub fn has_own_tests(&self) -> bool {
        self.has(&["#", "[", "test", "]"])
    }

    /// The `deny` and `forbid` tokens in the file's attributes, which turn warnings into errors.
    pub fn denials(&self) -> Vec<&Token> {
        let tokens = &self.tokens;
        let openings = (0..tokens.len()).filter(|&index| tokens[index].text == "#");
        let attributes = openings.filter_map(|hash| {
            let open = hash + 1 + usize::from(tokens.get(hash + 1)?.text == "!");
            let near = &tokens[open..tokens.len().min(open + LONGEST_ATTRIBUTE)];
            Some(&near[..tokens::partner(near, 0)?])
        });
        let denies = |token: &&Token| ["deny", "forbid"].contains(&&*token.text);
        attributes.flatten().filter(denies).collect()
    }

    /// Whether the file has these tokens in a row, such as `["struct", "EightPuzzle"]`.
    pub fn has(&self, words: &[&str]) -> bool {
        tokens::find(&self.tokens, words).is_some()
    }

    pub fn method(&self, step: Step) -> Option<&Item> {
        self.item_for(Role::Method(step))
    }

    /// The item that has this role, such as being the struct or one step's method. If several have
    /// it, this prefers one without a `cfg` attribute, then one with real code in it, and then the
    /// last.
    pub fn item_for(&self, role: Role) -> Option<&Item> {
        let items = self.items.iter().filter(|item| item.role == role);
        items.max_by_key(|item| (!self.has_a_cfg(item), self.has_work(item)))
    }

    pub fn has_a_cfg(&self, item: &Item) -> bool {
        tokens::find(self.attributes_of(item), &["cfg", "("]).is_some()
    }

    /// Whether the item's body has real code in it, rather than only `todo!()` or punctuation such
    /// as `...`.
    pub(super) fn has_work(&self, item: &Item) -> bool {
        let mut body = self.body_of(item).iter();
        body.any(|token| token.kind != Kind::Symbol) && !self.is_stub(item)
    }

    /// Whether the step's method was not found, but may be somewhere that the kit does not look: in
    /// a module, a macro, a trait or another file.
    pub fn may_hide(&self, step: Step) -> bool {
        let definition = match step {
            Step::Display => ["Display", "for"],
            _ => ["fn", step.method()],
        };
        let may_hold_it = |item: &Item| {
            let has = |words: &[&str]| tokens::find(self.tokens_of(item), words).is_some();
            let is_another_file = item.body.is_none() && (has(&["mod"]) || has(&["include", "!"]));
            item.role == Role::Other && (has(&definition) || is_another_file)
        };
        let is_somewhere = step != Step::Display && self.has(&["pub", "fn", step.method()]);
        self.method(step).is_none() && (is_somewhere || self.items.iter().any(may_hold_it))
    }

    /// The text that is probably what is left of a step's missing method. Such text is not a valid
    /// item, and either starts with something like the method's header, or comes straight after the
    /// previous step's method.
    pub fn remains_of(&self, step: Step) -> Option<&Item> {
        let before = match step as usize {
            0 => Role::Struct,
            index => Role::Method(Step::ALL[index - 1]),
        };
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

    /// The item that holds the byte at `offset` in the file.
    pub fn item_at(&self, offset: usize) -> Option<&Item> {
        self.items
            .iter()
            .find(|item| self.range_of(item).contains(&offset))
    }

    pub fn item_on(&self, line: usize) -> Option<&Item> {
        let lines = |item: &Item| self.line_of(item)..=self.tokens[item.tokens.end - 1].line;
        self.items.iter().find(|item| lines(item).contains(&line))
    }

    /// Whether `line`, such as the line of a panic, is inside the step's own method. An unknown
    /// line counts as inside.
    pub fn is_in_method(&self, step: Step, line: Option<usize>) -> bool {
        let item = line.map_or(self.method(step), |line| self.item_on(line));
        item.is_some_and(|item| item.role == Role::Method(step))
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

    /// The tokens between the item's outer braces, or none if it has no braces.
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

    /// The range of bytes that the item takes up in the file, including its attributes.
    pub fn range_of(&self, item: &Item) -> Range<usize> {
        self.tokens[item.tokens.start].offset..self.tokens[item.tokens.end - 1].range().end
    }

    /// Whether the item's body is one `todo!(...)` or `unimplemented!(...)` and nothing else.
    pub fn is_stub(&self, item: &Item) -> bool {
        let body = self.body_of(item);
        let is_todo = ["todo", "unimplemented"]
            .iter()
            .any(|name| tokens::start_with(body, &[name, "!"]));
        let rest = tokens::partner(body, 2).map(|close| &body[close + 1..]);
        is_todo && rest.is_some_and(|rest| rest.iter().all(|token| token.text == ";"))
    }

    /// Whether the student has written nothing yet: every method but the `given` ones is still a
    /// `todo!()`, and the file has no other function.
    pub fn is_untouched(&self, given: &[Step]) -> bool {
        let is_as_handed_out = |item: &Item| match item.role {
            Role::Method(step) => given.contains(&step) || self.is_stub(item),
            Role::Helper => false,
            _ => tokens::find(self.tokens_of(item), &["fn"]).is_none(),
        };
        Step::ALL.iter().all(|&step| self.method(step).is_some())
            && self.items.iter().all(is_as_handed_out)
    }
}
