//! Without its last lines the starter has no tests, and `cargo test` would call that a pass.
//!
//! A test could not say so, since a filter such as `step2` would leave it out. This is a
//! dev-dependency of the starter, so it runs for every `cargo test`, and never for `cargo play`.

use rustc_lexer::TokenKind::{BlockComment, LineComment, Literal, Whitespace};
use std::fs;

const STARTER: &str = "../../../../starter/src/lib.rs";

fn main() {
    // As in `afresh`, since the starter may have been replaced by an older file.
    println!("cargo::rerun-if-changed=a file that is never there");
    // The compiler has its own words for a file that cannot be read.
    let Ok(text) = fs::read_to_string(STARTER) else {
        return;
    };
    let code = code_of(&text);
    if !code.contains("cfg(test)") || !code.contains("shared_tests!") {
        for line in [
            "No test can run, since starter/src/lib.rs has lost its last lines.",
            "It must end with these two, outside any comment:",
            "    #[cfg(test)]",
            "    suite::shared_tests!();",
        ] {
            println!("cargo::error={line}");
        }
    }
}

/// The text without its spacing, comments and literals.
fn code_of(mut text: &str) -> String {
    let mut code = String::new();
    while !text.is_empty() {
        let token = rustc_lexer::first_token(text);
        let (written, rest) = text.split_at(token.len);
        match token.kind {
            Whitespace | LineComment | BlockComment { .. } | Literal { .. } => {}
            _ => code += written,
        }
        text = rest;
    }
    code
}
