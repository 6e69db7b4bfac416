//! The fields and headers that a student must leave alone.

use super::item::{Item, PUZZLE, Role};
use super::outline::Outline;
use super::tokens::{self, Token, one_line};
use common::Step;

const FIELDS: [&str; 4] = [
    "board: [[char; 3]; 3]",
    "empty_row: usize",
    "empty_column: usize",
    "moves: u32",
];
const NEEDED_TRAITS: [&str; 2] = ["Debug", "Clone"];
const OTHER_DERIVES: [&str; 7] = [
    "Copy",
    "Default",
    "PartialEq",
    "Eq",
    "PartialOrd",
    "Ord",
    "Hash",
];
const STRUCT_HEADER: &str = "pub struct EightPuzzle";
const DISPLAY_BLOCK: &str = "impl fmt::Display for EightPuzzle";

/// What a file has, beside what it should have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// `None` if it is missing.
    pub yours: Option<String>,
    /// `None` if it should not be there.
    pub right: Option<String>,
}

/// A file with the right interface, in which every method has this `body`.
pub fn skeleton(body: &str) -> String {
    let methods = Step::ALL.map(|step| in_its_block(step, body));
    format!(
        "use std::fmt;\n{}\n{}",
        struct_deriving(&NEEDED_TRAITS),
        methods.concat()
    )
}

/// The first line of the `impl` that a step's method belongs in, without its brace.
pub fn block_of(step: Step) -> &'static str {
    match step {
        Step::Display => DISPLAY_BLOCK,
        _ => "impl EightPuzzle",
    }
}

/// A step's method with this `body`, in an `impl` of its own.
pub fn in_its_block(step: Step, body: &str) -> String {
    format!("{} {{ {} {{ {body} }} }}\n", block_of(step), step.header())
}

/// The names of a step's parameters, as they are passed on: `self, row, column`.
pub fn arguments(step: Step) -> String {
    let list = step.header().split(['(', ')']).nth(1).unwrap_or_default();
    let names = list
        .split(", ")
        .filter_map(|parameter| parameter.split(':').next()?.rsplit(['&', ' ']).next());
    names.collect::<Vec<_>>().join(", ")
}

fn struct_deriving(traits: &[&str]) -> String {
    let (traits, fields) = (traits.join(", "), FIELDS.join(", "));
    format!("#[derive({traits})] {STRUCT_HEADER} {{ {fields} }}")
}

impl Outline {
    /// The struct as it should be, with whatever else the student's methods may expect of theirs.
    pub(crate) fn struct_put_back(&self) -> String {
        let theirs = self.item_for(Role::Struct);
        let mut traits = NEEDED_TRAITS.to_vec();
        traits.retain(|name| !self.implements(name));
        traits.extend(
            OTHER_DERIVES
                .iter()
                .filter(|name| theirs.is_some_and(|item| self.derives(item, name))),
        );
        let alias = theirs
            .and_then(|item| self.name_of(item))
            .filter(|name| *name != PUZZLE);
        let alias = alias.map(|name| format!(" type {name} = {PUZZLE};"));
        struct_deriving(&traits) + &alias.unwrap_or_default()
    }

    fn implements(&self, name: &str) -> bool {
        self.has(&[name, "for", PUZZLE])
    }

    fn derives(&self, item: &Item, name: &str) -> bool {
        tokens::find(self.attributes_of(item), &[name]).is_some()
    }

    /// Whether `use std::fmt;`, the struct and the nine headers are there, as they were handed out.
    pub(crate) fn has_the_interface(&self) -> bool {
        let is_there_once = |role| self.items.iter().filter(|item| item.role == role).count() == 1;
        let changes = Step::ALL.map(|step| self.change_of_method(step));
        self.has(&["use", "std", ":", ":", "fmt", ";"])
            && Role::interface().all(is_there_once)
            && changes.iter().all(|change| change.yours == change.right)
            && self.has_the_struct()
    }

    /// Whether the struct is as it was handed out. It may derive more.
    fn has_the_struct(&self) -> bool {
        self.item_for(Role::Struct).is_some_and(|item| {
            let has = |name: &&str| self.implements(name) || self.derives(item, name);
            self.change_of_shape(item).is_none() && NEEDED_TRAITS.iter().all(has)
        })
    }

    /// Whether a `pub` was added or removed, which the probe cannot tell from inside the crate.
    pub(crate) fn has_other_visibility(&self, role: Role) -> bool {
        let Some(item) = self.item_for(role) else {
            return false;
        };
        match role {
            Role::Method(Step::Display) => false,
            Role::Struct => {
                !is_public(self.header_of(item)) || self.fields_of(item).into_iter().any(is_public)
            }
            _ => !is_public(self.header_of(item)),
        }
    }

    fn fields_of(&self, item: &Item) -> Vec<&[Token]> {
        let (body, mut fields) = (self.body_of(item), Vec::new());
        let (mut start, mut index) = (0, 0);
        while index < body.len() {
            if body[index].text == "," {
                fields.push(&body[start..index]);
                start = index + 1;
            }
            index = tokens::partner(body, index).unwrap_or(body.len()) + 1;
        }
        fields.extend(body.get(start..).filter(|last| !last.is_empty()));
        fields
    }

    pub(crate) fn change_of_method(&self, step: Step) -> Change {
        let yours = self.method(step).map(|item| one_line(self.header_of(item)));
        let right = match (step, &yours) {
            (Step::Display, None) => format!("{DISPLAY_BLOCK} {{ {} }}", step.header()),
            _ => step.header().into(),
        };
        Change {
            yours,
            right: Some(right),
        }
    }

    pub(crate) fn change_of_struct(&self) -> Change {
        let Some(item) = self.item_for(Role::Struct) else {
            return Change {
                yours: None,
                right: Some(STRUCT_HEADER.into()),
            };
        };
        self.change_of_shape(item).unwrap_or_else(|| Change {
            yours: Some(one_line(self.attributes_of(item)))
                .filter(|attributes| !attributes.is_empty()),
            right: Some(format!("#[derive({})]", NEEDED_TRAITS.join(", "))),
        })
    }

    /// `None` if the struct's first line and its fields are right.
    fn change_of_shape(&self, item: &Item) -> Option<Change> {
        let header = one_line(self.header_of(item));
        if header != STRUCT_HEADER {
            return Some(Change {
                yours: Some(header),
                right: Some(STRUCT_HEADER.into()),
            });
        }
        let fields: Vec<String> = self.fields_of(item).into_iter().map(one_line).collect();
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let (yours, right) = (only_in(&fields, &FIELDS), only_in(&FIELDS, &fields));
        (yours.is_some() || right.is_some()).then_some(Change { yours, right })
    }
}

fn is_public(tokens: &[Token]) -> bool {
    tokens::start_with(tokens, &["pub"]) && !tokens::start_with(tokens, &["pub", "("])
}

fn only_in(fields: &[&str], others: &[&str]) -> Option<String> {
    let same = |a: &str, b: &str| a.replace(' ', "") == b.replace(' ', "");
    let only = fields
        .iter()
        .filter(|field| !others.iter().any(|other| same(field, other)));
    Some(only.copied().collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}
