//! Wrong and right solutions, kept as edits of the reference solution.
//!
//! In the tables, a `## title` line starts a specimen, and each line under it is one edit:
//! `STEP: BODY` replaces a method's body, `swap: OLD => NEW` replaces text that occurs once, and
//! `top:` and `end:` add text. An indented line continues the one before.

pub mod class;
mod compile;
pub mod drafts;
pub mod slips;
pub mod subtle;
mod sweep;
pub mod timing;
pub mod whole;

pub use compile::{AdviceExample, CompileMistake, advice_examples, compile_mistakes};
pub use sweep::{Extent, check_each};

use common::Step;
use std::path::{Path, PathBuf};

pub struct Planted {
    pub step: Step,
    pub title: String,
    /// What the coach must call it, or `None` if it must name nothing.
    pub cause: Option<String>,
    pub text: String,
}

pub fn workspace() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().nth(3).expect("three folders down").into()
}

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

/// A file like the one handed out, whatever state the real starter is in.
pub fn untouched() -> String {
    let text = written_up_to(0);
    let (helpers, mount) = (text.find("fn on_board"), text.find("// This brings in"));
    text[..helpers.expect("helpers")].to_string() + &text[mount.expect("a mount")..]
}

/// Where the body of a step's method lies, in a file that `rustfmt` has laid out.
pub fn body_range(text: &str, step: Step) -> std::ops::Range<usize> {
    let header = text
        .find(&format!("fn {}(", step.method()))
        .expect("a method");
    let start = header + text[header..].find("{\n").expect("a body") + 2;
    start..start + text[start..].find("\n    }\n").expect("an end")
}

pub fn with_body(text: &str, step: Step, body: &str) -> String {
    let mut text = text.to_string();
    text.replace_range(body_range(&text, step), &format!("        {body}"));
    text
}

/// The solution after `edits`, written as in the tables.
pub fn edited(edits: &str) -> String {
    edit(solution(), edits)
}

pub fn edit(text: String, edits: &str) -> String {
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

/// Each specimen's heading, and the lines under it.
fn table(text: &str) -> Vec<(String, String)> {
    let text = text.replace("\r\n", "\n");
    let specimens = text.split("\n## ").skip(1).map(|block| {
        let (heading, lines) = block.split_once('\n').expect("a heading and edits");
        (heading.to_string(), lines.to_string())
    });
    specimens.collect()
}

pub fn planted_mistakes() -> Vec<Planted> {
    let planted = |(heading, lines): (String, String)| {
        let [step, title, cause] = heading.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be STEP | TITLE | DIAGNOSIS");
        };
        Planted {
            step: Step::named(step).expect("a step's name"),
            title: format!("{step}: {title}"),
            cause: (cause != "-").then(|| cause.into()),
            text: edited(&lines),
        }
    };
    table(include_str!("mistakes.txt"))
        .into_iter()
        .map(planted)
        .collect()
}

/// A slip in a loop.
pub struct LoopSlip {
    pub title: String,
    /// The cells of the trace table's row for the turn on which things first go wrong.
    pub row: String,
    pub text: String,
}

pub fn loop_slips() -> Vec<LoopSlip> {
    let slip = |(heading, edits): (String, String)| {
        let (title, row) = heading.split_once(" | ").expect("TITLE | ROW");
        LoopSlip {
            title: title.into(),
            row: row.into(),
            text: edited(&edits),
        }
    };
    let specimens = table(include_str!("loops.txt"));
    specimens.into_iter().map(slip).collect()
}

/// Each one's title and text.
pub fn right_solutions() -> Vec<(String, String)> {
    let specimens = table(include_str!("right.txt")).into_iter();
    specimens
        .map(|(title, edits)| (title, edited(&edits)))
        .collect()
}

/// The number of the first line that holds this code, so that no test need know the solution's.
pub fn line_of(code: &str, text: &str) -> usize {
    let index = text.lines().position(|line| line.contains(code));
    index.expect(code) + 1
}
