//! Saves a restored file, after making a backup of the old one. The new text is written beside the
//! file and then renamed over it, so that a full disk cannot leave half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Replaces the file's `old` bytes with `text`, keeping its line endings and byte order mark.
/// Returns the backup's number, such as 2 for `lib.rs.2.bak`, or `None` if `old` is empty.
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
    // If the path is a symbolic link, replace the file that it points to, and keep the link.
    let target = path.canonicalize().unwrap_or(path.into());
    let number = write_beside(&target, "new", text.as_bytes())?;
    let new = beside(&target, number, "new");
    let put_in_place = || {
        if target.exists() && fs::read(&target)? != old {
            return Err(io::Error::other("it has just been saved again"));
        }
        fs::rename(&new, &target)
    };
    engine::retry_rename(put_in_place).inspect_err(|_| drop(fs::remove_file(&new)))?;
    Ok(copy)
}

/// The path with a number and an ending added, such as `lib.rs.2.bak`.
fn beside(path: &Path, number: usize, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{number}.{ending}"));
    name.into()
}

/// Writes `bytes` to a new file such as `lib.rs.2.bak`, with the permissions of `path`. Uses the
/// first number that is free, and returns it. If writing fails, the new file is removed.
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
