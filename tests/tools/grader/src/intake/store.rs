//! Reads a folder or a zip as one list of entries. A file is unpacked only when it is read.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;
use zip::ZipArchive;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// The entry is never read, because it is a symlink, a device, or a name that points outside
    /// the zip.
    NotFollowed,
    /// The entry could not be listed. The text is the system's error.
    Unreadable(String),
}

/// One file or folder in a [`Store`].
#[derive(Debug, Clone)]
pub struct Entry {
    /// The entry's path from the top of the folder or zip, with `/` between its parts.
    pub path: String,
    pub kind: EntryKind,
    storage: Storage,
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        self.kind == EntryKind::Folder
    }
}

/// Where an entry's bytes are: at a path on disk, or at an index in the store's zip.
#[derive(Debug, Clone)]
enum Storage {
    Disk(PathBuf),
    Zip(usize),
}

/// An open folder or zip, from which the bytes of its entries can be read.
pub struct Store {
    zip: Option<ZipArchive<BufReader<File>>>,
}

impl Store {
    /// Opens a folder, a zip or a single Rust file, and lists its entries in the order of their
    /// paths.
    pub fn open(path: &Path) -> io::Result<(Store, Vec<Entry>)> {
        let found = path.metadata()?;
        if found.is_dir() {
            path.read_dir()?;
            return Ok((Store { zip: None }, walk(path)));
        }
        if !found.is_file() {
            return Err(io::Error::other("it is neither a folder nor a file"));
        }
        let name = tidy(&path.file_name().unwrap_or_default().to_string_lossy());
        match Store::from_zip(File::open(path)?) {
            Err(_) if name.to_lowercase().contains(".rs") => {
                let (kind, storage) = (EntryKind::File, Storage::Disk(path.into()));
                let only = Entry {
                    path: name,
                    kind,
                    storage,
                };
                Ok((Store { zip: None }, vec![only]))
            }
            opened => opened,
        }
    }

    pub fn from_zip(file: File) -> io::Result<(Store, Vec<Entry>)> {
        let zip = ZipArchive::new(BufReader::new(file))?;
        if zip.has_duplicate_names() {
            let cause = "it has two entries of one name, so it must be unpacked by hand";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            // Try UTF-8 first, since macOS writes UTF-8 names without setting the zip's flag for
            // that.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => entry.name()?.replace('\\', "/"),
            };
            let escapes = starts_outside(&name) || name.split('/').any(|part| part == "..");
            let kind = if escapes || entry.is_symlink() {
                EntryKind::NotFollowed
            } else if name.ends_with('/') {
                EntryKind::Folder
            } else {
                EntryKind::File
            };
            let path = if escapes { name } else { tidy(&name) };
            let storage = Storage::Zip(index);
            if !path.is_empty() && !is_litter(&path) {
                entries.push(Entry {
                    path,
                    kind,
                    storage,
                });
            }
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((Store { zip: Some(zip) }, entries))
    }

    pub fn is_zip(&self) -> bool {
        self.zip.is_some()
    }

    /// Reads the first `limit` bytes of a file, or all of a shorter file.
    pub fn start_of(&mut self, entry: &Entry, limit: u64) -> io::Result<Vec<u8>> {
        if entry.kind != EntryKind::File {
            return Err(io::Error::other("it is not a file"));
        }
        let mut bytes = Vec::new();
        self.read(entry)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn read(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>> {
        match (&entry.storage, &mut self.zip) {
            (Storage::Disk(path), _) => Ok(Box::new(File::open(path)?)),
            (Storage::Zip(index), Some(zip)) => match zip.by_index(*index) {
                Ok(file) => Ok(Box::new(file)),
                Err(
                    error @ (zip::result::ZipError::UnsupportedArchive(_)
                    | zip::result::ZipError::CompressionMethodNotSupported(_)),
                ) => Err(io::Error::new(io::ErrorKind::Unsupported, error)),
                Err(error) => Err(error.into()),
            },
            (Storage::Zip(_), None) => unreachable!("an entry is read from its own store"),
        }
    }
}

fn walk(top: &Path) -> Vec<Entry> {
    let inside = |path: &Path| {
        let path = path.strip_prefix(top).unwrap_or(path);
        tidy(&path.to_string_lossy().replace('\\', "/"))
    };
    let walker = WalkDir::new(top).min_depth(1).into_iter();
    let found = walker.filter_entry(|entry| !is_litter(&inside(entry.path())));
    let entry = |found: Result<walkdir::DirEntry, walkdir::Error>| {
        let (path, kind) = match found {
            Ok(found) if found.file_type().is_dir() => (found.into_path(), EntryKind::Folder),
            Ok(found) if found.file_type().is_file() => (found.into_path(), EntryKind::File),
            Ok(found) => (found.into_path(), EntryKind::NotFollowed),
            Err(error) => (
                error.path().unwrap_or(top).into(),
                EntryKind::Unreadable(error.to_string()),
            ),
        };
        Entry {
            path: inside(&path),
            kind,
            storage: Storage::Disk(path),
        }
    };
    let mut entries: Vec<Entry> = found.map(entry).collect();
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries
}

/// Whether a path from a zip starts outside the zip, as `/a`, `../a` and `C:/a` do.
pub fn starts_outside(path: &str) -> bool {
    path.starts_with('/') || path.starts_with("../") || path.get(1..3) == Some(":/")
}

/// Gives a path one standard spelling: `./a//b` becomes `a/b`. It also joins each accent to its
/// letter, since macOS stores the two as separate characters.
fn tidy(path: &str) -> String {
    let parts = path.split('/').filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/").nfc().collect()
}

/// Whether a path is something that a tool left behind, such as `.git` or `.DS_Store`. `target`
/// could be a student's name, so only `target/debug` and `target/release` count.
fn is_litter(path: &str) -> bool {
    const NAMES: [&str; 5] = [".git", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
    let slashed = format!("/{path}/");
    path.split('/')
        .any(|part| NAMES.contains(&part) || part.starts_with("._"))
        || slashed.contains("/target/debug/")
        || slashed.contains("/target/release/")
}
