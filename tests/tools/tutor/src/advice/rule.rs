//! What a rule is made of.

use super::spot::Spot;
use common::text::printable;
use engine::BrokenPart;
use std::ops::Range;

pub struct Rule {
    /// Scripts and the class report see it.
    pub name: &'static str,
    pub(super) when: When,
    /// With the blanks that `filling` knows, such as `{name}`. A `Whole` rule has none.
    pub say: &'static str,
}

pub(super) enum When {
    /// An error of this sort, whose message and marker are shown with the advice.
    Error(fn(&Spot) -> bool),
    /// An error that `rustc` has misread. This finds the tokens to mark in place of its own.
    Misread(fn(&Spot) -> Option<Range<usize>>),
    /// An error that is shown as usual, and whose cause is on another line. This finds the cause.
    CausedBy(fn(&Spot) -> Option<Range<usize>>),
    /// A syntax error with one of these token patterns on its line. None may match right Rust.
    Typed(&'static [&'static str]),
    /// A fault that is no error of `rustc`'s, such as a changed header.
    Whole(fn(&BrokenPart) -> bool),
}

impl Rule {
    /// Its words, with the blanks filled in. Any other braces are Rust's, and stay.
    pub(super) fn words_at(&self, spot: &Spot) -> String {
        let mut pieces = self.say.split('{');
        let mut words = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let blank = piece.split_once('}');
            let filled = blank.and_then(|(blank, rest)| Some(filling(blank, spot)? + rest));
            words += &filled.unwrap_or_else(|| format!("{{{piece}"));
        }
        printable(&words)
    }
}

fn filling(blank: &str, spot: &Spot) -> Option<String> {
    Some(match blank {
        "name" => spot.name(),
        "code" => spot.code(),
        // The marked code, fit to have `as` after it.
        "operand" if spot.code().contains([' ', '+', '-', '*', '/', '%']) => {
            format!("({})", spot.code())
        }
        "operand" => spot.code(),
        "variable" => spot.variable(),
        "function" => spot.function(),
        "header" => spot.step()?.header().into(),
        "wanted" => spot.wanted.name.into(),
        "found" => spot.found.name.into(),
        _ => return None,
    })
}
