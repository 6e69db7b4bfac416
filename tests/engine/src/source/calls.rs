//! What a method's text says that it calls. Running it says so more surely, but needs it to compile.

use super::item::Item;
use super::item::PUZZLE;
use super::item::Role;
use super::outline::Outline;
use super::tokens::{Kind, Token};
use common::Step;
use common::Steps;

/// More than any real file has, and few enough to compare each with every other.
const ITEMS_FOLLOWED: usize = 200;

impl Outline {
    /// The helpers that a step's method calls, itself or through other helpers.
    pub fn helpers_of(&self, step: Step) -> Vec<&Item> {
        let reached = self.reached(step, Outline::calls).into_iter();
        reached.filter(|item| item.role == Role::Helper).collect()
    }

    /// The other steps that it plainly calls, itself or through helpers.
    pub(crate) fn steps_called_by(&self, step: Step) -> Steps {
        other_steps(step, self.reached(step, Outline::calls))
    }

    /// Every other step that it could call by any means, itself or through helpers.
    pub(crate) fn steps_within_reach_of(&self, step: Step) -> Steps {
        if self.items.len() > ITEMS_FOLLOWED || self.method(step).is_none() {
            return Step::ALL
                .into_iter()
                .filter(|&other| other != step)
                .collect();
        }
        other_steps(step, self.reached(step, Outline::may_use))
    }

    fn reached(&self, step: Step, leads_to: fn(&Outline, &Item, &Item) -> bool) -> Vec<&Item> {
        let mut unreached: Vec<&Item> = self.items.iter().take(ITEMS_FOLLOWED).collect();
        let mut reached: Vec<&Item> = unreached
            .extract_if(.., |item| item.role == Role::Method(step))
            .collect();
        let mut next = 0;
        while let Some(&item) = reached.get(next) {
            if !matches!(item.role, Role::Method(other) if other != step) {
                reached.extend(unreached.extract_if(.., |other| leads_to(self, item, other)));
            }
            next += 1;
        }
        reached
    }

    fn calls(&self, caller: &Item, callee: &Item) -> bool {
        let Some(name) = self.name_of(callee) else {
            return false;
        };
        let words: Vec<&str> = self
            .body_of(caller)
            .iter()
            .map(|token| &*token.text)
            .collect();
        (0..words.len()).any(|end| match words[..=end] {
            [.., "self", ".", "to_string", "("] => callee.role == Role::Method(Step::Display),
            [.., called, "("] if called != name => false,
            [.., "Self" | PUZZLE, ":", ":", _, "("] | [.., ".", _, "("] => callee.block.is_some(),
            // `Vec::new()` is not the puzzle's.
            [.., ":", ":", _, "("] => callee.role == Role::Helper && name != "new",
            [.., _, "("] => callee.block.is_none(),
            _ => false,
        })
    }

    fn may_use(&self, user: &Item, used: &Item) -> bool {
        let tokens = self.tokens_of(user);
        let may_draw = |token: &Token| token.kind == Kind::Text || token.text == "to_string";
        match (used.role, self.name_of(used)) {
            (Role::Method(Step::Display), _) if tokens.iter().any(may_draw) => true,
            (Role::Method(_) | Role::Helper, Some(name)) => {
                tokens.iter().any(|token| token.text == name)
            }
            // An operator or a macro can call into these without naming them.
            (role, _) => role == Role::Other && !self.is_for_tests(used),
        }
    }

    fn is_for_tests(&self, item: &Item) -> bool {
        super::tokens::find(self.attributes_of(item), &["cfg", "(", "test"]).is_some()
    }
}

fn other_steps(step: Step, items: Vec<&Item>) -> Steps {
    let steps = items.into_iter().filter_map(|item| match item.role {
        Role::Method(other) if other != step => Some(other),
        _ => None,
    });
    steps.collect()
}
