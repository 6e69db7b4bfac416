//! Finds the kit's own folder on disk.

use std::env;
use std::path::{Path, PathBuf};

/// The path of the kit's solution, from the top folder of the kit.
pub const SOLUTION: &str = "solution/src/lib.rs";

/// The kit's top folder. Under `cargo run`, that is the kit in which Cargo was run. Otherwise it is
/// the kit in which this program was built.
pub fn top() -> PathBuf {
    let running = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let grader = running.filter(|folder| folder.ends_with("tests/tools/grader"));
    let grader = grader.unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    grader.ancestors().nth(3).unwrap_or(Path::new("")).into()
}
