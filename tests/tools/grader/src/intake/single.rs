//! Finds one student's file in a path that holds only that student's work, and not a whole class.

use super::search::{NoFile, search};
use super::store::Store;
use super::versions::Submission;
use common::text::{decode, read_limited};
use engine::{Course, SOURCE_LIMIT};
use std::io;
use std::path::Path;

/// Finds the file to grade at `path`. A folder or a zip is searched for the puzzle. Any other file
/// is taken whatever it holds, and its `Submission::path` is empty.
pub fn find(path: &Path, course: &Course) -> io::Result<Result<Submission, NoFile>> {
    if is_a_file(path) {
        return Ok(Ok(Submission {
            path: String::new(),
            text: decode(&read_limited(path, SOURCE_LIMIT)?),
            is_untouched: false,
        }));
    }
    let (mut store, entries) = Store::open(path)?;
    Ok(search(&mut store, &entries, 0, course).found)
}

/// Whether `path` is a file to grade as it is, and not a folder or a zip to search.
pub fn is_a_file(path: &Path) -> bool {
    path.is_file()
        && !path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// The path to show for a file that [`find`] found under the path `named`. For example,
/// `src/lib.rs` inside `work.zip` is shown as `work.zip/src/lib.rs`.
pub fn path_of(file: &Submission, named: &str) -> String {
    match file.path.as_str() {
        "" => named.into(),
        inside => format!("{}/{inside}", named.trim_end_matches('/')),
    }
}
