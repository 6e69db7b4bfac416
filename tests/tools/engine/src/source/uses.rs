//! How a file names its functions and constants, which shows whether each belongs in an `impl`.

use super::tokens::Token;
use std::collections::HashMap;

/// The second counts for more, since a plain helper may share its name with a method.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    ThroughAType,
    Alone,
}

#[derive(Default)]
pub struct Uses<'a>(HashMap<&'a str, Use>);

impl<'a> Uses<'a> {
    pub fn among(tokens: &'a [Token]) -> Uses<'a> {
        let mut uses = HashMap::new();
        for around in tokens.windows(4) {
            let [earlier, before, name, after] = [0, 1, 2, 3].map(|index| &*around[index].text);
            // A variable may share a function's name, but is not called.
            let is_a_variable = after != "(" && !name.starts_with(char::is_uppercase);
            let this = match [earlier, before] {
                _ if is_a_variable => continue,
                [".", "."] => Use::Alone,
                [_, "." | "fn" | "const"] => continue,
                [":", ":"] => Use::ThroughAType,
                _ => Use::Alone,
            };
            let known = uses.entry(name).or_insert(this);
            *known = this.max(*known);
        }
        Uses(uses)
    }

    pub fn get(&self, name: &str) -> Option<Use> {
        self.0.get(name).copied()
    }
}
