//! A student's file as text, tokens and items. Nothing in this module needs the file to compile.

pub mod calls;
pub mod cut;
mod duplicates;
mod edit;
pub mod interface;
pub mod item;
pub mod outline;
pub mod splice;
pub mod tokens;
mod uses;

use common::text::excerpt;
use outline::Outline;

/// The size in bytes of the largest student's file that the kit reads: 1 MiB.
pub const SOURCE_LIMIT: u64 = 1 << 20;

/// A student's file: its text, and where its methods and other items are.
#[derive(Debug)]
pub struct Source {
    /// The file's path as it is shown in messages, such as `starter/src/lib.rs`.
    pub name: String,
    pub text: String,
    /// The text that is compiled for marking, with `deny` and `forbid` in attributes changed to
    /// `warn`, so that a lint costs no marks. Spaces pad the change, so byte offsets match `text`.
    pub(crate) lenient_text: String,
    pub outline: Outline,
    line_breaks: Vec<usize>,
}

impl Source {
    /// The path of the student's file within their own copy of the project.
    pub const STARTER_PATH: &str = "starter/src/lib.rs";

    pub fn new(name: &str, text: &str) -> Source {
        let text = text.trim_start_matches('\u{FEFF}');
        let (outline, mut lenient_text) = (Outline::new(text), text.to_string());
        for denial in outline.denials() {
            let padded_warn = format!("{:1$}", "warn", denial.text.len());
            lenient_text.replace_range(denial.range(), &padded_warn);
        }
        Source {
            name: excerpt(name, 300),
            text: text.into(),
            lenient_text,
            outline,
            line_breaks: text.match_indices('\n').map(|(at, _)| at).collect(),
        }
    }

    /// The number of the line, counted from 1, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_breaks.partition_point(|&at| at < offset) + 1
    }

    /// The file's name with a line number, such as `starter/src/lib.rs:40`, which editors and
    /// terminals turn into a link.
    pub fn place(&self, line: Option<usize>) -> String {
        match line {
            Some(line) => format!("{}:{line}", self.name),
            None => self.name.clone(),
        }
    }
}
