//! Reads and writes the manifest, `.grader.json`. It records the last run, and a checksum of each
//! file that the grader wrote, by which an edited or foreign file is recognised.

use super::file_names::MANIFEST;
use super::history::SavedRun;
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
    /// The checksum of each file that the grader wrote, by its path in the results folder. A file
    /// has both its old and its new checksum while a run is replacing it.
    pub files: BTreeMap<String, Vec<u32>>,
    /// The last run into the folder, or `None` if an earlier release wrote the folder and its
    /// `grades.csv` cannot be read.
    pub run: Option<SavedRun>,
}

impl Manifest {
    pub fn read(folder: &Path) -> anyhow::Result<Manifest> {
        let manifest = match fs::read(folder.join(MANIFEST)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Manifest::new(folder, &[], SavedRun::default())?);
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

    /// Whether the manifest has a known version and lists only paths inside the results folder. The
    /// grader removes listed files, so a path such as `../x` must be refused.
    fn is_valid(&self) -> bool {
        let paths = self.files.keys().map(Path::new);
        let mut parts = paths.flat_map(Path::components);
        self.version == VERSION && parts.all(|part| matches!(part, Component::Normal(_)))
    }

    /// Whether the last run was killed while it was replacing files. A file has two checksums only
    /// during that replacement.
    pub fn is_of_a_run_cut_short(&self) -> bool {
        self.files.values().any(|checksums| checksums.len() > 1)
    }

    pub fn new(folder: &Path, names: &[String], run: SavedRun) -> io::Result<Manifest> {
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

    /// A copy of this manifest that also accepts the files and checksums of `other`.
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

    /// Whether the file `name` exists in `folder`, exactly as the grader wrote it.
    pub fn owns(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let checksums = self.files.get(name);
        let checksums = checksums.filter(|_| path.is_file() && !path.is_symlink());
        checksums.is_some_and(|checksums| {
            fs::read(path).is_ok_and(|bytes| checksums.contains(&crc32fast::hash(&bytes)))
        })
    }
}
