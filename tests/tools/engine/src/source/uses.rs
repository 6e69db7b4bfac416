//! Records how a file refers to each function and constant: as `Self::name`, or as plain `name`.
//! When braces are missing, that shows whether a helper belongs in an `impl`.

use super::tokens::Token;
use std::collections::HashMap;

/// How a name is used: through a type, as in `Self::name()`, or alone, as in `name()`. If a name is
/// used both ways, `Alone` wins, since a free function may share its name with a method.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    ThroughAType,
    Alone,
}

#[derive(Default)]
pub struct Uses<'a>(HashMap<&'a str, Use>);

impl<'a> Uses<'a> {
    pub fn new(tokens: &'a [Token]) -> Uses<'a> {
        let mut uses = HashMap::new();
        for around in tokens.windows(4) {
            let [earlier, before, name, after] = [0, 1, 2, 3].map(|index| &*around[index].text);
            // Skip a lower-case name that is not called, since it may be a variable with the same
            // name as a function.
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
