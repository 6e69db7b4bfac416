//! Checks whether `cargo test` would compile the student's file.
//!
//! Marking never compiles a student's own tests, so an error in one would otherwise go unnoticed.

use engine::{Compiler, Host, Source};
use std::io;

/// The name of the module that [`SUITE_IN_OUTLINE`] defines.
const SUITE: &str = "suite_in_outline";
/// A minimal substitute for the `suite` crate, which brings the kit's tests into a student's file.
/// It has only the items that the manual tells a student to use, which is enough to compile their
/// tests.
const SUITE_IN_OUTLINE: &str = "
mod suite_in_outline {
    macro_rules! shared_tests { () => { mod shared_tests {} }; }
    pub(crate) use shared_tests;
    pub fn board(_: &str) -> [[char; 3]; 3] { [[' '; 3]; 3] }
}";

/// A compile error that would stop `cargo test`.
pub struct TestBuildError {
    pub line: usize,
    pub message: String,
}

/// Compiles the file with its tests switched on, and returns the first error, if there is one.
pub fn test_build_error(
    source: &Source,
    compiler: &Compiler,
    host: &dyn Host,
) -> io::Result<Option<TestBuildError>> {
    let outline = &source.outline;
    // The file as handed out has the word `test` once, in the last lines that bring in the kit's
    // tests. A file that has added nothing to that needs no compile.
    let test_words = outline.tokens.iter().filter(|token| token.text == "test");
    if !outline.has_own_tests() && test_words.count() <= 1 && outline.mounts_tests() {
        return Ok(None);
    }
    // A plain compile sees the tests once `cfg(test)` is `cfg(all())`, which is always true, and
    // `#[test]` is the harmless `#[inline]`.
    let mut text = source.text.clone();
    for around in outline.tokens.windows(3).rev() {
        let replacement = match [&*around[0].text, &*around[1].text, &*around[2].text] {
            ["(", "test", ")"] => "all()".into(),
            ["[", "test", "]"] => "inline".into(),
            [_, "suite", ":"] => format!("crate::{SUITE}"),
            _ => continue,
        };
        text.replace_range(around[1].range(), &replacement);
    }
    let copy = Source::new(&source.name, &(text + SUITE_IN_OUTLINE));
    let errors = compiler.errors_in(&copy, host)?;
    // The real `suite` crate has more items than its substitute, so an error that names the
    // substitute is not the student's.
    let first = errors
        .into_iter()
        .next()
        .filter(|error| !error.message.contains(SUITE) && !error.is_a_lint());
    Ok(first.and_then(|error| {
        Some(TestBuildError {
            line: copy.line_at(error.start()?),
            message: error.message,
        })
    }))
}
