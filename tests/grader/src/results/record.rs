//! A record of checksums, which tells the grader's files in a results folder from anyone else's.

use crate::files::write_whole;
use anyhow::Context;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fs, io};

const FILE: &str = ".grader.json";
const VERSION: u64 = 1;

/// For each file, the checksums that the grader has given it.
#[derive(Default, Clone)]
pub struct Record(BTreeMap<String, Vec<u32>>);

impl Record {
    pub fn read(folder: &Path) -> anyhow::Result<Record> {
        let record = match fs::read(folder.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Record::default()),
            read => read.ok().and_then(|bytes| Record::parse(&bytes)),
        };
        record.with_context(|| {
            format!(
                "{} holds a {FILE} that this version cannot read. Choose another folder for --out.",
                folder.display()
            )
        })
    }

    fn parse(bytes: &[u8]) -> Option<Record> {
        let mut json: Value = serde_json::from_slice(bytes).ok()?;
        let record = Record(serde_json::from_value(json.get_mut("files")?.take()).ok()?);
        let is_inside = |name: &str| {
            let mut parts = Path::new(name).components();
            parts.all(|part| matches!(part, Component::Normal(_)))
        };
        (json["version"] == VERSION && record.names().all(is_inside)).then_some(record)
    }

    pub fn of(folder: &Path, names: &[String]) -> io::Result<Record> {
        let mut record = Record::default();
        for name in names {
            let checksum = crc32fast::hash(&fs::read(folder.join(name))?);
            record.0.insert(name.clone(), vec![checksum]);
        }
        Ok(record)
    }

    pub fn with(&self, other: &Record) -> Record {
        let mut both = self.clone();
        for (name, checksums) in &other.0 {
            both.0.entry(name.clone()).or_default().extend(checksums);
        }
        both
    }

    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        let json = json!({ "version": VERSION, "files": self.0 });
        write_whole(&folder.join(FILE), json.to_string().as_bytes())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether the file is there, just as the grader wrote it.
    pub fn owns(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let checksums = self
            .0
            .get(name)
            .filter(|_| path.is_file() && !path.is_symlink());
        checksums.is_some_and(|checksums| {
            fs::read(path).is_ok_and(|bytes| checksums.contains(&crc32fast::hash(&bytes)))
        })
    }
}
