//! Example student files to test the kit on. The reference solution and the `.txt` tables in this
//! folder go in. Out come the texts of files that are right, are wrong or do not compile, each with
//! what the kit must say about it. Students never receive this crate.
//!
//! In a table, a line that starts with `## ` is the heading of one file, or "specimen". In most
//! tables the lines under the heading are edits of the solution, in the notation of [`edit`].

pub mod class;
mod compile;
pub mod drafts;
mod logic;
pub mod slips;
pub mod subtle;
mod sweep;
pub mod timing;
pub mod whole;

pub use compile::{AdviceExample, CompileMistake, advice_examples, compile_mistakes};
pub use logic::{LoopSlip, Planted, loop_slips, planted_mistakes, right_solutions};
pub use sweep::{Extent, check_each};

use common::Step;
use std::path::{Path, PathBuf};

/// The kit's top folder, which holds `starter/` and `solution/`.
pub fn workspace() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(3).expect("three folders down").into()
}

/// The text of the reference solution, with Unix line endings.
pub fn solution() -> String {
    include_str!("../../../../solution/src/lib.rs").replace("\r\n", "\n")
}

/// The solution with only its first `written` steps, and a `todo!()` in each of the rest.
pub fn written_up_to(written: usize) -> String {
    let stub = |text: String, step: &Step| {
        with_body(&text, *step, &format!("todo!(\"{}()\")", step.name()))
    };
    Step::ALL[written..].iter().fold(solution(), stub)
}

/// A file like the starter as it is handed out, with no step written. It is made from the solution,
/// so that tests still work after someone has edited the real starter.
pub fn untouched() -> String {
    let text = written_up_to(0);
    let helpers = text.find("fn on_board").expect("the helpers");
    let last_lines = text.find("// This brings in").expect("the last lines");
    text[..helpers].to_string() + &text[last_lines..]
}

/// The byte range of the body of a step's method, without its braces. The text must be laid out as
/// `rustfmt` would do it.
pub fn body_range(text: &str, step: Step) -> std::ops::Range<usize> {
    let header = text
        .find(&format!("fn {}(", step.method()))
        .expect("a method");
    let start = header + text[header..].find("{\n").expect("a body") + 2;
    start..start + text[start..].find("\n    }\n").expect("an end")
}

/// The text with the body of one step's method replaced by `body`.
pub fn with_body(text: &str, step: Step, body: &str) -> String {
    let mut text = text.to_string();
    text.replace_range(body_range(&text, step), &format!("        {body}"));
    text
}

/// The reference solution with `edits` made, which are in the notation of [`edit`].
pub fn edited(edits: &str) -> String {
    edit(solution(), edits)
}

/// Makes `edits` to a file's text. Each line is one edit, and an indented line continues the line
/// before. There are four kinds of edit:
///
/// ```text
/// get_moves: 7                        replaces the body of the step's method
/// swap: moves: u32, => moves: i64,    replaces text, which must occur exactly once
/// top: #![deny(warnings)]             adds a line at the top of the file
/// end: fn helper() {}                 adds a line at the end of the file
/// ```
pub fn edit(text: String, edits: &str) -> String {
    // A zero byte stands for the break before a continued line, so that each edit is one line.
    let edits = edits.replace("\n ", "\0");
    let apply = |text: String, edit: &str| {
        let (kind, new) = edit.split_once(':').expect("an edit has a kind");
        let new = new
            .trim_start_matches([' ', '\0'])
            .replace('\0', "\n        ");
        match (kind, new.split_once(" =>")) {
            ("top", _) => format!("{new}\n{text}"),
            ("end", _) => format!("{text}{new}\n"),
            ("swap", Some((old, new))) => {
                assert_eq!(text.matches(old).count(), 1, "occurrences of {old}");
                text.replace(old, new.trim_start())
            }
            _ => with_body(&text, Step::named(kind).expect("a step's name"), &new),
        }
    };
    edits
        .lines()
        .filter(|line| !line.is_empty())
        .fold(text, apply)
}

/// Splits a `.txt` table into specimens, each as its `## ` heading and the lines under the heading.
/// The explanation before the first heading is skipped.
fn table(text: &str) -> Vec<(String, String)> {
    let text = text.replace("\r\n", "\n");
    let specimens = text.split("\n## ").skip(1).map(|block| {
        let (heading, lines) = block.split_once('\n').expect("a heading and edits");
        (heading.to_string(), lines.to_string())
    });
    specimens.collect()
}

/// The number, counting from 1, of the first line of `text` that contains `code`. Tests find lines
/// this way, so that rewording a comment in the solution does not break them.
pub fn line_of(code: &str, text: &str) -> usize {
    let index = text.lines().position(|line| line.contains(code));
    index.expect(code) + 1
}
