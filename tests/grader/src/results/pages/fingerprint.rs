//! A number that two files share if their methods, and all that those use, are the same apart from
//! comments, spacing and the names that the student chose.
//!
//! Each chosen name is replaced by a number, in order of first mention. Where the tokens cannot tell
//! whether a name was chosen it is kept, since a missed match is better than a false one.

use super::work::{Authorship, authorship};
use common::Step;
use engine::Outline;
use engine::item::{Item, PUZZLE, Role};
use engine::tokens::{Kind, Token};
use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The fewest tokens of a student's own that are compared. Less could easily match by chance.
pub const LEAST_WORK: usize = 200;

/// The words in lower case that are never a variable.
const RESERVED: &str = "_ as async await break const continue crate dyn else enum extern false fn \
    for if impl in let loop match mod move mut pub ref return self static struct super trait true \
    type unsafe use where while bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 \
    u128 usize";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

#[derive(Hash)]
enum Atom<'a> {
    AsWritten(&'a str),
    Variable(usize),
    /// A helper, a constant or a type of the student's own.
    OwnItem(usize),
}

impl Fingerprint {
    /// `None` if the file has little work in it.
    pub fn of(outline: &Outline, given: &[Step]) -> Option<Fingerprint> {
        let mut digest = Digest::new(outline, given);
        let mut work = 0;
        while let Some(item) = digest.unread.pop_front() {
            digest.read(outline.tokens_of(item));
            work += match item.role {
                Role::Method(_) => outline.body_of(item).len(),
                Role::Struct => 0,
                _ => item.tokens.len(),
            };
        }
        (work >= LEAST_WORK).then(|| Fingerprint(digest.hasher.finish()))
    }
}

#[derive(Default)]
struct Digest<'a> {
    unread: VecDeque<&'a Item>,
    /// The student's own items, by name. Each is read once something has mentioned it.
    own_items: HashMap<&'a str, Vec<&'a Item>>,
    mentioned: HashMap<&'a str, usize>,
    /// Those of the item that is being read.
    variables: HashMap<&'a str, usize>,
    hasher: DefaultHasher,
}

impl<'a> Digest<'a> {
    /// Starts from the methods in step order, and from whatever has no name to be mentioned by.
    fn new(outline: &'a Outline, given: &[Step]) -> Digest<'a> {
        let mut digest = Digest::default();
        let mut starts = Vec::from_iter(outline.item_for(Role::Struct));
        for item in &outline.items {
            if authorship(outline, item, given) != Authorship::Student {
                continue;
            }
            match (item.role, outline.name_of(item)) {
                (Role::Method(_), _) | (_, None) => starts.push(item),
                (_, Some(name)) => digest.own_items.entry(name).or_default().push(item),
            }
        }
        starts.sort_by_key(|item| match item.role {
            Role::Method(step) => Some(step),
            _ => None,
        });
        digest.unread = starts.into();
        digest
    }

    fn read(&mut self, tokens: &'a [Token]) {
        self.variables.clear();
        // For each bracket that is open, whether it holds the fields of a puzzle.
        let mut holds_fields = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let at = Neighbourhood { tokens, index };
            let is_a_field =
                holds_fields.last() == Some(&true) && ["{", ","].contains(&at.word(-1));
            match token.kind {
                Kind::Word if is_a_field => self.add_field(at),
                Kind::Word => self.add_word(at),
                Kind::Text => self.add_text(&token.text),
                // A loop's label.
                Kind::Symbol if token.text.starts_with('\'') => self.add_variable(&token.text),
                // `rustfmt` adds this comma when it spreads a list over several lines.
                _ if token.text == "," && [")", "]", "}"].contains(&at.word(1)) => {}
                _ => self.add(Atom::AsWritten(&token.text)),
            }
            if token.opens() {
                holds_fields.push(at.opens_fields());
            } else if token.closes() {
                holds_fields.pop();
            }
        }
    }

    fn add(&mut self, atom: Atom) {
        atom.hash(&mut self.hasher);
    }

