//! Replaces a student's file in one step, so that a full disk cannot cut it short.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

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
    let new = beside(
        &target,
        write_beside(&target, "new", text.as_bytes())?,
        "new",
    );
    let put_in_place = || {
        if let Ok(file) = target.metadata() {
            if fs::read(&target)? != old {
                return Err(io::Error::other("it has just been saved again"));
            }
            fs::set_permissions(&new, file.permissions())?;
        }
        fs::rename(&new, &target)
    };
    put_in_place().inspect_err(|_| drop(fs::remove_file(&new)))?;
    Ok(copy)
}

fn beside(path: &Path, number: usize, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{number}.{ending}"));
    name.into()
}

/// Under the first number that is free, which it gives. Half a file is not left behind.
fn write_beside(path: &Path, ending: &str, bytes: &[u8]) -> io::Result<usize> {
    let is_free = |&number: &usize| beside(path, number, ending).symlink_metadata().is_err();
    let number = (1..).find(is_free).expect("some name is free");
    let name = beside(path, number, ending);
    let mut file = File::create_new(&name)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(name)))?;
    Ok(number)
}
