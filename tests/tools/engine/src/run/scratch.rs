//! Temporary folders in which students' files are compiled and run.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, process};

const BYTE_LIMIT: u64 = 256 << 20;
const ENTRY_LIMIT: usize = 1000;

const NAME: &str = "eight-puzzle-";

/// A temporary folder that is removed when this value is dropped.
pub struct Scratch {
    path: PathBuf,
    /// A lock on the folder, which stops another run from clearing it away as abandoned. The lock
    /// works even if that run cannot see this process, as from another container.
    _lock: Option<File>,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let parent = std::path::absolute(Scratch::parent())?;
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        loop {
            let number = MADE.fetch_add(1, Ordering::Relaxed);
            let path = parent.join(format!("{NAME}{}-{number}", process::id()));
            match builder.create(&path) {
                Ok(()) => {
                    return Ok(Scratch {
                        _lock: locked(&path),
                        path,
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => {
                    return Err(io::Error::other(format!(
                        "No temporary folder can be made in {}: {error}.\n\
                         Free some space, or set TMPDIR (TMP on Windows) to another folder.",
                        parent.display()
                    )));
                }
            }
        }
    }

    /// Deletes the temporary folders of earlier runs that were killed before they could tidy up. A
    /// folder that the grader left behind holds students' work.
    pub fn clear_those_of_killed_runs() {
        for entry in fs::read_dir(Scratch::parent())
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            let numbers = name
                .strip_prefix(NAME)
                .and_then(|rest| rest.split_once('-'));
            let owner =
                numbers.and_then(|(owner, count)| count.parse::<u32>().and(owner.parse()).ok());
            if owner.is_some_and(has_ended) && locked(&entry.path()).is_some() {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    /// The system's temporary folder. An empty `TMPDIR` is treated as unset, as other programs
    /// treat it.
    pub fn parent() -> PathBuf {
        let named = Some(env::temp_dir()).filter(|folder| !folder.as_os_str().is_empty());
        named.unwrap_or("/tmp".into())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of the file that the compiler writes in this folder.
    pub(crate) fn compiled(&self) -> PathBuf {
        self.path.join(format!("build/puzzle{EXE_SUFFIX}"))
    }

    /// Reads the first `limit` bytes of the file `name` in this folder, as text.
    pub(crate) fn start_of(&self, name: &str, limit: u64) -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(self.path.join(name))?
            .take(limit)
            .read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Whether the folder holds too many bytes or files. A folder that cannot be read counts as too
    /// full, since a program could hide files that way.
    pub(crate) fn overflows(&self) -> bool {
        let (mut folders, mut bytes, mut count) = (vec![self.path.clone()], 0, 0);
        while let Some(folder) = folders.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries.flatten(),
                // Skip a folder that has just been removed. Windows reports one that is being
                // removed as access denied, so every error is skipped there.
                Err(error) if error.kind() == io::ErrorKind::NotFound || cfg!(windows) => continue,
                Err(_) => return true,
            };
            for entry in entries {
                // Ask the path for the size, because on Windows a directory entry's size is out of
                // date while its file is open.
                match entry.path().symlink_metadata() {
                    Ok(found) if found.is_dir() => folders.push(entry.path()),
                    Ok(found) => bytes += found.len(),
                    Err(error) if error.kind() == io::ErrorKind::NotFound || cfg!(windows) => {}
                    Err(_) => return true,
                }
                count += 1;
                if bytes > BYTE_LIMIT || count > ENTRY_LIMIT {
                    return true;
                }
            }
        }
        false
    }
}

/// Locks a folder until the returned file is dropped. Gives `None` if the folder is already locked,
/// or if the system cannot lock folders, as on Windows.
fn locked(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|it| it.try_lock().is_ok())
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    // SAFETY: `kill` with signal 0 sends nothing, and only asks whether the process exists.
    unsafe { libc::kill(process, 0) != 0 }
}

#[cfg(not(unix))]
fn has_ended(_: i32) -> bool {
    false
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
