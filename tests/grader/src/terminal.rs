//! What the instructor is told. A closed pipe must not cost a class its marks, so nothing here fails.

use common::text::printable;
use std::io::{self, Write};

pub fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(text));
}

pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}
