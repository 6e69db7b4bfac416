//! The pieces of the starter file, such as its struct, that `cargo coach restore` can put back in a
//! student's file, and how to tell which are damaged.

use common::Step;
use engine::item::{Item, Role};
use engine::tokens::{self, Token};
use engine::{BrokenPart, Outline, Part, Report, Source, WhyBroken};
use std::fmt;
use std::sync::LazyLock;

/// The starter as the student received it. `cargo handout` overwrites `starter.txt` with the
/// course's own starter, so this text includes any methods that the course gives ready-written.
pub static STARTER: LazyLock<Source> = LazyLock::new(|| {
    let text = include_str!("../starter.txt");
    Source::new(Source::STARTER_PATH, &text.replace("\r\n", "\n"))
});

/// A piece of the starter, the file that students begin from, which `cargo coach restore` can put
/// back in a student's file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StarterPart {
    /// The line `use std::fmt;`.
    UseLine,
    Struct,
    /// The signature of a step's method, without the body.
    Header(Step),
    /// The whole of a step's method: its header, and its body as it was handed out.
    Method(Step),
    /// The two lines that end the file, `#[cfg(test)]` and `suite::shared_tests!();`, which bring
    /// in the assignment's tests.
    LastLines,
    /// The lines `impl EightPuzzle {` and `impl fmt::Display for EightPuzzle {`, and the braces
    /// that close them.
    Blocks,
}

impl StarterPart {
    /// The pieces of the starter file, such as the struct or a header, that are changed or missing
    /// in a student's file. `Blocks` is never among them, since the `impl` lines can be checked
    /// only after the other parts are back.
    pub fn damaged_in(file: &Source, report: &Report) -> Vec<StarterPart> {
        let outline = &file.outline;
        let damaged = report
            .broken_parts
            .iter()
            .filter_map(|broken| match broken.part {
                Part::Struct => Some(StarterPart::Struct),
                Part::Method(step) if is_in_the_header(outline, step, broken) => {
                    Some(StarterPart::Header(step))
                }
                _ => None,
            });
        let mut parts: Vec<StarterPart> = damaged.collect();
        let names_fmt = |three: &[Token]| {
            three[0].text != ":" && three[1].text == "fmt" && three[2].text == ":"
        };
        let needs_fmt = outline.tokens.windows(3).any(names_fmt)
            || parts.contains(&StarterPart::Header(Step::Display));
        if needs_fmt && !report.broken_parts.is_empty() && !imports_fmt(outline) {
            parts.push(StarterPart::UseLine);
        }
        let is_for_tests =
            |item| tokens::find(outline.attributes_of(item), &["cfg", "(", "test", ")"]).is_some();
        if !outline.last_lines().is_some_and(is_for_tests) {
            parts.push(StarterPart::LastLines);
        }
        parts
    }

    /// The Rust item in the starter file, such as a function or the struct, that holds this part.
    /// For a header, that is the whole method. The `impl` lines belong to no item, so for `Blocks`
    /// the struct is returned.
    pub fn item(self) -> &'static Item {
        let outline = &STARTER.outline;
        let item = match self {
            StarterPart::UseLine => outline
                .items
                .iter()
                .find(|it| outline.tokens[it.start].text == "use"),
            StarterPart::Struct | StarterPart::Blocks => outline.item_for(Role::Struct),
            StarterPart::Header(step) | StarterPart::Method(step) => outline.method(step),
            StarterPart::LastLines => outline.last_lines(),
        };
        item.expect("the starter has it")
    }

    /// Whether `tokens` could be this part of the starter with some of its tokens deleted. If so,
    /// they hold nothing that the student wrote.
    pub fn could_be_reduced_to(self, tokens: &[Token]) -> bool {
        let mut original = STARTER.outline.tokens_of(self.item()).iter();
        tokens
            .iter()
            .all(|token| original.any(|it| it.text == token.text))
    }

    /// The starter's text for this part, laid out as a student would type it.
    pub fn lines(self) -> String {
        let block = |step| format!("{} {{\n    ...\n}}", engine::block_of(step));
        match self {
            StarterPart::Header(step) => format!("    {} {{", step.header()),
            StarterPart::Blocks => format!("{}\n{}", block(Step::Empty), block(Step::Display)),
            _ => STARTER.text[STARTER.outline.range_of(self.item())].into(),
        }
    }
}

impl fmt::Display for StarterPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StarterPart::UseLine => write!(f, "`use std::fmt;`"),
            StarterPart::Struct => write!(f, "the struct with its four fields"),
            StarterPart::Header(step) => write!(f, "the header of `{}`", step.name()),
            StarterPart::Method(step) => write!(f, "the starter's {step}"),
            StarterPart::LastLines => write!(f, "the last lines"),
            StarterPart::Blocks => write!(f, "the `impl` lines"),
        }
    }
}

/// For a method that cannot be tested, whether its header is to blame: the header is changed, is
/// missing or holds the first compile error. False means that the trouble is in the body, which
/// `restore` leaves to the student.
fn is_in_the_header(outline: &Outline, step: Step, broken: &BrokenPart) -> bool {
    let Some(method) = outline.method(step) else {
        return true;
    };
    let Some(brace) = method
        .body
        .filter(|_| is_only_a_header(outline.header_of(method)))
    else {
        return true;
    };
    let is_before_the_body = |start| start < outline.tokens[brace].offset;
    let first_error = broken.why.errors().first().and_then(|error| error.start());
    matches!(broken.why, WhyBroken::Changed(_)) || first_error.is_some_and(is_before_the_body)
}

/// Whether these tokens look like a method's header and nothing more. False if they have a sign of
/// a statement, such as `=` or `if`, which means that some of the body may be among them.
pub fn is_only_a_header(tokens: &[Token]) -> bool {
    let count = |text: &str| tokens.iter().filter(|token| token.text == text).count();
    let signs_of_a_statement = [
        "=", ".", "!", "?", "}", "if", "for", "while", "loop", "match",
    ];
    signs_of_a_statement.iter().all(|sign| count(sign) == 0)
        && count("(") <= 1
        && count(";") <= count("[").max(count("]"))
}

/// Whether a `use` brings `std::fmt` into scope, in any usual form, such as
/// `use std::fmt::{self};`.
fn imports_fmt(outline: &Outline) -> bool {
    let ways: [&[&str]; 5] = [
        &["fmt", ";"],
        &["fmt", ","],
        &["fmt", "}"],
        &["fmt", ":", ":", "{", "self"],
        &["std", ":", ":", "*"],
    ];
    let imports = |tokens: &[Token]| {
        let has = |words: &[&str]| tokens::find(tokens, words).is_some();
        has(&["use", "std", ":", ":"]) && ways.into_iter().any(has)
    };
    outline
        .items
        .iter()
        .any(|item| item.role == Role::Other && imports(outline.tokens_of(item)))
}
