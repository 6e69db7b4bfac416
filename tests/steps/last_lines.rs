//! Checks that the puzzle's `lib.rs` still has its last lines, which bring in the assignment's
//! tests. Without them, `cargo test` would run none of those tests, and call that a pass.
//!
//! This test has a `main` of its own, so that a filter such as `step2` does not leave it out.

use rustc_lexer::TokenKind::{BlockComment, LineComment, Literal, Whitespace};
use std::process::ExitCode;

fn main() -> ExitCode {
    let text = std::fs::read_to_string("src/lib.rs").expect("Cargo has just compiled it");
    let code = code_of(&text);
    if code.contains("cfg(test)") && code.contains("shared_tests!") {
        return ExitCode::SUCCESS;
    }
    let package = env!("CARGO_PKG_NAME");
    eprintln!("No shared test was run, since {package}/src/lib.rs has lost its last lines.");
    eprintln!("It must end with these two, outside any comment:");
    eprintln!("    #[cfg(test)]");
    eprintln!("    suite::shared_tests!();");
    ExitCode::FAILURE
}

/// The Rust source `text` without its spacing, comments and literals.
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
