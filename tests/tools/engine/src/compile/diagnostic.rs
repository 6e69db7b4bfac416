//! Reads the errors and warnings in `rustc`'s JSON output into plain data.

use common::text::excerpt;
use serde_json::Value;
use std::ops::Range;

/// The file name under which the student's code is given to `rustc`.
pub const FILE: &str = "lib.rs";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Note,
    Help,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub level: Level,
    /// The error's code, such as `E0308`, or the name of a lint. A syntax error usually has no
    /// code.
    pub code: Option<String>,
    pub message: String,
    /// The places in the student's file that the diagnostic points at. A place inside a library's
    /// macro is replaced by the place where the student uses that macro.
    pub spans: Vec<Span>,
    /// Whether the diagnostic also points at code outside the student's file, such as the standard
    /// library.
    pub points_elsewhere: bool,
    /// The child messages that `rustc` prints under the main one, such as its `help:` lines.
    pub children: Vec<Diagnostic>,
}

/// A stretch of the student's file that a diagnostic points at.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// The start and end of the span, as byte offsets in the file.
    pub range: Range<usize>,
    pub is_primary: bool,
    pub label: Option<String>,
    /// The text that `rustc` suggests writing in place of this span, if it has a suggestion.
    pub suggestion: Option<String>,
    /// Whether `rustc` marks its suggestion for this span as unsafe to apply automatically.
    pub is_a_guess: bool,
}

impl Diagnostic {
    /// Makes an error that does not come from `rustc`'s JSON, such as an unpaired bracket that the
    /// engine found.
    pub(crate) fn error(message: &str, span: Option<Span>) -> Diagnostic {
        Diagnostic {
            level: Level::Error,
            code: None,
            message: message.into(),
            spans: span.into_iter().collect(),
            points_elsewhere: false,
            children: Vec::new(),
        }
    }

    /// Parses one line of `rustc`'s output, and skips the closing "aborting due to" summary. A line
    /// that is not JSON comes from a compiler crash, and becomes an error with no span.
    pub(crate) fn read(line: &str) -> Option<Diagnostic> {
        match serde_json::from_str(line) {
            Ok(json) => Diagnostic::from_json(&json)
                .filter(|read| !read.message.starts_with("aborting due to")),
            Err(_) => Some(Diagnostic::error(&excerpt(line, 200), None)),
        }
    }

    fn from_json(json: &Value) -> Option<Diagnostic> {
        let spans = json["spans"].as_array()?;
        let in_the_file: Vec<Span> = spans.iter().filter_map(Span::from_json).collect();
        let children = json["children"].as_array()?.iter();
        Some(Diagnostic {
            level: match json["level"].as_str()? {
                "warning" => Level::Warning,
                "note" | "failure-note" => Level::Note,
                "help" => Level::Help,
                _ => Level::Error,
            },
            code: json["code"]["code"].as_str().map(String::from),
            message: json["message"].as_str()?.into(),
            points_elsewhere: in_the_file.len() < spans.len(),
            spans: in_the_file,
            children: children.filter_map(Diagnostic::from_json).collect(),
        })
    }

    /// The diagnostic's primary span: the place in the student's file that it is mainly about.
    pub fn place(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// The byte offset at which the diagnostic's primary span starts.
    pub fn start(&self) -> Option<usize> {
        Some(self.place()?.range.start)
    }

    pub fn is_a_lint(&self) -> bool {
        self.code
            .as_ref()
            .is_some_and(|code| !code.starts_with('E'))
    }

    /// Whether the error is about an unstable feature, which a later Rust may accept.
    pub(crate) fn is_about_unstable_code(&self) -> bool {
        matches!(self.code.as_deref(), Some("E0658" | "E0554"))
    }

    /// The words with which `rustc` starts this diagnostic, such as `error[E0308]` or `warning`.
    pub fn title(&self) -> String {
        let level = format!("{:?}", self.level).to_lowercase();
        match &self.code {
            Some(code) if !self.is_a_lint() => format!("{level}[{code}]"),
            _ => level,
        }
    }
}

impl Span {
    fn from_json(json: &Value) -> Option<Span> {
        let mut used_at = json;
        while used_at["file_name"] != FILE && used_at["expansion"].is_object() {
            used_at = &used_at["expansion"]["span"];
        }
        let byte = |end: &str| Some(used_at[end].as_u64()? as usize);
        let text = |key: &str| json[key].as_str().map(String::from);
        (used_at["file_name"] == FILE).then_some(Span {
            range: byte("byte_start")?..byte("byte_end")?,
            is_primary: json["is_primary"] == true,
            label: text("label"),
            suggestion: text("suggested_replacement").filter(|_| json["file_name"] == FILE),
            is_a_guess: text("suggestion_applicability")
                .is_some_and(|trust| trust != "MachineApplicable"),
        })
    }
}
