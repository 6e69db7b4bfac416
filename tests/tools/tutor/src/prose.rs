//! Lays text out for a terminal, and lists things in a sentence.

use common::Step;
use textwrap::{Options, WordSplitter};

pub const WIDTH: usize = 80;

/// Stands for a space at which a line must not be broken.
const GLUE: &str = "\u{a0}";

/// A path, or a piece of `code`, is kept on one line so that it can be copied.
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

/// Breaks text at its spaces, but never inside `' '`, which is the empty square.
pub(crate) fn lines_of(text: &str, options: Options) -> Vec<String> {
    let glued = text.replace("' '", &format!("'{GLUE}'"));
    let lines = textwrap::wrap(&glued, options.word_splitter(WordSplitter::NoHyphenation));
    lines.iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// `` `empty`, `new` and `reset` ``
pub fn names_of_steps<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let names: Vec<String> = steps
        .into_iter()
        .map(|step| format!("`{}`", step.name()))
        .collect();
    joined(&names, "and")
}

/// `a, b or c`, where `link` is `or`.
pub fn joined(items: &[String], link: &str) -> String {
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {link} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
