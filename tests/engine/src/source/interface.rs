//! The fields and headers that a student must leave alone, and what to say when one has changed.

use crate::Outline;
use common::Step;
use common::text::excerpt;

const FIELDS: [&str; 4] = [
    "board: [[char; 3]; 3]",
    "empty_row: usize",
    "empty_column: usize",
    "moves: u32",
];

fn header(step: Step) -> &'static str {
    match step {
        Step::Display => "impl fmt::Display for EightPuzzle",
        _ => step.header(),
    }
}

/// A file with the right interface, in which every method has this `body`.
pub fn skeleton(body: &str) -> String {
    let methods = Step::ALL[..8]
        .iter()
        .map(|step| format!("{} {{ {body} }}\n", header(*step)));
    format!(
        "use std::fmt;\n#[derive(Debug, Clone)]\npub struct EightPuzzle {{ {} }}\n\
         impl EightPuzzle {{ {} }}\n\
         {} {{ fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {{ {body} }} }}\n",
        FIELDS.join(", "),
        methods.collect::<String>(),
        header(Step::Display)
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Struct,
    Derive,
    Method(Step),
}

impl Part {
    /// The part that a line of the probe checks.
    pub fn checked_by(probe_line: &str) -> Option<Part> {
        match probe_line.split_once("// part: ")?.1 {
            "struct" => Some(Part::Struct),
            "derive" => Some(Part::Derive),
            name => Step::named(name).map(Part::Method),
        }
    }

    /// The parts with a `pub` added or removed, which the probe cannot tell from inside the crate.
    pub fn with_other_visibility(outline: &Outline) -> Vec<Part> {
        let hidden = |step: &Step| {
            let method = outline.method(*step);
            *step != Step::Display
                && method.is_some_and(|method| !method.header.starts_with("pub "))
        };
        let mut parts: Vec<Part> = Step::ALL
            .into_iter()
            .filter(hidden)
            .map(Part::Method)
            .collect();
        if let Some(puzzle) = &outline.puzzle
            && (!puzzle.is_public || puzzle.fields.iter().any(|field| field.starts_with("pub ")))
        {
            parts.push(Part::Struct);
        }
        parts
    }

    /// What the file has, beside what it should have.
    pub fn describe(self, outline: &Outline) -> String {
        let pair = |title: String, yours: &str, right: &str| {
            let yours = excerpt(yours, 100);
            format!("{title}\n  yours:     {yours}\n  should be: {right}")
        };
        match (self, &outline.puzzle) {
            (Part::Method(step), _) => match outline.method(step) {
                Some(method) => {
                    let (name, line) = (step.name(), method.line);
                    let title = format!("The header of `{name}`, at line {line}, has changed.");
                    pair(title, &method.header, header(step))
                }
                None => format!(
                    "{step} is missing, or renamed.\n  should be: {}",
                    header(step)
                ),
            },
            (Part::Derive, _) => "The line above the struct has changed.\n  \
                 should be: #[derive(Debug, Clone)]"
                .into(),
            (Part::Struct, None) => "The struct is missing, or renamed.\n  \
                 should be: pub struct EightPuzzle"
                .into(),
            (Part::Struct, Some(puzzle)) => {
                let title = format!("The struct, at line {}, has changed.", puzzle.line);
                let yours: Vec<&str> = puzzle.fields.iter().map(String::as_str).collect();
                match (only_in(&yours, &FIELDS), only_in(&FIELDS, &yours)) {
                    _ if !puzzle.is_public => {
                        pair(title, "struct EightPuzzle", "pub struct EightPuzzle")
                    }
                    (None, None) => format!("{title}\n  It belongs outside any `mod`, as it was."),
                    (yours, right) => pair(
                        title,
                        yours.as_deref().unwrap_or("(a field is missing)"),
                        right.as_deref().unwrap_or("(no such field)"),
                    ),
                }
            }
        }
    }
}

fn only_in(fields: &[&str], others: &[&str]) -> Option<String> {
    let same = |a: &str, b: &str| a.replace(' ', "") == b.replace(' ', "");
    let only = fields
        .iter()
        .filter(|field| !others.iter().any(|other| same(field, other)));
    Some(only.copied().collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}
