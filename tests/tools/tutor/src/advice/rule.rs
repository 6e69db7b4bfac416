//! Defines a rule of advice, and fills in the blanks in its text.

use super::context::ErrorContext;
use common::text::printable;
use engine::BrokenPart;
use std::ops::Range;

/// One piece of advice on a compile error or a changed header, and the test of when to give it.
pub struct Rule {
    /// The rule's name, such as `empty-char`. It appears in the JSON output, which scripts rely on.
    pub name: &'static str,
    pub(super) when: When,
    /// The text of the advice. It may have blanks such as `{name}`, which `filling` fills in from
    /// the compile error. A rule that needs no such error (`When::Broken`) must have no blanks.
    pub say: &'static str,
}

/// The test of whether a rule's advice fits a student's error. The variant also decides which code
/// is underlined on their screen.
pub(super) enum When {
    /// The rule applies if the function returns true. `rustc`'s message and underline are shown
    /// above the advice.
    Error(fn(&ErrorContext) -> bool),
    /// The rule is for code that `rustc` misunderstands. It applies if the function finds the
    /// tokens of the real mistake, which are then underlined, and `rustc`'s message is left out.
    Misread(fn(&ErrorContext) -> Option<Range<usize>>),
    /// The rule applies if the function finds the tokens, on another line, that caused the error.
    /// They are shown below `rustc`'s usual message.
    CausedBy(fn(&ErrorContext) -> Option<Range<usize>>),
    /// The rule applies to a syntax error whose line matches one of these token patterns, such as
    /// `for ( ... ;`. No pattern may match valid Rust.
    Syntax(&'static [&'static str]),
    /// The rule is for code that cannot be tested, yet has no compile error to show, such as a
    /// method whose header was changed. It applies if the function returns true.
    Broken(fn(&BrokenPart) -> bool),
}

impl Rule {
    /// The rule's text, with blanks such as `{name}` filled in from the error. Any other braces
    /// belong to examples of Rust, and are kept.
    pub(super) fn words_at(&self, error: &ErrorContext) -> String {
        let mut pieces = self.say.split('{');
        let mut words = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let blank = piece.split_once('}');
            let filled = blank.and_then(|(blank, rest)| Some(filling(blank, error)? + rest));
            words += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        printable(&words)
    }
}

/// The text that replaces `{blank}` in a rule's advice, or `None` if there is no such blank.
fn filling(blank: &str, error: &ErrorContext) -> Option<String> {
    Some(match blank {
        "name" => error.name(),
        "code" => error.marked_code(),
        // `{operand}` is followed by `as` in the advice, so a sum needs brackets: `(a + b) as u32`.
        "operand" if error.marked_code().contains([' ', '+', '-', '*', '/', '%']) => {
            format!("({})", error.marked_code())
        }
        "operand" => error.marked_code(),
        "variable" => error.variable(),
        "function" => error.function(),
        "header" => error.step()?.header().into(),
        "wanted" => error.wanted.name.into(),
        "found" => error.found.name.into(),
        _ => return None,
    })
}
