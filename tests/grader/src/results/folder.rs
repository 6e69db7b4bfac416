//! The results folder. A record of checksums there tells the grader's files from anyone else's.

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

pub const GRADES: &str = "grades.csv";
const RECORD: &str = ".grader.json";
const RECORD_VERSION: u64 = 1;
pub const FOLDERS: [&str; 2] = ["feedback", "sources"];

/// For each file, the checksums that the grader has given it.
type Record = BTreeMap<String, Vec<u32>>;

pub struct Output {
    folder: PathBuf,
    record: Record,
}

impl Output {
    pub fn open(folder: &Path, download: &Path) -> anyhow::Result<Output> {
        let (real, download) = (resolved(folder)?, resolved(download)?);
        let shown = folder.display();
        ensure!(
            !real.starts_with(&download),
            "{shown} is inside the download, which is never changed. Choose another folder for --out."
        );
        ensure!(
            !FOLDERS
                .iter()
                .any(|name| download.starts_with(real.join(name))),
            "The results in {shown} would replace the download. Choose another folder for --out."
        );
        ensure!(
            !folder.exists() || folder.is_dir(),
            "{shown} is a file. Name a folder for --out."
        );
        let record = match fs::read(folder.join(RECORD)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Record::new()),
            read => read.ok().and_then(|bytes| read_record(&bytes)),
        };
        let unknown = || {
            format!(
                "{shown} holds a {RECORD} that this version cannot read. Choose another folder for --out."
            )
        };
        Ok(Output {
            folder: folder.into(),
            record: record.with_context(unknown)?,
        })
    }

    /// Makes the folder, and fails unless all of `names` may be written in it.
    pub fn reserve(&self, names: &[String]) -> anyhow::Result<()> {
        let in_the_way = |name: &str| {
            let path = self.folder.join(name);
            format!(
                "{} is in the way: the grader did not make it, or it has been edited since.\n\
                 Move it, or choose another folder for --out. Nothing was changed.",
                path.display()
            )
        };
        for name in FOLDERS {
            let found = self.folder.join(name).symlink_metadata();
            ensure!(
                found.is_err() || found.is_ok_and(|found| found.is_dir()),
                in_the_way(name)
            );
        }
        for name in names {
            if self.folder.join(name).symlink_metadata().is_ok() && !self.is_own(name) {
                bail!(in_the_way(name));
            }
        }
        let writable =
            fs::create_dir_all(&self.folder).and_then(|()| tempfile::tempfile_in(&self.folder));
        writable.map(drop).with_context(|| {
            format!(
                "Choose another folder for --out: {} cannot be written",
                self.folder.display()
            )
        })
    }

    /// Copies `names` from `staged`, in order, and removes what is left of an earlier run.
    pub fn publish(&self, staged: &Path, names: &[String]) -> anyhow::Result<()> {
        self.reserve(names)?;
        let (mut both, mut fresh) = (self.record.clone(), Record::new());
        for name in names {
            let checksum = crc32fast::hash(&fs::read(staged.join(name))?);
            both.entry(name.clone()).or_default().push(checksum);
            fresh.insert(name.clone(), vec![checksum]);
        }
        // With old and new both on record, a run that is cut short can simply be run again.
        self.write_record(&both)?;
        for stale in self
            .record
            .keys()
            .filter(|name| !fresh.contains_key(*name) && self.is_own(name))
        {
            fs::remove_file(self.folder.join(stale))?;
        }
        for name in FOLDERS {
            fs::create_dir_all(self.folder.join(name))?;
        }
        for name in names {
            write_whole(&self.folder.join(name), &fs::read(staged.join(name))?)?;
        }
        self.write_record(&fresh)
    }

    fn is_own(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        let checksums = self
            .record
            .get(name)
            .filter(|_| path.is_file() && !path.is_symlink());
        checksums.is_some_and(|checksums| {
            fs::read(path).is_ok_and(|bytes| checksums.contains(&crc32fast::hash(&bytes)))
        })
    }

    fn write_record(&self, files: &Record) -> anyhow::Result<()> {
        let record = json!({ "version": RECORD_VERSION, "files": files });
        write_whole(&self.folder.join(RECORD), record.to_string().as_bytes())
    }
}

fn read_record(bytes: &[u8]) -> Option<Record> {
    let mut record: Value = serde_json::from_slice(bytes).ok()?;
    let files: Record = serde_json::from_value(record.get_mut("files")?.take()).ok()?;
    let is_inside = |name: &String| {
        Path::new(name)
            .components()
            .all(|part| matches!(part, path::Component::Normal(_)))
    };
    (record["version"] == RECORD_VERSION && files.keys().all(is_inside)).then_some(files)
}

/// The real place of a path that need not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            path::Component::ParentDir => drop(real.pop()),
            part => real.push(part),
        }
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}

/// Writes beside `path` and then renames, so that nobody ever sees half a file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let folder = path::absolute(path)?.with_file_name("");
        // Unlike a usual temporary file, this one gets the usual permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| {
        format!(
            "{} cannot be written. Close any program that has it open, and check the disk",
            path.display()
        )
    })
}
