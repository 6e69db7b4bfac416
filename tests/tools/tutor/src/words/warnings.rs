//! Picks the one `rustc` warning most likely to be a failing method's bug, and explains it.

use common::Step;
use common::text::excerpt;
use engine::{Diagnostic, Source};

/// The lints that suggest a bug and not just poor style, with the likeliest bug first.
const TELLING_LINTS: [&str; 7] = [
    "unreachable_patterns",
    "unused_must_use",
    "path_statements",
    "unreachable_code",
    "unused_comparisons",
    "unused_assignments",
    "unused_variables",
];
/// The label that `rustc` puts on a `match` pattern that leaves no value for the arms below it.
const CATCHES_ALL: &str = "matches any value";

/// Explains the warning that is most likely to be a bug, among those in the step's method and its
/// helpers. Returns `None` if none of them suggests a bug.
pub fn on_a_step(step: Step, warnings: &[Diagnostic], source: &Source) -> Option<String> {
    let outline = &source.outline;
    let mut items = outline.helpers_of(step);
    items.extend(outline.method(step));
    let holds = |item, start| outline.range_of(item).contains(&start);
    let is_inside = |start| items.iter().any(|item| holds(item, start));
    let of_lint = |lint: &&str| {
        warnings.iter().find(|warning| {
            warning.code.as_deref() == Some(lint) && warning.start().is_some_and(is_inside)
        })
    };
    in_words(TELLING_LINTS.iter().find_map(of_lint)?, source)
}

fn in_words(warning: &Diagnostic, source: &Source) -> Option<String> {
    let mut spans = warning.spans.iter();
    if let Some(pattern) = spans.find(|span| span.label.as_deref() == Some(CATCHES_ALL)) {
        let code = excerpt(source.text.get(pattern.range.clone())?, 30);
        let meaning = match &*code {
            "_" => "Put that arm last.",
            _ => "A name there makes a new variable, and compares nothing. Write the value itself.",
        };
        return Some(format!(
            "Rust warns at line {}: `{code}` {CATCHES_ALL}, so no arm below it can run. {meaning}",
            source.line_at(pattern.range.start)
        ));
    }
    let meaning = match warning.code.as_deref()? {
        "unreachable_patterns" => " The arms above it take all its values.",
        "unused_must_use" if warning.message.contains("comparison") => {
            " `==` only compares. To store a value, write `=`."
        }
        "unused_must_use" | "path_statements" => {
            " A value is worked out there, and then thrown away."
        }
        "unreachable_code" => " The method always ends before that line.",
        _ => "",
    };
    Some(format!(
        "Rust warns at line {}: {}.{meaning}",
        source.line_at(warning.start()?),
        excerpt(&warning.message, 100)
    ))
}
