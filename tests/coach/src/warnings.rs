//! What may trip a student up later, though it changes no verdict here.

use common::text::{decode, excerpt, read_limited};
use engine::{Diagnostic, MARKING_RUST_FILE, RUST_VERSION, Source};
use std::path::Path;
use tutor::TestBuildError;
use tutor::prose::{WIDTH, wrapped};

const MOST_LISTED: usize = 6;

pub fn about_the_file(bytes: &[u8], source: &Source, coach: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    if str::from_utf8(bytes).is_err() || bytes.contains(&0) {
        warnings.push(
            "Warning: `cargo play` cannot read this file. Save it as UTF-8 in your editor.".into(),
        );
    }
    if source.outline.defines_puzzle() && !source.outline.mounts_tests() {
        warnings.push(wrapped(&format!(
            "Warning: the file's last lines, which `cargo test` needs, are lost or out of place. `{coach} restore` puts them back."
        )));
    }
    warnings
}

/// If this Rust is later than the one that the handout says will mark it.
pub fn about_rust(top: &Path) -> Option<String> {
    let marking = decode(&read_limited(&top.join(MARKING_RUST_FILE), 100).ok()?);
    let release = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    (release(RUST_VERSION)? > release(&marking)?).then(|| {
        wrapped(&format!(
            "Warning: your Rust is {RUST_VERSION}, but your work will be marked with {}. Anything added to Rust since then will not compile there.",
            excerpt(marking.trim(), 20)
        ))
    })
}

pub fn about_the_tests(source: &Source, error: &TestBuildError) -> String {
    wrapped(&format!(
        "Warning: `cargo test` will not build, though your mark is safe. At {}: {}",
        source.place(Some(error.line)),
        excerpt(&error.message, 120)
    ))
}

/// The compiler's own, a line each.
pub fn listed(source: &Source, warnings: &[Diagnostic]) -> Vec<String> {
    let line =
        |warning: &Diagnostic| Some((source.line_at(warning.start()?), warning.message.clone()));
    let mut warnings: Vec<(usize, String)> = warnings.iter().filter_map(line).collect();
    warnings.sort();
    warnings.dedup();
    let shown = warnings.iter().take(MOST_LISTED);
    let mut rows: Vec<String> = shown
        .map(|(line, message)| excerpt(&format!("  line {line}: {message}"), WIDTH - 1))
        .collect();
    if warnings.len() > MOST_LISTED {
        rows.push(format!("  and {} more", warnings.len() - MOST_LISTED));
    }
    if !rows.is_empty() {
        rows.insert(
            0,
            "Rust has warnings, which cost no points. `cargo check -p starter` explains:".into(),
        );
    }
    rows
}
