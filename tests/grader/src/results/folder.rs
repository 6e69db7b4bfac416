//! The results folder. Only the grader's own, unedited files there are ever replaced or removed.

use super::earlier;
use super::record::Record;
use crate::files::write_whole;
use anyhow::{Context, bail, ensure};
use std::io;
use std::path::{Path, PathBuf};
use std::{fs, path};
use walkdir::WalkDir;

pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";
pub const AMBIGUOUS: &str = "ambiguous";
pub const UPLOAD: &str = "upload";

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
        let holds_the_download = |name| download.starts_with(real.join(name));
        ensure!(
            ![FEEDBACK, SOURCES, AMBIGUOUS, UPLOAD]
                .into_iter()
                .any(holds_the_download),
            "The results in {shown} would replace the download. Choose another folder for --out."
        );
        ensure!(
            !folder.exists() || folder.is_dir(),
            "{shown} is a file. Name a folder for --out."
        );
        Ok(Output {
            folder: folder.into(),
            record: Record::read(folder)?,
        })
    }

    /// Makes the folder, and fails unless all of `names` may be written in it.
    pub fn reserve(&self, names: &[String]) -> anyhow::Result<()> {
        let found = |name: &Path| self.folder.join(name).symlink_metadata().ok();
        let is_no_folder = |name: &&Path| found(name).is_some_and(|found| !found.is_dir());
        for name in names {
            let path = Path::new(name);
            let is_foreign = found(path).is_some() && !self.record.owns(&self.folder, name);
            let obstacle = folders_of(path)
                .find(is_no_folder)
                .or(is_foreign.then_some(path));
            if let Some(obstacle) = obstacle {
                let advice = match name.as_str() {
                    GRADES => "\nTo change marks, list them in a file for --adjust.",
                    _ => "",
                };
                bail!(
                    "{} is in the way: the grader did not make it, or it has been edited since.\n\
                     Move it, or choose another folder for --out. Nothing was changed.{advice}",
                    self.folder.join(obstacle).display()
                );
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

    /// Puts all of `staged` in place of the last run's results, and says what became of those.
    pub fn publish(&self, staged: &Path) -> anyhow::Result<Vec<String>> {
        let names = files_in(staged)?;
        self.reserve(&names)?;
        let fresh = Record::of(staged, &names)?;
        let mut notices =
            Vec::from_iter(earlier::keep_if_needed(&self.folder, &self.record, staged)?);
        // With old and new both on record, a run that is cut short can simply be run again.
        self.record.with(&fresh).write(&self.folder)?;
        let had_an_upload = self.folder.join(UPLOAD).exists();
        self.remove_all_but(&fresh)?;
        for name in [FEEDBACK, SOURCES] {
            fs::create_dir_all(self.folder.join(name))?;
        }
        for name in &names {
            let path = self.folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            write_whole(&path, &fs::read(staged.join(name))?)?;
        }
        fresh.write(&self.folder)?;
        if had_an_upload && !staged.join(UPLOAD).exists() {
            let upload = self.folder.join(UPLOAD);
            let shown = upload.display();
            notices.push(match upload.exists() {
                true => format!("Do not upload what is left in {shown}: it is not from this run."),
                false => format!(
                    "Removed {shown}, which held the last run's marks. --gradebook writes it again."
                ),
            });
        }
        Ok(notices)
    }

    fn remove_all_but(&self, fresh: &Record) -> io::Result<()> {
        for name in self.record.names().filter(|name| !fresh.has(name)) {
            if self.record.owns(&self.folder, name) {
                fs::remove_file(self.folder.join(name))?;
                for folder in folders_of(Path::new(name)) {
                    // This fails, as it should, while anything is left in it.
                    let _ = fs::remove_dir(self.folder.join(folder));
                }
            }
        }
        Ok(())
    }
}

/// The folders that a relative path goes through, the innermost first.
fn folders_of(name: &Path) -> impl Iterator<Item = &Path> {
    let folders = name.ancestors().skip(1);
    folders.filter(|folder| !folder.as_os_str().is_empty())
}

/// `grades.csv` comes last, so that it never speaks of files that are not there yet.
fn files_in(staged: &Path) -> anyhow::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(staged) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(staged)?;
            names.push(name.to_string_lossy().replace('\\', "/"));
        }
    }
    names.sort_by_key(|name| name == GRADES);
    Ok(names)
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
