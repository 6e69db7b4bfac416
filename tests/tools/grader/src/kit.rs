//! Where the kit is.

use std::env;
use std::path::{Path, PathBuf};

/// From the top of the kit.
pub const SOLUTION: &str = "solution/src/lib.rs";

/// The top of the kit that Cargo is running, or else of the one that this program was built in.
pub fn top() -> PathBuf {
    let running = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let grader = running.filter(|folder| folder.ends_with("tests/tools/grader"));
    let grader = grader.unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    grader.ancestors().nth(3).unwrap_or(Path::new("")).into()
}
