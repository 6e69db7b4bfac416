//! Finds the helper functions and constants that a method uses, by reading its text.

use super::item::{Item, PUZZLE, Role};
use super::outline::Outline;
use common::Step;

/// How many of a file's items are searched for helpers. No real file has more, and the limit keeps
/// it quick to compare each item with every other.
const ITEMS_FOLLOWED: usize = 200;

impl Outline {
    /// The student's functions and constants that a step's method uses, directly or through other
    /// helpers.
    pub fn helpers_of(&self, step: Step) -> Vec<&Item> {
        let items = self.items.iter().take(ITEMS_FOLLOWED);
        let mut unreached: Vec<&Item> = items
            .filter(|item| item.role == Role::Helper || self.is_a_constant(item))
            .collect();
        let mut helpers = Vec::new();
        let mut waiting: Vec<&Item> = self.method(step).into_iter().collect();
        while let Some(user) = waiting.pop() {
            let used: Vec<&Item> = unreached
                .extract_if(.., |helper| self.uses(user, helper))
                .collect();
            waiting.extend(&used);
            helpers.extend(used);
        }
        helpers
    }

    fn is_a_constant(&self, item: &Item) -> bool {
        let keyword = item.name.map(|name| &*self.tokens[name - 1].text);
        matches!(keyword, Some("const" | "static"))
    }

    fn uses(&self, user: &Item, helper: &Item) -> bool {
        let (Some(name), Some(own_name)) = (self.name_of(helper), user.name) else {
            return false;
        };
        let tokens = self.tokens[own_name + 1..user.tokens.end].iter();
        let words: Vec<&str> = tokens.map(|token| &*token.text).collect();
        if self.is_a_constant(helper) {
            // A constant may also be named inside a format string, as in `"{SIZE}"`.
            return words
                .iter()
                .any(|word| *word == name || word.contains(&format!("{{{name}}}")));
        }
        (0..words.len()).any(|end| match words[..=end] {
            // The helper is passed to another function that calls it, as in `.map(helper)`.
            [.., "(" | ":", passed, ")"] => passed == name,
            [.., called, "("] if called != name => false,
            [.., "Self" | PUZZLE, ":", ":", _, "("] | [.., ".", _, "("] => helper.block.is_some(),
            // A call through any other path counts, unless it is to `new`: `Vec::new()` is not the
            // student's helper.
            [.., ":", ":", _, "("] => name != "new",
            [.., _, "("] => helper.block.is_none(),
            _ => false,
        })
    }
}
