//! The cutter, which cuts a student's file into items, such as methods, even if its brackets do not
//! pair up.
//!
//! Brackets decide where an item ends wherever they can. Where they cannot, the cutter uses
//! *landmarks*: the headers that every student's file has, such as `pub fn get_moves`. No broken
//! item runs past a landmark, and between two landmarks the indentation says where an item ends.
//! That is a guess, so `compile/boundaries.rs` checks that no step was lost by it.
//!
//! # Example
//!
//! Here the `if` is never closed. Counting brackets alone would put `get_moves` inside `game_won`,
//! and the student would lose both steps. The cutter ends `game_won` at the next landmark, so
//! `get_moves` can still be compiled and judged.
//!
//! ```
//! use common::Step;
//! use engine::Outline;
//!
//! let text = "
//! impl EightPuzzle {
//!     pub fn game_won(&self) -> bool {
//!         if true {
//!             todo!()
//!     }
//!
//!     pub fn get_moves(&self) -> u32 { 7 }
//! }";
//! let outline = Outline::new(text);
//!
//! let game_won = outline.method(Step::GameWon).unwrap();
//! assert!(!game_won.is_whole);
//!
//! let get_moves = outline.method(Step::GetMoves).unwrap();
//! assert!(get_moves.is_whole);
//! assert_eq!(&text[outline.range_of(get_moves)], "pub fn get_moves(&self) -> u32 { 7 }");
//! ```

use super::item::{Block, Item, PUZZLE, Role};
use super::tokens::{self, Kind, Token, partner, start_with};
use super::uses::{Use, Uses};
use common::Step;

/// The keywords that are followed by the name of the item that they define, as in `fn name`.
pub const NAMING: [&str; 9] = [
    "fn", "struct", "enum", "union", "trait", "mod", "const", "static", "type",
];
/// The keywords that can start an item, but are not directly followed by its name.
const OTHER_OPENINGS: [&str; 6] = ["pub", "impl", "use", "extern", "unsafe", "async"];
/// The most items with no clear end, as from a missing brace, that are cut out one by one. After
/// that, the rest of the file becomes one item. Each such item may need a search to the end of the
/// file, so the limit keeps cutting quick.
const BROKEN_ITEMS_CUT: usize = 200;

pub fn into_items(tokens: &[Token]) -> Vec<Item> {
    if are_paired(tokens) {
        let items = Cutter::new(tokens, CutBy::Brackets).run();
        let has = |step| items.iter().any(|item| item.role == Role::Method(step));
        // Paired brackets may still be wrong, since an extra brace can make up for a missing one.
        // So accept this cut only if it found all nine methods and no stray text.
        if Step::ALL.into_iter().all(has) && items.iter().all(|item| item.role != Role::Stray) {
            return items;
        }
    }
    Cutter::new(tokens, CutBy::Layout).run()
}

fn are_paired(tokens: &[Token]) -> bool {
    let mut index = 0;
    while index < tokens.len() {
        match partner(tokens, index) {
            Some(last) => index = last + 1,
            None => return false,
        }
    }
    tokens.iter().all(|token| token.kind != Kind::Unclosed)
}

/// What decides where each item ends when a student's file is cut into items.
#[derive(PartialEq, Eq)]
enum CutBy {
    /// All the file's brackets pair up, so they decide where items end.
    Brackets,
    /// The brackets may be wrong, so they are checked against the indentation and the headers that
    /// every student's file has, such as `pub fn get_moves`.
    Layout,
}

/// Whether an item is inside an `impl` block.
#[derive(Clone, Copy)]
enum Placement {
    InAnImpl,
    TopLevel,
    /// The brackets do not say whether the item is in an `impl`, so this is a guess from its
    /// indentation and from how it is called.
    Guessed {
        is_in_an_impl: bool,
    },
}

/// The `impl` block whose items are being read, and how far its header is indented.
struct OpenBlock {
    block: Block,
    indent: usize,
}

struct Cutter<'a> {
    tokens: &'a [Token],
    cut_by: CutBy,
    /// The token index at which each of the puzzle's known headers starts, such as `pub fn empty`.
    /// An item that lacks a closing bracket ends at the next one. The list is empty if brackets
    /// alone decide where items end.
    landmarks: Vec<usize>,
    /// How the file calls each name, which hints whether a helper belongs in an `impl`. This is
    /// empty if the file's brackets can be trusted, since no hint is then needed.
    uses: Uses<'a>,
    /// The name of the puzzle's type in this file: `EightPuzzle`, unless the student has renamed
    /// it.
    puzzle: &'a str,
    open: Option<OpenBlock>,
    items: Vec<Item>,
    broken_items: usize,
}

impl<'a> Cutter<'a> {
    fn new(tokens: &'a [Token], cut_by: CutBy) -> Cutter<'a> {
        // If there is no `impl EightPuzzle`, take the puzzle's name from the `impl` that holds
        // `legal_move`.
        let method = tokens::find(tokens, &["fn", Step::LegalMove.method()]).unwrap_or(0);
        let block = tokens[..method]
            .iter()
            .rposition(|token| token.text == "impl" && token.starts_line)
            .filter(|_| tokens::find(tokens, &["impl", PUZZLE]).is_none());
        let mut cutter = Cutter {
            tokens,
            cut_by,
            landmarks: Vec::new(),
            uses: Uses::default(),
            puzzle: block.map_or(PUZZLE, |block| &tokens[block + 1].text),
            open: None,
            items: Vec::new(),
            broken_items: 0,
        };
        if cutter.cut_by == CutBy::Layout {
            cutter.uses = Uses::new(tokens);
            cutter.landmarks = (0..tokens.len())
                .filter_map(|index| cutter.landmark(index))
                .collect();
        }
        cutter
    }

    /// The text of the token at `index`, or `""` past the end of the file.
    fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    fn is_puzzle(&self, index: usize) -> bool {
        [PUZZLE, self.puzzle].contains(&self.word(index))
    }

    fn takes_self(&self, name: usize) -> bool {
        self.word(name + 1) == "(" && (name + 2..name + 5).any(|index| self.word(index) == "self")
    }

    /// If the token at `keyword` is the `fn`, `struct` or `impl` of a header that every student's
    /// file has, such as `pub fn get_moves`, gives the index of that header's first token.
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

    /// The token index of the next header after `index` that every student's file has, such as
    /// `pub fn get_moves`. Gives the end of the file if there is none.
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

    /// Adds an item to those found so far. Neighbouring pieces of stray text, which is not valid as
    /// any Rust item, are merged into one item.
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
        self.cut_by == CutBy::Brackets || next.is_none_or(|next| next.indent <= open.indent)
    }

