//! Replaces a student's file in one step, so that a full disk cannot cut it short.

use retry::delay::Fibonacci;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";
/// A virus scanner on Windows may hold a new file for a moment. These waits come to six seconds.
const RENAMES_TRIED_AGAIN: usize = if cfg!(windows) { 13 } else { 0 };

/// Gives the number of the copy that holds the `old` bytes, if there were any.
pub fn replace(path: &Path, old: &[u8], text: &str) -> io::Result<Option<usize>> {
    let mut text = text.to_string();
    if old.windows(2).any(|pair| pair == b"\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if old.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        text.insert_str(0, BYTE_ORDER_MARK);
    }
    fs::create_dir_all(path.with_file_name(""))?;
    let copy = (!old.is_empty())
        .then(|| write_beside(path, "bak", old))
        .transpose()?;
    // A link stays a link.
    let target = path.canonicalize().unwrap_or(path.into());
    let number = write_beside(&target, "new", text.as_bytes())?;
    let new = beside(&target, number, "new");
    let put_in_place = || {
        if target.exists() && fs::read(&target)? != old {
            return Err(io::Error::other("it has just been saved again"));
        }
        fs::rename(&new, &target)
    };
    let waits = Fibonacci::from_millis(10).take(RENAMES_TRIED_AGAIN);
    let placed = retry::retry(waits, put_in_place).map_err(|failure| failure.error);
    placed.inspect_err(|_| drop(fs::remove_file(&new)))?;
    Ok(copy)
}

fn beside(path: &Path, number: usize, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{number}.{ending}"));
    name.into()
}

/// Writes a file beside `path` and with its permissions, under the first number that is free.
/// Gives that number. Half a file is not left behind.
fn write_beside(path: &Path, ending: &str, bytes: &[u8]) -> io::Result<usize> {
    let is_free = |&number: &usize| beside(path, number, ending).symlink_metadata().is_err();
    let number = (1..).find(is_free).expect("some name is free");
    let name = beside(path, number, ending);
    let mut file = File::create_new(&name)?;
    let written = path
        .metadata()
        .map_or(Ok(()), |original| {
            file.set_permissions(original.permissions())
        })
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(name)))?;
    Ok(number)
}
