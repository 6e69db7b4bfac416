//! `.grader.json`: the last run, and checksums that tell the grader's files from anyone else's.

use super::file_names::MANIFEST;
use super::history::Run;
use super::older;
use crate::files::write_whole;
use anyhow::Context;
use fs_err as fs;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path};

const VERSION: u64 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    version: u64,
    /// For each file, the checksums that the grader has given it.
    pub files: BTreeMap<String, Vec<u32>>,
    /// `None` if nothing is known of it.
    pub run: Option<Run>,
}

impl Manifest {
    pub fn read(folder: &Path) -> anyhow::Result<Manifest> {
        let manifest = match fs::read(folder.join(MANIFEST)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Manifest::new(folder, &[], Run::default())?);
            }
            read => serde_json::from_slice(&read?).ok(),
        };
        let mut manifest = manifest.filter(Manifest::is_valid).with_context(|| {
            format!(
                "{} holds a {MANIFEST} that this version cannot read. Choose another folder for --out.",
                folder.display()
            )
        })?;
        if manifest.run.is_none() {
            manifest.run = older::run_in_grades(folder, &manifest.files);
        }
        Ok(manifest)
    }

    fn is_valid(&self) -> bool {
        let paths = self.files.keys().map(Path::new);
        let mut parts = paths.flat_map(Path::components);
        self.version == VERSION && parts.all(|part| matches!(part, Component::Normal(_)))
    }

    /// Only while one run's files are being replaced by another's does a file have two checksums.
    pub fn is_of_a_run_cut_short(&self) -> bool {
        self.files.values().any(|checksums| checksums.len() > 1)
    }

    pub fn new(folder: &Path, names: &[String], run: Run) -> io::Result<Manifest> {
        let mut files = BTreeMap::new();
        for name in names {
            let checksum = crc32fast::hash(&fs::read(folder.join(name))?);
            files.insert(name.clone(), vec![checksum]);
        }
        Ok(Manifest {
            version: VERSION,
            files,
            run: Some(run),
        })
    }

    pub fn with_files_of(&self, other: &Manifest) -> Manifest {
        let mut both = self.clone();
        for (name, checksums) in &other.files {
            let known = both.files.entry(name.clone()).or_default();
            known.extend(checksums);
        }
        both
    }

    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        write_whole(&folder.join(MANIFEST), &serde_json::to_vec(self)?)
    }

    /// Whether the file is there, just as the grader wrote it.
    pub fn owns(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let checksums = self.files.get(name);
        let checksums = checksums.filter(|_| path.is_file() && !path.is_symlink());
        checksums.is_some_and(|checksums| {
            fs::read(path).is_ok_and(|bytes| checksums.contains(&crc32fast::hash(&bytes)))
        })
    }
}
