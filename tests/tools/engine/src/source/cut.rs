//! Cuts a file into items, even if its brackets do not pair up.
//!
//! Brackets decide wherever they can. Where they cannot, the puzzle's fixed headers are landmarks
//! that no item runs past, and indentation says where between two landmarks an item ends. That is
//! a guess, so `compile/tangles.rs` checks that no step was lost by it.

use super::item::{Block, Item, PUZZLE, Role};
use super::tokens::{self, Kind, Token, partner, start_with};
use super::uses::{Use, Uses};
use common::Step;

/// The keywords that a name follows.
pub const NAMING: [&str; 9] = [
    "fn", "struct", "enum", "union", "trait", "mod", "const", "static", "type",
];
const OTHER_OPENINGS: [&str; 6] = ["pub", "impl", "use", "extern", "unsafe", "async"];
/// A broken item is searched to its end, so a file of nothing else is cut no finer than this.
const BROKEN_ITEMS_CUT: usize = 200;

pub fn into_items(tokens: &[Token]) -> Vec<Item> {
    if are_paired(tokens) {
        let items = Cutter::new(tokens, Trust::Brackets).run();
        let has = |step| items.iter().any(|item| item.role == Role::Method(step));
        // One brace too many can make up for one too few.
        if Step::ALL.into_iter().all(has) && items.iter().all(|item| item.role != Role::Stray) {
            return items;
        }
    }
    Cutter::new(tokens, Trust::Layout).run()
}

fn are_paired(tokens: &[Token]) -> bool {
    let mut index = 0;
    while index < tokens.len() {
        match partner(tokens, index) {
            Some(last) => index = last + 1,
            None => return false,
        }
    }
    tokens.iter().all(|token| token.kind != Kind::Runaway)
}

#[derive(PartialEq, Eq)]
enum Trust {
    Brackets,
    Layout,
}

/// Whether an item is a member of an `impl`.
#[derive(Clone, Copy)]
enum Standing {
    Member,
    Outside,
    /// It may be either, and the brackets do not say.
    Guessed {
        is_a_member: bool,
    },
}

struct OpenBlock {
    block: Block,
    indent: usize,
}

struct Cutter<'a> {
    tokens: &'a [Token],
    trust: Trust,
    /// The first token of each of the puzzle's headers.
    landmarks: Vec<usize>,
    /// Empty where the brackets pair up, since then they alone say where a helper stands.
    uses: Uses<'a>,
    /// What the file calls the puzzle, which a student may have renamed.
    puzzle: &'a str,
    open: Option<OpenBlock>,
    items: Vec<Item>,
    broken_items: usize,
}

