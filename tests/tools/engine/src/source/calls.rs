//! The helpers that a method's text says that it uses.

use super::item::{Item, PUZZLE, Role};
use super::outline::Outline;
use common::Step;

/// More than any real file has, and few enough to compare each with every other.
const ITEMS_FOLLOWED: usize = 200;

impl Outline {
    /// The functions and constants that a step's method uses, itself or through other helpers.
    pub fn helpers_of(&self, step: Step) -> Vec<&Item> {
        let items = self.items.iter().take(ITEMS_FOLLOWED);
        let mut unreached: Vec<&Item> = items
            .filter(|item| item.role == Role::Helper || self.is_a_constant(item))
            .collect();
        let (mut helpers, mut waiting) = (Vec::new(), Vec::from_iter(self.method(step)));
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
            // A format string may name it too.
            return words
                .iter()
                .any(|word| *word == name || word.contains(&format!("{{{name}}}")));
        }
        (0..words.len()).any(|end| match words[..=end] {
            // As in `.map(symbol)`, where it is handed over to be called.
            [.., "(" | ":", passed, ")"] => passed == name,
            [.., called, "("] if called != name => false,
            [.., "Self" | PUZZLE, ":", ":", _, "("] | [.., ".", _, "("] => helper.block.is_some(),
            // `Vec::new()` is not the student's.
            [.., ":", ":", _, "("] => name != "new",
            [.., _, "("] => helper.block.is_none(),
            _ => false,
        })
    }
}
