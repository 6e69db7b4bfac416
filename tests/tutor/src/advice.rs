//! The cause of a compile error and the next thing to do, in a beginner's words.
//!
//! A rule speaks only when it is sure. It may show Rust, but never a method's answer.

mod ampersands;
mod borrowing;
mod conditions;
mod conversions;
mod declarations;
mod foreign;
mod formats;
mod habits;
pub mod headers;
mod indices;
mod iterators;
mod lists;
mod members;
mod mix_ups;
mod names;
mod numbers;
mod operators;
mod options;
mod origins;
mod pattern;
mod punctuation;
mod results;
mod site;
mod syntax;
mod types;
mod values;

use engine::Source;
use engine::item::Role;
use engine::{Diagnostic, Level};
use site::Site;
use std::ops::Range;

/// Only the first errors can be the one to lead with, and a file can have thousands.
const MOST_ERRORS_READ: usize = 10;
const WRONG_TYPE: &str = "E0308";
const UNMET_BOUND: &str = "E0277";

pub struct Advice {
    pub topic: &'static str,
    words: String,
    /// The other way out, where the slip may be in either of two places.
    otherwise: Option<String>,
    /// The bytes of the slip, where `rustc` has misread it. Its own words are then left out.
    pub slip: Option<Range<usize>>,
    /// The heading in docs/rust.md that says more.
    pub section: Option<&'static str>,
}

impl Advice {
    /// Adds another way out, unless it has one already or has placed the slip.
    fn or_instead(mut self, otherwise: String) -> Advice {
        if self.slip.is_none() && self.otherwise.is_none() {
            self.otherwise = Some(otherwise);
        }
        self
    }

    pub fn text(&self) -> String {
        match &self.otherwise {
            Some(otherwise) => format!("{} {otherwise}", self.words),
            None => self.words.clone(),
        }
    }
}

struct Kind {
    topic: &'static str,
    advise: fn(&Site) -> Option<Advice>,
    section: Option<&'static str>,
}

/// The first to speak is heard.
#[rustfmt::skip]
const KINDS: [Kind; 8] = [
    Kind { topic: "syntax", advise: syntax::advise,         section: None },
    Kind { topic: "formats", advise: formats::advise,        section: Some("Writing text") },
    Kind { topic: "habits", advise: habits::advise,         section: Some("From Java or Python") },
    Kind { topic: "punctuation", advise: punctuation::advise,    section: None },
    Kind { topic: "borrowing", advise: borrowing::advise,      section: Some("Structs, self and mut") },
    Kind { topic: "names", advise: names::advise,          section: None },
    Kind { topic: "results", advise: results::advise,        section: Some("Giving back a value") },
    Kind { topic: "values", advise: values::advise,         section: Some("Numbers, characters and Option") },
];

/// The error to show of those in one part of a file.
pub struct Lead {
    pub error: Diagnostic,
    pub advice: Option<Advice>,
    /// Whether another of the errors is a slip of its own.
    pub has_more: bool,
}

impl Lead {
    /// The first error, unless only another on the same line names the slip. One that follows from
    /// another gets no advice.
    pub fn of(source: &Source, errors: &[Diagnostic]) -> Option<Lead> {
        let first = errors.first()?;
        let errors = &errors[..errors.len().min(MOST_ERRORS_READ)];
        let line = |error: &Diagnostic| error.start().map(|start| source.line_at(start));
        let on_the_line = || errors.iter().filter(|error| line(error) == line(first));
        let is_a_cause =
            |error: &&Diagnostic| !on_the_line().any(|other| follows_from(error, other));
        let first = on_the_line().find(is_a_cause).unwrap_or(first);
        let (error, advice) = on_the_line()
            .filter(is_a_cause)
            .find_map(|error| Some((error, Some(advise(source, error, errors)?))))
            .unwrap_or((first, None));
        // After text that it cannot read, `rustc` guesses, and its guess has errors of its own.
        let is_separate = |other: &Diagnostic| {
            line(other) != line(first) && (first.code.is_some() || other.code.is_none())
        };
        Some(Lead {
            error: error.clone(),
            advice,
            has_more: errors.iter().any(is_separate),
        })
    }