impl<'a> Cutter<'a> {
    fn new(tokens: &'a [Token], trust: Trust) -> Cutter<'a> {
        let method = tokens::find(tokens, &["fn", Step::LegalMove.method()]).unwrap_or(0);
        let block = tokens[..method]
            .iter()
            .rposition(|token| token.text == "impl" && token.starts_line)
            .filter(|_| tokens::find(tokens, &["impl", PUZZLE]).is_none());
        let mut cutter = Cutter {
            tokens,
            trust,
            landmarks: Vec::new(),
            uses: Uses::default(),
            puzzle: block.map_or(PUZZLE, |block| &tokens[block + 1].text),
            open: None,
            items: Vec::new(),
            broken_items: 0,
        };
        if cutter.trust == Trust::Layout {
            cutter.uses = Uses::among(tokens);
            cutter.landmarks = (0..tokens.len())
                .filter_map(|index| cutter.landmark(index))
                .collect();
        }
        cutter
    }

    fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    fn is_puzzle(&self, index: usize) -> bool {
        [PUZZLE, self.puzzle].contains(&self.word(index))
    }

    fn takes_self(&self, name: usize) -> bool {
        self.word(name + 1) == "(" && (name + 2..name + 5).any(|index| self.word(index) == "self")
    }

    /// If this keyword is part of one of the puzzle's headers, where that header starts.
    fn landmark(&self, keyword: usize) -> Option<usize> {
        let is_public = keyword > 0 && self.word(keyword - 1) == "pub";
        let is_landmark = match self.word(keyword) {
            "fn" => {
                step_named(self.word(keyword + 1)).is_some()
                    && (is_public || self.takes_self(keyword + 1))
            }
            "struct" => self.is_puzzle(keyword + 1),
            "impl" => {
                self.tokens[keyword].starts_line
                    && (keyword..keyword + 12).any(|index| self.is_puzzle(index))
            }
            _ => false,
        };
        let mut start = keyword;
        while is_landmark && start > 0 && ["pub", "const"].contains(&self.word(start - 1)) {
            start -= 1;
        }
        is_landmark.then_some(start)
    }

    fn landmark_after(&self, index: usize) -> usize {
        let later = self
            .landmarks
            .partition_point(|&landmark| landmark <= index);
        self.landmarks
            .get(later)
            .copied()
            .unwrap_or(self.tokens.len())
    }

    fn run(mut self) -> Vec<Item> {
        let mut index = 0;
        while index < self.tokens.len() {
            if self.closes_block(index) {
                self.open = None;
                index += 1;
            } else if let Some(first_member) = self.open_block(index) {
                index = first_member;
            } else {
                let item = self.item(index);
                index = item.tokens.end;
                self.add(item);
            }
        }
        self.items
    }

    fn add(&mut self, item: Item) {
        match self.items.last_mut() {
            Some(last)
                if (last.role, item.role) == (Role::Stray, Role::Stray)
                    && last.tokens.end == item.tokens.start =>
            {
                last.tokens.end = item.tokens.end;
            }
            _ => self.items.push(item),
        }
    }

    fn closes_block(&self, index: usize) -> bool {
        let Some(open) = self.open.as_ref().filter(|_| self.word(index) == "}") else {
            return false;
        };
        let next = self.tokens.get(index + 1);
        self.trust == Trust::Brackets || next.is_none_or(|next| next.indent <= open.indent)
    }

    /// Enters an `impl` whose members can be told apart, and gives the index of the first.
    fn open_block(&mut self, first: usize) -> Option<usize> {
        let start = self.after_attributes(first);
        if self.word(start) != "impl"
            || tokens::find(&self.tokens[first..start], &["cfg"]).is_some()
        {
            return None;
        }
        let limit = self.landmark_after(start);
        let ends_it = |&index: &usize| {
            self.word(index) == "{" || self.tokens[index].starts_line && self.starts_item(index)
        };
        let end = (start + 1..limit).find(ends_it).unwrap_or(limit);
        let header = &self.tokens[start..end];
        let is_for_a_trait = tokens::find(header, &["for"]).is_some();
        let block = match (is_for_a_trait, self.is_puzzle(end - 1) || header.len() == 1) {
            (false, true) => Block::Puzzle,
            (false, false) => Block::OtherType(start..end),
            (true, true) if tokens::find(header, &["Display", "for"]).is_some() => {
                Block::Display(start..end)
            }
            (true, _) => return None,
        };
        let indent = self.tokens[start].indent;
        self.open = Some(OpenBlock { block, indent });
        Some(end + usize::from(self.word(end) == "{"))
    }

    fn after_attributes(&self, mut index: usize) -> usize {
        while start_with(&self.tokens[index..], &["#", "["]) {
            let within = &self.tokens[..self.landmark_after(index)];
            match partner(within, index + 1) {
                Some(close) if close + 1 < self.tokens.len() => index = close + 1,
                _ => break,
            }
        }
        index
    }

    fn starts_item(&self, index: usize) -> bool {
        let word = self.word(index);
        let bang = if self.word(index + 1) == ":" {
            index + 4
        } else {
            index + 1
        };
        // Indented, a macro is far more likely a statement of a body that was closed too soon.
        let is_a_macro = self.tokens[index].kind == Kind::Word
            && self.word(bang) == "!"
            && (self.tokens[index].indent == 0 || self.trust == Trust::Brackets);
        NAMING.contains(&word)
            || OTHER_OPENINGS.contains(&word)
            || start_with(&self.tokens[index..], &["#", "["])
            || start_with(&self.tokens[index..], &["#", "!", "["])
            || is_a_macro
    }

    fn item(&mut self, first: usize) -> Item {
        let start = self.after_attributes(first);
        let keyword = self.keyword(start);
        let is_an_item = self.starts_item(start);
        let clear_end = is_an_item.then(|| self.clear_end(start, keyword)).flatten();
        let end = clear_end.unwrap_or_else(|| self.end_by_layout(start));
        let name = match self.word(keyword) {
            "macro_rules" => Some(keyword + 2),
            "static" if self.word(keyword + 1) == "mut" => Some(keyword + 2),
            word => NAMING.contains(&word).then_some(keyword + 1),
        };
        let name = name.filter(|&name| name < end && self.tokens[name].kind == Kind::Word);
        let standing = self.standing(start, keyword);
        let block = self.block_of(standing, keyword);
        let step = name.and_then(|name| step_named(self.word(name)));
        let role = match (self.word(keyword), step, &block) {
            _ if !is_an_item => Role::Stray,
            ("fn", Some(Step::Display), Some(Block::Display(_))) => Role::Method(Step::Display),
            ("fn", Some(step), Some(Block::Puzzle)) if step != Step::Display => Role::Method(step),
            ("fn", ..) => Role::Helper,
            ("struct", ..) if self.is_puzzle(keyword + 1) => Role::Struct,
            _ => Role::Other,
        };
        let tokens = &self.tokens[first..end];
        Item {
            role,
            block,
            tokens: first..end,
            start,
            name,
            body: (start..end).find(|&index| self.word(index) == "{"),
            is_placed_by_a_guess: matches!(standing, Standing::Guessed { .. }),
            is_whole: clear_end.is_some() && tokens.iter().all(|token| token.kind != Kind::Runaway),
        }
    }

    /// The word that says what kind of item it is.
    fn keyword(&self, start: usize) -> usize {
        let mut index = start;
        loop {
            index += match (self.word(index), self.word(index + 1)) {
                ("pub", "(") => 4,
                ("pub" | "unsafe" | "async", _) | ("const", "fn" | "unsafe") => 1,
                ("extern", _) if self.word(index + 2) == "fn" => 2,
                _ => return index,
            };
        }
    }

    fn standing(&self, start: usize, keyword: usize) -> Standing {
        let is_a_function = self.word(keyword) == "fn";
        let is_a_landmark = self.landmarks.binary_search(&start).is_ok();
        if is_a_function && (is_a_landmark || self.takes_self(keyword + 1)) {
            return Standing::Member;
        }
        let may_be_a_member = is_a_function || self.word(keyword) == "const";
        match self.trust {
            Trust::Layout if may_be_a_member => Standing::Guessed {
                is_a_member: self.seems_a_member(start, keyword),
            },
            Trust::Layout if self.starts_item(start) => Standing::Outside,
            _ if self.open.is_some() => Standing::Member,
            _ => Standing::Outside,
        }
    }

    /// A helper that is indented in a block is in it. Any other is where its callers look for it.
    fn seems_a_member(&self, start: usize, keyword: usize) -> bool {
        let indent = self.tokens[start].indent;
        let is_called_as_one = self.uses.get(self.word(keyword + 1)) == Some(Use::ThroughAType);
        match &self.open {
            Some(open) => indent > open.indent || is_called_as_one,
            None => indent > 0 && is_called_as_one,
        }
    }

    /// A member that has lost its block, or has strayed into the picture's, is the puzzle's.
    fn block_of(&self, standing: Standing, keyword: usize) -> Option<Block> {
        if let Standing::Outside | Standing::Guessed { is_a_member: false } = standing {
            return None;
        }
        let draws = self.word(keyword + 1) == Step::Display.method();
        Some(match self.open.as_ref().map(|open| &open.block) {
            Some(Block::Display(_)) if !draws => Block::Puzzle,
            Some(block) => block.clone(),
            None => Block::Puzzle,
        })
    }

    /// The end of an item by its brackets, unless the layout says that they pair up wrongly.
    fn clear_end(&self, start: usize, keyword: usize) -> Option<usize> {
        let indent = self.tokens[start].indent;
        let may_hold_headers = !["fn", "struct"].contains(&self.word(keyword));
        if may_hold_headers
            && let Some(end) = self.end_by_brackets(start, keyword, self.tokens.len())
            && self.word(end - 1) == "}"
            && self.tokens[end - 1].indent == indent
        {
            return Some(end);
        }
        let end = self.end_by_brackets(start, keyword, self.landmark_after(keyword))?;
        let (last, next) = (&self.tokens[end - 1], self.tokens.get(end));
        if self.trust == Trust::Brackets || last.text != "}" {
            return Some(end);
        }
        let took_the_blocks_brace =
            last.indent < indent && next.is_none_or(|next| next.indent < indent && !next.closes());
        let closed_early = last.indent > indent
            && next.is_some_and(|next| next.indent >= indent && !self.starts_item(end));
        (!took_the_blocks_brace && !closed_early).then_some(end)
    }

    fn end_by_brackets(&self, start: usize, keyword: usize, limit: usize) -> Option<usize> {
        let within = &self.tokens[..limit];
        if start_with(&within[start..], &["#", "!"]) {
            return Some(partner(within, start + 2)? + 1);
        }
        let needs_a_semicolon = ["use", "const", "static", "type"].contains(&self.word(keyword));
        let mut index = start;
        loop {
            let token = within.get(index)?;
            let is_a_new_item = token.starts_line
                && token.indent <= within[start].indent
                && index > keyword + 1
                && self.word(index - 1) != "="
                && self.starts_item(index);
            if is_a_new_item {
                return None;
            }
            index = partner(within, index)? + 1;
            if token.text == ";" || (token.text == "{" && !needs_a_semicolon) {
                return Some(index);
            }
        }
    }

    /// Up to the next item that is indented no further, or to the end of the block.
    fn end_by_layout(&mut self, start: usize) -> usize {
        self.broken_items += 1;
        if self.broken_items > BROKEN_ITEMS_CUT {
            return self.tokens.len();
        }
        let (indent, limit) = (self.tokens[start].indent, self.landmark_after(start));
        let ends_it = |&index: &usize| {
            let token = &self.tokens[index];
            let leaves_the_block = token.text == "}" && token.indent < indent;
            token.starts_line
                && (leaves_the_block || (token.indent <= indent && self.starts_item(index)))
        };
        (start + 1..limit).find(ends_it).unwrap_or(limit)
    }
}

fn step_named(name: &str) -> Option<Step> {
    Step::ALL.into_iter().find(|step| step.method() == name)
}
