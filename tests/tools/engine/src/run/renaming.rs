//! Tries a rename again on Windows, where a virus scanner may hold a new file open for a moment.

use retry::delay::Fibonacci;
use std::io;

/// How many times a failed rename is tried again. The 13 waits come to about six seconds.
const RENAMES_TRIED_AGAIN: usize = if cfg!(windows) { 13 } else { 0 };

/// Calls `rename` until it works. If the last try fails too, its error is returned.
pub fn retry_rename(rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let waits = Fibonacci::from_millis(10).take(RENAMES_TRIED_AGAIN);
    retry::retry(waits, rename).map_err(|last_try| last_try.error)
}
