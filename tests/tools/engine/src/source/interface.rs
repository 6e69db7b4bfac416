//! The puzzle's interface, which a student must not change: the struct's fields and the methods'
//! headers. This module writes them out, and finds how a file differs from them.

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

/// A method's header, or a piece of the struct's definition, as the student has it, and as the
/// starter has it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The text in the student's file, or `None` if the student's file lacks it.
    pub yours: Option<String>,
    /// The text that the file should have, or `None` if the student's text should simply be
    /// removed.
    pub right: Option<String>,
}

/// The text of a file that has the right struct and method headers, and `body` as the body of every
/// method.
pub fn skeleton(body: &str) -> String {
    let methods = Step::ALL.map(|step| in_its_block(step, body));
    format!(
        "use std::fmt;\n{}\n{}",
        struct_deriving(&NEEDED_TRAITS),
        methods.concat()
    )
}

/// The header of the `impl` block that a step's method belongs in, such as `impl EightPuzzle`.
pub fn block_of(step: Step) -> &'static str {
    match step {
        Step::Display => DISPLAY_BLOCK,
        _ => "impl EightPuzzle",
    }
}

/// The text of an `impl` block that holds only the step's method, with the right header and this
/// `body`.
pub fn in_its_block(step: Step, body: &str) -> String {
    format!("{} {{ {} {{ {body} }} }}\n", block_of(step), step.header())
}

/// The names of a step's parameters, written as the arguments of a call, such as
/// `self, row, column`.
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
    /// The text of the starter's struct, to replace a student's that is changed or does not
    /// compile. It keeps the student's extra derives, and their name for the struct as an alias,
    /// since their methods may rely on those.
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

    /// Whether the file has `use std::fmt;`, the struct and the nine method headers as the starter
    /// has them.
    pub(crate) fn has_the_interface(&self) -> bool {
        let is_there_once = |role| self.items.iter().filter(|item| item.role == role).count() == 1;
        let changes = Step::ALL.map(|step| self.change_of_method(step));
        self.has(&["use", "std", ":", ":", "fmt", ";"])
            && Role::interface().all(is_there_once)
            && changes.iter().all(|change| change.yours == change.right)
            && self.has_the_struct()
    }

    /// Whether the struct has the starter's header, fields and traits. Extra derives are allowed.
    fn has_the_struct(&self) -> bool {
        self.item_for(Role::Struct).is_some_and(|item| {
            let has = |name: &&str| self.implements(name) || self.derives(item, name);
            self.change_of_shape(item).is_none() && NEEDED_TRAITS.iter().all(has)
        })
    }

    /// Whether a method or the struct has lost its `pub`, or a field has gained one. Compiling
    /// would not show this, because the code that makes the test calls is in the same crate and can
    /// see private items.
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

    /// How the struct's header or fields differ from the starter's, or `None` if they are the same.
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

/// The `fields` that are not among `others`, joined with commas, or `None` if there are none.
/// Spaces are ignored in comparing.
fn only_in(fields: &[&str], others: &[&str]) -> Option<String> {
    let same = |a: &str, b: &str| a.replace(' ', "") == b.replace(' ', "");
    let only = fields
        .iter()
        .filter(|field| !others.iter().any(|other| same(field, other)));
    Some(only.copied().collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}
