//! Whether `cargo test` would build. Marking never compiles a student's own tests.

use engine::{Compiler, Host, Source};
use std::io;

const SUITE: &str = "suite_in_outline";
/// As much of the suite as the manual tells a student to use, as far as the compiler needs it.
const SUITE_IN_OUTLINE: &str = "
mod suite_in_outline {
    macro_rules! shared_tests { () => { mod shared_tests {} }; }
    pub(crate) use shared_tests;
    pub fn board(_: &str) -> [[char; 3]; 3] { [[' '; 3]; 3] }
}";

pub struct TestBuildError {
    pub line: usize,
    pub message: String,
}

/// The first error that the file has with its tests switched on.
pub fn test_build_error(
    source: &Source,
    compiler: &Compiler,
    host: &dyn Host,
) -> io::Result<Option<TestBuildError>> {
    let outline = &source.outline;
    if !outline.has_own_tests()
        && outline.tokens.iter().filter(|it| it.text == "test").count() <= 1
        && outline.mounts_tests()
    {
        return Ok(None);
    }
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
    // The real suite has more in it, so what the outline lacks is no error.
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
