//! Prints messages for the instructor. Errors in printing are ignored, so that a closed pipe, as in
//! `cargo grade | head`, cannot stop a class from being graded.

use common::text::printable;
use std::fmt;
use std::io::{self, Write};

pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(text));
}

pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Collects lines of text under headings, for printing. The headings are printed in the order in
/// which they were first used.
#[derive(Default)]
pub struct Lists(Vec<(String, Vec<String>)>);

impl Lists {
    pub fn add(&mut self, heading: &str, line: String) {
        match self.0.iter_mut().find(|(known, _)| known == heading) {
            Some((_, lines)) => lines.push(line),
            None => self.0.push((heading.into(), vec![line])),
        }
    }
}

impl fmt::Display for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, lines) in &self.0 {
            write!(f, "\n{heading}\n  {}\n", lines.join("\n  "))?;
        }
        Ok(())
    }
}
