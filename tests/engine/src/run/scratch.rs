//! A temporary folder, removed when it is dropped.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, process};

const BYTE_LIMIT: u64 = 256 << 20;
const ENTRY_LIMIT: usize = 1000;

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let parent = std::path::absolute(Scratch::parent())?;
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        loop {
            let number = MADE.fetch_add(1, Ordering::Relaxed);
            let path = parent.join(format!("eight-puzzle-{}-{number}", process::id()));
            match builder.create(&path) {
                Ok(()) => return Ok(Scratch(path)),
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

    /// The system's temporary folder. Other programs take an empty `TMPDIR` as none, and so do we.
    pub fn parent() -> PathBuf {
        let named = Some(env::temp_dir()).filter(|folder| !folder.as_os_str().is_empty());
        named.unwrap_or("/tmp".into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// What the compiler last made here.
    pub(crate) fn compiled(&self) -> PathBuf {
        self.0.join(format!("build/puzzle{EXE_SUFFIX}"))
    }

    /// The first `limit` bytes of a file that a child wrote here, as text.
    pub(crate) fn start_of(&self, name: &str, limit: u64) -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(self.0.join(name))?
            .take(limit)
            .read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Whether it holds too much, or hides what it holds.
    pub(crate) fn overflows(&self) -> bool {
        let (mut folders, mut bytes, mut count) = (vec![self.0.clone()], 0, 0);
        while let Some(folder) = folders.pop() {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries.flatten(),
                // Windows denies access to a folder that is being removed.
                Err(error) if error.kind() == io::ErrorKind::NotFound || cfg!(windows) => continue,
                Err(_) => return true,
            };
            for entry in entries {
                match entry.metadata() {
                    Ok(found) if found.is_dir() => folders.push(entry.path()),
                    Ok(found) => bytes += found.len(),
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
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

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
