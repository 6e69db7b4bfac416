//! Tells a rule of advice what `rustc` said of an error: its code, its words, and the types that it
//! names.

use super::{ErrorContext, LONGEST_QUOTE, quoted};
use crate::advice::compiler_help;
use crate::advice::types::{Family, Type};
use common::text::excerpt;

impl<'a> ErrorContext<'a> {
    /// Whether the error has one of these codes, which are written as `"E0594|E0596"`.
    pub fn has_code(&self, codes: &str) -> bool {
        let code = self.diagnostic.code.as_deref();
        codes.split('|').any(|one| Some(one) == code)
    }

    /// Whether the error has no code such as `E0308`, which is how `rustc` reports bad syntax.
    pub fn is_syntax(&self) -> bool {
        self.diagnostic.code.is_none()
    }

    /// Whether the error's message, or a label under its code, contains these words.
    pub fn says(&self, words: &str) -> bool {
        let mut labels = self.diagnostic.spans.iter().flat_map(|span| &span.label);
        self.diagnostic.message.contains(words) || labels.any(|label| label.contains(words))
    }

    /// Whether `rustc` suggests a fix of its own that is safe to show a beginner.
    pub fn has_usable_help(&self) -> bool {
        !compiler_help::usable_help(self.source, self.diagnostic).is_empty()
    }

    /// Whether any of the error's child messages, such as a `help:` line, contains these words.
    pub fn help_says(&self, words: &str) -> bool {
        let mut children = self.diagnostic.children.iter();
        children.any(|child| child.message.contains(words))
    }

    /// The type that the error's message names in backquotes. Index 0 is the first pair of
    /// backquotes.
    pub fn quotes(&self, index: usize) -> Type<'a> {
        Type::named(quoted(self.diagnostic, index))
    }

    /// Whether the error is a mismatch in which Rust expected a `wanted` type and got a `found`
    /// one.
    pub fn mixes(&self, wanted: Family, found: Family) -> bool {
        (self.wanted.family, self.found.family) == (wanted, found)
    }

    /// Whether the error is about an operator, such as `+`, with this kind of type, such as a
    /// `char`, on one side.
    pub fn computes_with(&self, family: Family) -> bool {
        let is_about_an_operator = self.says("cannot be applied")
            || self.has_code("E0277|E0369") && self.diagnostic.message.starts_with("cannot ");
        is_about_an_operator && (0..2).any(|index| self.quotes(index).family == family)
    }

    /// Whether the error says that a type of the kind `owner` has no such field or method, and the
    /// missing name matches `member`. For example, `lacks(Array, "push|pop")`.
    pub fn lacks(&self, owner: Family, member: &str) -> bool {
        let index = usize::from(!self.diagnostic.message.ends_with("is not an iterator"));
        self.has_code("E0599|E0609|E0610")
            && self.quotes(index).referent() == owner
            && self.starts_with(member)
    }

    /// Whether the error is about a name that Rust does not know, and the code from that name on
    /// matches `pattern`.
    pub fn is_unknown(&self, pattern: &str) -> bool {
        let is_about_a_name = self.has_code("E0412|E0422|E0423|E0425|E0433|E0531")
            || self.says("cannot find macro")
            || self.says("`Self` constructor");
        is_about_a_name && self.starts_with(pattern)
    }

    /// The variable that the error's message quotes first: `grid` if it quotes `grid[_][_]`.
    pub fn variable(&self) -> String {
        let place = quoted(self.diagnostic, 0).trim_start_matches('*');
        let name = place.split(['.', '[']).next().unwrap_or_default();
        excerpt(name, LONGEST_QUOTE)
    }
}
