//! One student's work, named by itself and not in a download.

use super::search::{NoFile, search};
use super::store::Store;
use super::versions::Submission;
use common::text::{decode, read_limited};
use engine::{Course, SOURCE_LIMIT};
use std::io;
use std::path::Path;

/// In a folder or a zip, the file is looked for. Any other file is graded whatever it holds, and
/// has an empty path.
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

pub fn is_a_file(path: &Path) -> bool {
    path.is_file()
        && !path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
}

/// The whole path of a file that was found, given the path that was `named`.
pub fn path_of(file: &Submission, named: &str) -> String {
    match file.path.as_str() {
        "" => named.into(),
        inside => format!("{}/{inside}", named.trim_end_matches('/')),
    }
}
