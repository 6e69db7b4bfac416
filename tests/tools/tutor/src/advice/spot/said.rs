//! Questions about what `rustc` said: the error's code, its words, and the types that it names.

use super::{LONGEST_QUOTE, Spot, quoted};
use crate::advice::mends;
use crate::advice::types::{Family, Type};
use common::text::excerpt;

impl<'a> Spot<'a> {
    /// Whether it has one of these codes: `E0594|E0596`.
    pub fn is(&self, codes: &str) -> bool {
        let code = self.error.code.as_deref();
        codes.split('|').any(|one| Some(one) == code)
    }

    pub fn is_syntax(&self) -> bool {
        self.error.code.is_none()
    }

    /// Whether its message or one of its labels has these words.
    pub fn says(&self, words: &str) -> bool {
        let mut labels = self.error.spans.iter().flat_map(|span| &span.label);
        self.error.message.contains(words) || labels.any(|label| label.contains(words))
    }

    /// Whether `rustc` has a mend to show, if no rule speaks.
    pub fn has_a_mend(&self) -> bool {
        !mends::usable_help(self.source, self.error).is_empty()
    }

    /// Whether its help or one of its notes has these words.
    pub fn helps(&self, words: &str) -> bool {
        let mut children = self.error.children.iter();
        children.any(|child| child.message.contains(words))
    }

    /// What stands in backquotes in its message, counting from 0, read as a type.
    pub fn quotes(&self, index: usize) -> Type<'a> {
        Type::named(quoted(self.error, index))
    }

    pub fn mixes(&self, wanted: Family, found: Family) -> bool {
        (self.wanted.family, self.found.family) == (wanted, found)
    }

    /// Whether it is about an operator, such as `+`, with a value of this family on either side.
    pub fn computes_with(&self, family: Family) -> bool {
        let is_about_an_operator = self.says("cannot be applied")
            || self.is("E0277|E0369") && self.error.message.starts_with("cannot ");
        is_about_an_operator && (0..2).any(|index| self.quotes(index).family == family)
    }

    /// Whether a value of this family has no field or method that fits the pattern.
    pub fn lacks(&self, owner: Family, member: &str) -> bool {
        let index = usize::from(!self.error.message.ends_with("is not an iterator"));
        self.is("E0599|E0609|E0610")
            && self.quotes(index).referent() == owner
            && self.starts_with(member)
    }

    /// Whether it is about a name that Rust does not know, where this pattern starts.
    pub fn is_unknown(&self, pattern: &str) -> bool {
        let is_about_a_name = self.is("E0412|E0422|E0423|E0425|E0433|E0531")
            || self.says("cannot find macro")
            || self.says("`Self` constructor");
        is_about_a_name && self.starts_with(pattern)
    }

    /// The name at the start of what the message quotes first, such as `grid` for `grid[_][_]`.
    pub fn variable(&self) -> String {
        let place = quoted(self.error, 0).trim_start_matches('*');
        let name = place.split(['.', '[']).next().unwrap_or_default();
        excerpt(name, LONGEST_QUOTE)
    }
}
