//! A temporary folder, removed when it is dropped.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, process};

const BYTE_LIMIT: u64 = 256 << 20;
const ENTRY_LIMIT: usize = 1000;

const NAME: &str = "eight-puzzle-";

pub struct Scratch {
    path: PathBuf,
    /// Shows that it is in use, even to a run that cannot see this process.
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

    /// Those of a grader hold students' work.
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

    /// The system's temporary folder. Other programs take an empty `TMPDIR` as none, and so do we.
    pub fn parent() -> PathBuf {
        let named = Some(env::temp_dir()).filter(|folder| !folder.as_os_str().is_empty());
        named.unwrap_or("/tmp".into())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the compiler last made here.
    pub(crate) fn compiled(&self) -> PathBuf {
        self.path.join(format!("build/puzzle{EXE_SUFFIX}"))
    }

    /// The first `limit` bytes of a file that a child wrote here, as text.
    pub(crate) fn start_of(&self, name: &str, limit: u64) -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(self.path.join(name))?
            .take(limit)
            .read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Whether it holds too much, or hides what it holds.
    pub(crate) fn overflows(&self) -> bool {
        let (mut folders, mut bytes, mut count) = (vec![self.path.clone()], 0, 0);
        while let Some(folder) = folders.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries.flatten(),
                // Windows denies access to a folder that is being removed.
                Err(error) if error.kind() == io::ErrorKind::NotFound || cfg!(windows) => continue,
                Err(_) => return true,
            };
            for entry in entries {
                // On Windows, an entry's own size lags while its file is open.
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

/// `None` if another has the lock, or a folder cannot be locked, as on Windows.
fn locked(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|it| it.try_lock().is_ok())
}

#[cfg(unix)]
fn has_ended(process: i32) -> bool {
    // SAFETY: signal 0 is not sent. It only asks whether the process is there.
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
