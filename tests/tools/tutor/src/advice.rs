//! The cause of a compile error and the next thing to do, in a beginner's words.
//!
//! Advice is a list of named [`Rule`]s, in a file for each topic. The first that applies speaks,
//! and where none does, `rustc` speaks for itself. To add one, add an entry to its topic's list,
//! and an example with its mended form to the specimens' `advice.txt`.
//!
//! A rule earns its place if a beginner is likely to make the slip, and `rustc`'s message would not
//! get them out. Students receive these files, so no rule may hold a method's answer.

mod arrays;
mod characters;
mod conditions;
mod editors;
mod foreign;
mod habits;
mod interface;
mod layout;
pub(crate) mod lead;
pub(crate) mod mends;
mod mutability;
mod names;
mod numbers;
mod options;
mod pattern;
mod punctuation;
mod results;
mod rule;
mod spot;
pub(crate) mod types;
mod writing;

pub use rule::Rule;

use engine::BrokenPart;
use rule::When;
use spot::Spot;
use std::ops::Range;

pub struct Topic {
    pub rules: &'static [Rule],
    /// What its slips have in common, in a sentence for the whole class.
    pub about: &'static str,
    /// A heading in docs/rust.md, to read after the advice.
    pub further: Option<&'static str>,
}

const OTHER_LANGUAGES: Option<&str> = Some("From Java or Python");
const VALUES: Option<&str> = Some("Numbers, characters and Option");

/// In the order that they are asked.
#[rustfmt::skip]
pub const TOPICS: &[Topic] = &[
    Topic { rules: layout::RULES, further: None,
            about: "Some code is in the wrong place, or is there twice." },
    Topic { rules: interface::RULES, further: None,
            about: "A header, the struct or another line that the starter gave has been changed." },
    Topic { rules: editors::RULES, further: None,
            about: "An editor or `cargo fix` has added a `use` line, or renamed a parameter." },
    Topic { rules: writing::RULES, further: Some("Writing text"),
            about: "A `write!` or its format string is not as Rust needs it." },
    Topic { rules: habits::RULES, further: OTHER_LANGUAGES,
            about: "Something is written as in Java, Python or C, and Rust cannot read it." },
    Topic { rules: punctuation::RULES, further: None,
            about: "A bracket, a character or a semicolon is missing, or is out of place." },
    Topic { rules: foreign::RULES, further: OTHER_LANGUAGES,
            about: "A name from another language is used, where Rust has its own." },
    Topic { rules: mutability::RULES, further: Some("Structs, self and mut"),
            about: "Something is changed where Rust does not allow it: look at `mut` and `self`." },
    Topic { rules: names::RULES, further: None,
            about: "A name is used that Rust does not know there, often for want of `self.`" },
    Topic { rules: results::RULES, further: Some("Giving back a value"),
            about: "A method or a block does not give back the value that it promises." },
    Topic { rules: conditions::RULES, further: None,
            about: "A condition is not a plain `true` or `false`." },
    Topic { rules: arrays::RULES, further: None,
            about: "An array is indexed or looped over in a way that Rust does not allow." },
    Topic { rules: options::RULES, further: VALUES,
            about: "An `Option` is used where a plain value is needed, or the other way round." },
    Topic { rules: characters::RULES, further: VALUES,
            about: "A character is used where a number or a string is needed, or the other way round." },
    Topic { rules: numbers::RULES, further: VALUES,
            about: "One kind of number is used where another is needed, such as `i32` for `usize`." },
];

/// What a rule said.
#[derive(Clone)]
pub struct Advice {
    pub name: &'static str,
    pub words: String,
    pub topic: &'static Topic,
    /// The bytes of the slip, where `rustc` has misread it. Its own words are then left out.
    pub(crate) slip: Option<Range<usize>>,
    /// The bytes of its cause, where that is on another line.
    pub(crate) cause: Option<Range<usize>>,
    /// Later lines with the same slip. `rustc` stops at a syntax error, and does not name them.
    pub(crate) repeats: Vec<usize>,
}

impl Advice {
    fn at(spot: &Spot) -> Option<Advice> {
        rules().find_map(|(topic, rule)| {
            let mut advice = Advice::given_by(rule, topic);
            match rule.when {
                When::Error(applies) if applies(spot) => {}
                When::Misread(find) => advice.slip = Some(spot.bytes(find(spot)?)),
                When::CausedBy(find) => advice.cause = Some(spot.bytes(find(spot)?)),
                When::Typed(patterns) if spot.is_syntax() => {
                    advice.slip = Some(spot.bytes(spot.on_the_line(patterns)?));
                    advice.repeats = spot.lines_with(patterns);
                }
                _ => return None,
            }
            advice.words = rule.words_at(spot);
            Some(advice)
        })
    }

    pub(crate) fn on(broken_part: &BrokenPart) -> Option<Advice> {
        let applies =
            |rule: &Rule| matches!(rule.when, When::Whole(applies) if applies(broken_part));
        let (topic, rule) = rules().find(|(_, rule)| applies(rule))?;
        Some(Advice::given_by(rule, topic))
    }

    fn given_by(rule: &Rule, topic: &'static Topic) -> Advice {
        Advice {
            name: rule.name,
            words: rule.say.into(),
            topic,
            slip: None,
            cause: None,
            repeats: Vec::new(),
        }
    }
}

fn rules() -> impl Iterator<Item = (&'static Topic, &'static Rule)> {
    let rules_of = |topic: &'static Topic| topic.rules.iter().map(move |rule| (topic, rule));
    TOPICS.iter().flat_map(rules_of)
}
