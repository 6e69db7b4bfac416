//! Wraps text to fit a terminal, and joins lists into phrases such as "a, b and c".

use common::Step;
use textwrap::{Options, WordSplitter};

/// The width of a terminal, in columns, that all output must fit.
pub const WIDTH: usize = 80;

/// A no-break space, which replaces a space while text is wrapped so that no line ends there.
const GLUE: &str = "\u{a0}";

/// Wraps text to fit a terminal. A path, or `code` in backquotes, stays on one line so that it can
/// be copied.
pub fn wrapped(text: &str) -> String {
    let pieces = text.split('`').enumerate().map(|(index, piece)| {
        let is_code_that_fits = index % 2 == 1 && piece.len() < WIDTH - 4;
        if is_code_that_fits {
            piece.replace(' ', GLUE)
        } else {
            piece.into()
        }
    });
    let glued = pieces.collect::<Vec<_>>().join("`");
    lines_of(&glued, Options::new(WIDTH - 1).break_words(false)).join("\n")
}

/// Breaks text into lines at its spaces, but never inside `' '`, which is the empty square.
pub(crate) fn lines_of(text: &str, options: Options) -> Vec<String> {
    let glued = text.replace("' '", &format!("'{GLUE}'"));
    let lines = textwrap::wrap(&glued, options.word_splitter(WordSplitter::NoHyphenation));
    lines.iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// Lists the steps' names for a sentence, as in "`empty`, `new` and `reset`".
pub fn names_of_steps<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let names: Vec<String> = steps
        .into_iter()
        .map(|step| format!("`{}`", step.name()))
        .collect();
    joined(&names, "and")
}

/// Joins items with commas, and with `link` before the last: "a, b or c" if `link` is "or".
pub fn joined(items: &[String], link: &str) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {link} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
