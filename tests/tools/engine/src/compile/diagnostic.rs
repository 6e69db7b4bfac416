//! What `rustc` said, as data.

use common::text::excerpt;
use serde_json::Value;
use std::ops::Range;

/// The name that every compile gives to the student's file.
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
    /// `E0308`, or the name of a lint. A syntax error usually has none.
    pub code: Option<String>,
    pub message: String,
    /// Only those in the student's file. One inside a library's macro stands where that is used.
    pub spans: Vec<Span>,
    /// Whether it also points at something else, such as the standard library.
    pub points_elsewhere: bool,
    /// Its notes and its help.
    pub children: Vec<Diagnostic>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// In bytes.
    pub range: Range<usize>,
    pub is_primary: bool,
    pub label: Option<String>,
    /// What `rustc` would put in its place.
    pub suggestion: Option<String>,
    /// Whether `rustc` doubts that suggestion itself.
    pub is_a_guess: bool,
}

impl Diagnostic {
    /// An error that the engine has found by itself.
    pub(crate) fn error(message: &str, span: Option<Span>) -> Diagnostic {
        Diagnostic {
            level: Level::Error,
            code: None,
            message: message.into(),
            spans: Vec::from_iter(span),
            points_elsewhere: false,
            children: Vec::new(),
        }
    }

    /// Reads one line of `rustc`'s output. A line that is not JSON comes from a crash.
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

    /// The span that it is mainly about.
    pub fn place(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// The byte at which that span starts.
    pub fn start(&self) -> Option<usize> {
        Some(self.place()?.range.start)
    }

    pub fn is_a_lint(&self) -> bool {
        self.code
            .as_ref()
            .is_some_and(|code| !code.starts_with('E'))
    }

    /// Whether it is about something that this compiler knows of, but does not allow yet.
    pub(crate) fn is_about_unstable_code(&self) -> bool {
        matches!(self.code.as_deref(), Some("E0658" | "E0554"))
    }

    /// `error[E0308]`, or `warning`.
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
