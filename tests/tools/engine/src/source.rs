//! A student's file as text, which need not compile.

pub mod calls;
pub mod cut;
pub mod doubles;
mod edit;
pub mod interface;
pub mod item;
pub mod outline;
pub mod splice;
pub mod tokens;
mod uses;

use common::text::excerpt;
use outline::Outline;

pub const SOURCE_LIMIT: u64 = 1 << 20;

#[derive(Debug)]
pub struct Source {
    /// Its path, as the student knows it.
    pub name: String,
    pub text: String,
    /// The text as it is compiled for marking, where a lint that it denies is only a warning.
    /// Every byte keeps its place.
    pub(crate) lenient_text: String,
    pub outline: Outline,
    line_breaks: Vec<usize>,
}

impl Source {
    /// Where a student has the file.
    pub const AT_HOME: &str = "starter/src/lib.rs";

    pub fn new(name: &str, text: &str) -> Source {
        let text = text.trim_start_matches('\u{FEFF}');
        let (outline, mut lenient_text) = (Outline::new(text), text.to_string());
        for denial in outline.denials() {
            lenient_text
                .replace_range(denial.range(), &format!("{:1$}", "warn", denial.text.len()));
        }
        Source {
            name: excerpt(name, 300),
            text: text.into(),
            lenient_text,
            outline,
            line_breaks: text.match_indices('\n').map(|(at, _)| at).collect(),
        }
    }

    /// The number of the line that holds this byte.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_breaks.partition_point(|&at| at < offset) + 1
    }

    /// `starter/src/lib.rs:40`, which editors and terminals turn into a link.
    pub fn place(&self, line: Option<usize>) -> String {
        match line {
            Some(line) => format!("{}:{line}", self.name),
            None => self.name.clone(),
        }
    }
}