    /// If an `impl` block starts at the token `first`, enters it and gives the index of the first
    /// token inside. A block with a `cfg`, or for any trait but the puzzle's `Display`, is not
    /// entered, and stays one item.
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
        // `bang` is where the `!` of a macro call would be, in `name!` or in `path::name!`.
        let bang = if self.word(index + 1) == ":" {
            index + 4
        } else {
            index + 1
        };
        // When the brackets are in doubt, an indented macro call does not start an item. It is far
        // more likely a statement in a function that was closed too soon.
        let is_a_macro = self.tokens[index].kind == Kind::Word
            && self.word(bang) == "!"
            && (self.tokens[index].indent == 0 || self.cut_by == CutBy::Brackets);
        NAMING.contains(&word)
            || OTHER_OPENINGS.contains(&word)
            || start_with(&self.tokens[index..], &["#", "["])
            || start_with(&self.tokens[index..], &["#", "!", "["])
            || is_a_macro
    }

    /// Cuts out the item that starts at the token `first`, and works out whether it is a step's
    /// method, a helper, the struct or something else.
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
        let placement = self.placement(start, keyword);
        let block = self.block_of(placement, keyword);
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
            is_placed_by_a_guess: matches!(placement, Placement::Guessed { .. }),
            is_whole: clear_end.is_some()
                && tokens.iter().all(|token| token.kind != Kind::Unclosed),
        }
    }

    /// The index of the keyword that says what kind of item starts at `start`, such as the `fn` in
    /// `pub const fn`.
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

    fn placement(&self, start: usize, keyword: usize) -> Placement {
        let is_a_function = self.word(keyword) == "fn";
        let is_a_landmark = self.landmarks.binary_search(&start).is_ok();
        if is_a_function && (is_a_landmark || self.takes_self(keyword + 1)) {
            return Placement::InAnImpl;
        }
        let may_be_in_an_impl = is_a_function || self.word(keyword) == "const";
        match self.cut_by {
            CutBy::Layout if may_be_in_an_impl => Placement::Guessed {
                is_in_an_impl: self.seems_in_an_impl(start, keyword),
            },
            CutBy::Layout if self.starts_item(start) => Placement::TopLevel,
            _ if self.open.is_some() => Placement::InAnImpl,
            _ => Placement::TopLevel,
        }
    }

    /// Guesses whether a helper function or constant is in an `impl`. After an `impl` header that
    /// is not yet closed, the helper is inside if it is indented further than the block or is used
    /// as `Self::name`. Elsewhere, the helper must be both indented and used that way.
    fn seems_in_an_impl(&self, start: usize, keyword: usize) -> bool {
        let indent = self.tokens[start].indent;
        let is_called_as_one = self.uses.get(self.word(keyword + 1)) == Some(Use::ThroughAType);
        match &self.open {
            Some(open) => indent > open.indent || is_called_as_one,
            None => indent > 0 && is_called_as_one,
        }
    }

    /// The `impl` block that an item belongs to, or `None` for a top-level item. A method that has
    /// ended up outside every block, or in the `Display` block without being `fmt`, is put in
    /// `impl EightPuzzle`.
    fn block_of(&self, placement: Placement, keyword: usize) -> Option<Block> {
        if let Placement::TopLevel
        | Placement::Guessed {
            is_in_an_impl: false,
        } = placement
        {
            return None;
        }
        let draws = self.word(keyword + 1) == Step::Display.method();
        Some(match self.open.as_ref().map(|open| &open.block) {
            Some(Block::Display(_)) if !draws => Block::Puzzle,
            Some(block) => block.clone(),
            None => Block::Puzzle,
        })
    }

    /// The index just past an item's last token, going by its brackets. Gives `None` if the
    /// brackets do not pair up, or if the indentation shows that they pair up wrongly.
    fn clear_end(&self, start: usize, keyword: usize) -> Option<usize> {
        let indent = self.tokens[start].indent;
        // A module or a trait may rightly contain the puzzle's headers, so it can run past them if
        // its closing brace lines up with its start.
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
        if self.cut_by == CutBy::Brackets || last.text != "}" {
            return Some(end);
        }
        let took_the_blocks_brace =
            last.indent < indent && next.is_none_or(|next| next.indent < indent && !next.closes());
        let closed_early = last.indent > indent
            && next.is_some_and(|next| next.indent >= indent && !self.starts_item(end));
        (!took_the_blocks_brace && !closed_early).then_some(end)
    }

    /// The index just past the `;` or `}` that ends an item. Gives `None` if a bracket is unpaired
    /// before the token `limit`, or if another item starts first.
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

    /// Guesses from the indentation where an item with faulty brackets ends: at the next item that
    /// is indented no further, at the end of the `impl` block, or at the next of the starter's
    /// headers, whichever comes first.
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
