//! The work code: a short checksum of what a student handed in. The instructor copies it into a
//! line of the adjustments to say which version of the work that line is about.

use anyhow::Context;
use common::text::excerpt;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A checksum of a student's work, written like `w1a2b3c4d`. The `w` stops a spreadsheet from
/// taking the code for a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkCode(pub u32);

impl WorkCode {
    /// The value for a student who handed in nothing. It is written as `none`.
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
