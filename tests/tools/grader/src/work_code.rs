//! A short code for a piece of work, by which a line of the adjustments says what it is about.

use anyhow::Context;
use common::text::excerpt;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A checksum. It is written with a letter in front, so that no spreadsheet takes it for a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkCode(pub u32);

impl WorkCode {
    /// That of someone who handed in nothing.
    pub const NONE: WorkCode = WorkCode(0);
}

impl fmt::Display for WorkCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            WorkCode::NONE => write!(f, "none"),
            WorkCode(checksum) => write!(f, "w{checksum:08x}"),
        }
    }
}

impl FromStr for WorkCode {
    type Err = anyhow::Error;

    fn from_str(cell: &str) -> anyhow::Result<WorkCode> {
        let code = cell.to_lowercase().replace("none", "w00000000");
        let digits = code.strip_prefix('w').filter(|digits| digits.len() == 8);
        let checksum = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let shown = excerpt(cell, 40);
        checksum.map(WorkCode).with_context(|| format!("`work` is `{shown}`. Copy the code from the terminal or students.html, or leave it empty"))
    }
}
