//! Warnings about things that cost no points, but may trouble the student later, as when
//! `cargo test` would not build.

use crate::session::Session;
use common::text::{decode, excerpt, read_limited};
use engine::{Diagnostic, MARKING_RUST_FILE, RUST_VERSION, Report, Source};
use std::io;
use std::path::Path;
use tutor::prose::{WIDTH, wrapped};

/// The most compiler warnings that a screen lists. The rest are only counted.
const MOST_LISTED: usize = 6;

/// Whether a file is saved as UTF-8. A zero byte is valid UTF-8, but is taken as a sign of UTF-16.
pub fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}

/// Warns if the file is not UTF-8, or has lost its last two lines, which `cargo test` needs in
/// order to find the assignment's tests.
pub fn about_the_file(bytes: &[u8], source: &Source) -> Vec<String> {
    let mut warnings = Vec::new();
    if !is_utf8(bytes) {
        warnings.push(
            "Warning: `cargo play` cannot read this file. Save it as UTF-8 in your editor.".into(),
        );
    }
    if source.outline.defines_puzzle() && !source.outline.mounts_tests() {
        warnings.push(wrapped(
            "Warning: `cargo test` needs the file to end with `#[cfg(test)]`, and under it `suite::shared_tests!();`.",
        ));
    }
    warnings
}

/// Warns if the student's Rust is newer than the Rust that will mark the work. The marking
/// version is recorded in a file under `root`, the assignment's folder.
pub fn about_rust(root: &Path) -> Option<String> {
    let marking = decode(&read_limited(&root.join(MARKING_RUST_FILE), 100).ok()?);
    let release = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    (release(RUST_VERSION)? > release(&marking)?).then(|| {
        wrapped(&format!(
            "Warning: your Rust is {RUST_VERSION}, but your work will be marked with {}. Anything added to Rust since then will not compile there.",
            excerpt(marking.trim(), 20)
        ))
    })
}

/// Warns if Cargo would refuse a file that the kit can mark. That happens when the file's own
/// `#![deny(..)]` turns a warning into an error, or when the student's own tests do not compile.
pub fn about_cargo(
    session: &Session,
    source: &Source,
    report: &Report,
) -> io::Result<Option<String>> {
    let warning = |what: &str, line: Option<usize>, message: &str| {
        wrapped(&format!(
            "Warning: {what} will not build, though your mark is safe. At {}: {}",
            source.place(line),
            excerpt(message, 160)
        ))
    };
    if report.broken_parts.is_empty()
        && !source.outline.denials().is_empty()
        && let Some(lint) = session.compiler.errors_in(source, session)?.first()
    {
        let line = lint.start().map(|start| source.line_at(start));
        let message = format!("your `deny` or `forbid` makes an error of {}", lint.message);
        return Ok(Some(warning("`cargo test` and the game", line, &message)));
    }
    if !report.is_finished() {
        return Ok(None);
    }
    let error = tutor::test_build_error(source, &session.compiler, session)?;
    Ok(error.map(|error| warning("`cargo test`", Some(error.line), &error.message)))
}

/// The compiler's warnings as rows for the screen: a heading, then one row for each of the first
/// few. There are no rows if there are no warnings.
pub fn from_the_compiler(source: &Source, warnings: &[Diagnostic]) -> Vec<String> {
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