    /// `board` alone is short for `board: board`, where the second is a variable.
    fn add_field(&mut self, at: Neighbourhood<'a>) {
        self.add(Atom::AsWritten(at.word(0)));
        if at.word(1) != ":" {
            self.add(Atom::AsWritten(":"));
            self.add_variable(at.word(0));
        }
    }

    fn add_word(&mut self, at: Neighbourhood<'a>) {
        let word = at.word(0);
        let is_own_item = match self.own_items.get(word) {
            Some(items) if at.follows_a_dot() => items[0].block.is_some() && at.word(1) == "(",
            found => found.is_some(),
        };
        if is_own_item {
            self.add_own_item(word);
        } else if at.stands_alone() && (self.variables.contains_key(word) || at.is_a_new_name()) {
            self.add_variable(word);
        } else {
            self.add(Atom::AsWritten(word));
        }
    }

    /// A format string can name variables and constants, as in `"{tile}"`.
    fn add_text(&mut self, text: &'a str) {
        for (index, part) in text.split_inclusive('{').enumerate() {
            let rest = part.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            let name = &part[..part.len() - rest.len()];
            if index > 0 && self.variables.contains_key(name) {
                self.add_variable(name);
            } else if index > 0 && self.own_items.contains_key(name) {
                self.add_own_item(name);
            } else {
                self.add(Atom::AsWritten(name));
            }
            self.add(Atom::AsWritten(rest));
        }
    }

    fn add_variable(&mut self, name: &'a str) {
        let number = number_for(name, &mut self.variables);
        self.add(Atom::Variable(number));
    }

    fn add_own_item(&mut self, name: &'a str) {
        if !self.mentioned.contains_key(name) {
            self.unread.extend(&self.own_items[name]);
        }
        let number = number_for(name, &mut self.mentioned);
        self.add(Atom::OwnItem(number));
    }
}

fn number_for<'a>(name: &'a str, numbers: &mut HashMap<&'a str, usize>) -> usize {
    let next = numbers.len();
    *numbers.entry(name).or_insert(next)
}

/// A token, with its neighbours.
#[derive(Clone, Copy)]
struct Neighbourhood<'a> {
    tokens: &'a [Token],
    index: usize,
}

impl<'a> Neighbourhood<'a> {
    /// The token that is this far away, or nothing.
    fn word(self, distance: isize) -> &'a str {
        let index = self.index.checked_add_signed(distance);
        let token = index.and_then(|index| self.tokens.get(index));
        token.map_or("", |token| &token.text)
    }

    /// As a field or a method does, but not the end of a range.
    fn follows_a_dot(self) -> bool {
        self.word(-1) == "." && self.word(-2) != "."
    }

    /// Whether it is no field, method, macro or part of a path.
    fn stands_alone(self) -> bool {
        let is_in_a_path = [self.word(-2), self.word(-1)] == [":", ":"]
            || [self.word(1), self.word(2)] == [":", ":"];
        let is_a_macro = self.word(1) == "!" && self.word(2) != "=";
        !self.follows_a_dot() && !is_in_a_path && !is_a_macro
    }

    /// Whether a word that stands alone, and has not been met before, is one that the student chose.
    fn is_a_new_name(self) -> bool {
        let word = self.word(0);
        if RESERVED.split(' ').any(|reserved| reserved == word) {
            return false;
        }
        match self.word(-1) {
            "const" | "static" => true,
            "fn" => Step::ALL.iter().all(|step| step.method() != word),
            _ => !word.starts_with(char::is_uppercase) && self.word(1) != "(",
        }
    }

    /// After `->`, `impl` or `for`, the same tokens open a body.
    fn opens_fields(self) -> bool {
        let is_a_body = [self.word(-3), self.word(-2)] == ["-", ">"]
            || ["impl", "for"].contains(&self.word(-2));
        self.word(0) == "{" && ["Self", PUZZLE].contains(&self.word(-1)) && !is_a_body
    }
}
