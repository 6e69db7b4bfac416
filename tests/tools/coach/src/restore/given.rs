//! The parts of a file that the starter gave, and which of them are damaged.

use common::Step;
use engine::item::{Item, Role};
use engine::tokens::{self, Token};
use engine::{BrokenPart, Outline, Part, Report, Source, WhyBroken};
use std::fmt;
use std::sync::LazyLock;

/// `cargo handout` writes the starter over this copy, given methods and all.
pub static STARTER: LazyLock<Source> = LazyLock::new(|| {
    let text = include_str!("../starter.txt");
    Source::new(Source::AT_HOME, &text.replace("\r\n", "\n"))
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Given {
    UseLine,
    Struct,
    Header(Step),
    /// Its body too.
    Method(Step),
    LastLines,
    /// The `impl` lines, and their closing braces.
    Blocks,
}

impl Given {
    /// All but the blocks, which can be told only once these are back.
    pub fn damaged_in(file: &Source, report: &Report) -> Vec<Given> {
        let outline = &file.outline;
        let damaged = report
            .broken_parts
            .iter()
            .filter_map(|broken_part| match broken_part.part {
                Part::Struct => Some(Given::Struct),
                Part::Method(step) if is_in_the_header(outline, step, broken_part) => {
                    Some(Given::Header(step))
                }
                _ => None,
            });
        let mut parts: Vec<Given> = damaged.collect();
        let names_fmt =
            |pair: &[Token]| pair[0].text != ":" && pair[1].text == "fmt" && pair[2].text == ":";
        let needs_fmt = outline.tokens.windows(3).any(names_fmt)
            || parts.contains(&Given::Header(Step::Display));
        if needs_fmt && !report.broken_parts.is_empty() && !imports_fmt(outline) {
            parts.push(Given::UseLine);
        }
        let is_for_tests =
            |item| tokens::find(outline.attributes_of(item), &["cfg", "(", "test", ")"]).is_some();
        if !outline.last_lines().is_some_and(is_for_tests) {
            parts.push(Given::LastLines);
        }
        parts
    }

    /// The starter's item that it is, or is in.
    pub fn item(self) -> &'static Item {
        let outline = &STARTER.outline;
        let item = match self {
            Given::UseLine => outline
                .items
                .iter()
                .find(|it| outline.tokens[it.start].text == "use"),
            Given::Struct | Given::Blocks => outline.item_for(Role::Struct),
            Given::Header(step) | Given::Method(step) => outline.method(step),
            Given::LastLines => outline.last_lines(),
        };
        item.expect("the starter has it")
    }

    /// Whether these tokens are what is left of it, with nothing of the student's among them.
    pub fn is_left_as(self, tokens: &[Token]) -> bool {
        let mut given = STARTER.outline.tokens_of(self.item()).iter();
        tokens
            .iter()
            .all(|token| given.any(|it| it.text == token.text))
    }

    /// As a student would type it.
    pub fn lines(self) -> String {
        let block = |step| format!("{} {{\n    ...\n}}", engine::block_of(step));
        match self {
            Given::Header(step) => format!("    {} {{", step.header()),
            Given::Blocks => format!("{}\n{}", block(Step::Empty), block(Step::Display)),
            _ => STARTER.text[STARTER.outline.range_of(self.item())].into(),
        }
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Given::UseLine => write!(f, "`use std::fmt;`"),
            Given::Struct => write!(f, "the struct with its four fields"),
            Given::Header(step) => write!(f, "the header of `{}`", step.name()),
            Given::Method(step) => write!(f, "the starter's {step}"),
            Given::LastLines => write!(f, "the last lines"),
            Given::Blocks => write!(f, "the `impl` lines"),
        }
    }
}

fn is_in_the_header(outline: &Outline, step: Step, broken_part: &BrokenPart) -> bool {
    let Some(method) = outline.method(step) else {
        return true;
    };
    let Some(brace) = method
        .body
        .filter(|_| is_only_a_header(outline.header_of(method)))
    else {
        return true;
    };
    let is_above_it = |start| start < outline.tokens[brace].offset;
    let first_error = broken_part
        .why
        .errors()
        .first()
        .and_then(|error| error.start());
    matches!(broken_part.why, WhyBroken::Changed(_)) || first_error.is_some_and(is_above_it)
}

/// False if they may hold some of a body too.
pub fn is_only_a_header(tokens: &[Token]) -> bool {
    let count = |text: &str| tokens.iter().filter(|token| token.text == text).count();
    let of_statements = [
        "=", ".", "!", "?", "}", "if", "for", "while", "loop", "match",
    ];
    of_statements.map(count) == [0; 10]
        && count("(") <= 1
        && count(";") <= count("[").max(count("]"))
}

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