    pub fn slip(&self) -> Option<Range<usize>> {
        self.advice.as_ref()?.slip.clone()
    }

    /// The byte that the marker starts at.
    pub fn start(&self) -> Option<usize> {
        self.slip().map(|slip| slip.start).or(self.error.start())
    }
}

/// Whether an error is in `rustc`'s guess at text that it could not read, or is the wrong type of a
/// value that has the other error inside it.
fn follows_from(error: &Diagnostic, other: &Diagnostic) -> bool {
    let (Some(outer), Some(inner)) = (error.place(), other.place()) else {
        return false;
    };
    let is_a_mismatch_too = matches!(other.code.as_deref(), Some(WRONG_TYPE | UNMET_BOUND));
    let holds_it = (outer.range != inner.range || !is_a_mismatch_too)
        && outer.range.start <= inner.range.start
        && inner.range.end <= outer.range.end;
    match error.code.as_deref() {
        None => false,
        Some(WRONG_TYPE) => other.code.is_none() || holds_it,
        Some(_) => other.code.is_none(),
    }
}

fn advise(source: &Source, error: &Diagnostic, all: &[Diagnostic]) -> Option<Advice> {
    let site = Site::of(source, error, all)?;
    KINDS.iter().find_map(|kind| {
        Some(Advice {
            topic: kind.topic,
            section: kind.section,
            ..(kind.advise)(&site)?
        })
    })
}

fn say(words: impl Into<String>) -> Option<Advice> {
    Some(Advice {
        topic: "",
        words: words.into(),
        otherwise: None,
        slip: None,
        section: None,
    })
}

fn say_at(slip: Range<usize>, words: impl Into<String>) -> Option<Advice> {
    Some(Advice {
        slip: Some(slip),
        ..say(words)?
    })
}

fn say_either(words: impl Into<String>, otherwise: impl Into<String>) -> Option<Advice> {
    Some(Advice {
        otherwise: Some(otherwise.into()),
        ..say(words)?
    })
}

/// The help of `rustc`'s that can be passed on: it changes no header, and leads no wrong way.
pub fn safe_help<'a>(source: &Source, error: &'a Diagnostic) -> Vec<&'a Diagnostic> {
    const WRONG_WAYS: [&str; 22] = [
        "import",
        "from_u32",
        "`const` expression",
        "keyword",
        "crate",
        "trait",
        "lifetime",
        "try_into",
        "convert a",
        "raw identifier",
        "unsafe",
        "feature",
        "more information",
        "call this closure",
        "`clone`",
        "is a struct",
        "as an identifier",
        "path separator",
        "naming a field",
        "ignore the parameter",
        "field access",
        "precedence",
    ];
    let outline = &source.outline;
    let is_fixed = |offset: usize| {
        outline.item_at(offset).is_some_and(|item| match item.role {
            Role::Method(_) => item
                .body
                .is_none_or(|body| offset <= outline.tokens[body].offset),
            role => role == Role::Struct,
        })
    };
    // A guess at a method's spelling is mostly right. Most others only silence the error.
    let is_a_guess = |help: &Diagnostic| {
        let is_at_spelling = help.message.contains("method") && help.message.contains("similar");
        !is_at_spelling && help.spans.iter().any(|span| span.is_a_guess)
    };
    let is_safe = |help: &&Diagnostic| {
        help.level == Level::Help
            && !help.points_elsewhere
            && !is_a_guess(help)
            && !WRONG_WAYS.iter().any(|way| help.message.contains(way))
            && !help.spans.iter().any(|span| is_fixed(span.range.start))
    };
    error.children.iter().filter(is_safe).collect()
}
