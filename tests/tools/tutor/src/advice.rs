//! Explains a compile error in a beginner's words: its cause, and the next thing to do.
//!
//! Advice comes from a list of named [`Rule`]s, with a file for each topic. The first rule that
//! applies gives the advice. If none applies, the student sees `rustc`'s own message and help. To
//! add a rule, add an entry to its topic's list, and add an example and its corrected form to
//! `advice.txt` in the `specimens` crate.
//!
//! A rule is worth adding if a beginner is likely to make the slip, and `rustc`'s message would not
//! help them fix it. Students receive these files, so no rule may give away a method's solution.

mod arrays;
mod characters;
pub(crate) mod compiler_help;
mod conditions;
mod context;
mod editors;
mod foreign;
mod habits;
mod interface;
mod layout;
mod mutability;
mod names;
mod numbers;
mod options;
mod pattern;
mod punctuation;
mod results;
mod rule;
pub(crate) mod shown_error;
pub(crate) mod types;
mod writing;

pub use rule::Rule;

use context::ErrorContext;
use engine::BrokenPart;
use rule::When;
use std::ops::Range;

/// A group of rules about one kind of compile error, such as errors with arrays.
pub struct Topic {
    pub rules: &'static [Rule],
    /// One sentence on what this topic's errors have in common, for the report on the whole class.
    pub about: &'static str,
    /// The heading in docs/rust.md that the student is sent to after the advice, if there is one.
    pub further: Option<&'static str>,
}

const OTHER_LANGUAGES: Option<&str> = Some("From Java or Python");
const VALUES: Option<&str> = Some("Numbers, characters and Option");

/// Every topic, in the order that their rules are tried. The first rule that applies is used.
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

/// The advice that a student is given on one compile error, or on another fault that stops their
/// code being tested, such as a changed method header.
#[derive(Clone)]
pub struct Advice {
    pub name: &'static str,
    pub words: String,
    pub topic: &'static Topic,
    /// The byte range in the file of the student's real mistake, if `rustc` has misunderstood the
    /// code. These bytes are then underlined, and `rustc`'s misleading message is left out.
    pub(crate) slip: Option<Range<usize>>,
    /// The bytes of code on another line that caused the error, such as a wrong `use`.
    pub(crate) cause: Option<Range<usize>>,
    /// The numbers of later lines that have the same mistake as the one advised on. `rustc` stops
    /// at the first syntax error, so it does not report them.
    pub(crate) repeats: Vec<usize>,
}

impl Advice {
    /// The advice of the first rule that applies to a compile error.
    fn at(error: &ErrorContext) -> Option<Advice> {
        rules().find_map(|(topic, rule)| {
            let mut advice = Advice::given_by(rule, topic);
            match rule.when {
                When::Error(applies) if applies(error) => {}
                When::Misread(find) => advice.slip = Some(error.bytes(find(error)?)),
                When::CausedBy(find) => advice.cause = Some(error.bytes(find(error)?)),
                When::Syntax(patterns) if error.is_syntax() => {
                    advice.slip = Some(error.bytes(error.on_the_line(patterns)?));
                    advice.repeats = error.lines_with(patterns);
                }
                _ => return None,
            }
            advice.words = rule.words_at(error);
            Some(advice)
        })
    }

    /// The advice on a piece of the student's file that cannot be tested, yet has no compile error
    /// to show, such as a method whose header was changed.
    pub(crate) fn on(broken_part: &BrokenPart) -> Option<Advice> {
        let applies =
            |rule: &Rule| matches!(rule.when, When::Broken(applies) if applies(broken_part));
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
