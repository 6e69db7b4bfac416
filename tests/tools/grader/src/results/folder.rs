//! The results folder. Only the grader's own, unedited files there are ever replaced or removed.

use super::file_names::{
    AMBIGUOUS, FEEDBACK, GITIGNORE, GRADES, MANIFEST, MARKS, REPORT, SHEET, SOURCES, STUDENTS,
    UPLOAD, feedback_name, source_name,
};
use super::history::Run;
use super::manifest::Manifest;
use super::staging::Student;
use crate::files::{cannot_write, rename};
use anyhow::{Context, bail, ensure};
use fs_err as fs;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// These are the instructor's once they are edited, and are then left alone.
const OFFERED: [&str; 2] = [SHEET, GITIGNORE];
/// Where files wait until all of them are on the disk. A killed run leaves it to the next to clear.
const UNFINISHED: &str = ".grader-unfinished";

pub struct ResultsFolder {
    folder: PathBuf,
    manifest: Manifest,
    lock: File,
    is_new: bool,
}

impl ResultsFolder {
    pub fn open(folder: &Path, download: &Path) -> anyhow::Result<ResultsFolder> {
        let (real, download) = (resolved(folder)?, resolved(download)?);
        let shown = folder.display();
        ensure!(
            !real.starts_with(&download),
            "{shown} is inside the download, which is never changed. Choose another folder for --out."
        );
        let mut replaced = [FEEDBACK, SOURCES, AMBIGUOUS, UPLOAD].into_iter();
        ensure!(
            !replaced.any(|name| download.starts_with(real.join(name))),
            "The results in {shown} would replace the download. Choose another folder for --out."
        );
        ensure!(
            !folder.is_file(),
            "{shown} is a file. Name a folder for --out."
        );
        let is_new = !folder.exists();
        let lock = open_for_writing(folder).with_context(|| {
            format!("Choose another folder for --out: {shown} cannot be written")
        })?;
        // Some shared drives have no locks, and a class must still be graded there.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "Another grader is writing to {shown}. Wait for it, or choose another folder for --out."
            );
        }
        Ok(ResultsFolder {
            folder: folder.into(),
            manifest: Manifest::read(folder)?,
            lock,
            is_new,
        })
    }

    pub fn last_run(&self) -> Option<&Run> {
        self.manifest.run.as_ref()
    }

    /// The manifest is the last thing that a run writes, in every release.
    pub fn time_of_last_run(&self) -> Option<SystemTime> {
        let manifest = self.folder.join(MANIFEST).metadata();
        manifest.and_then(|found| found.modified()).ok()
    }

    /// The folder's own sheet of adjustments, if the instructor has edited it.
    pub fn edited_sheet(&self) -> Option<PathBuf> {
        self.is_foreign(SHEET).then(|| self.folder.join(SHEET))
    }

    /// Whether something is there that the grader did not make, or that has been edited since.
    fn is_foreign(&self, name: &str) -> bool {
        self.folder.join(name).symlink_metadata().is_ok() && !self.manifest.owns(&self.folder, name)
    }

    /// If a file is in the way, that is better known before the class is marked.
    pub fn reserve_for(&self, students: &[Student], has_upload: bool) -> anyhow::Result<()> {
        let mut names = Vec::from([GRADES, REPORT, STUDENTS].map(String::from));
        names.extend(has_upload.then(|| MARKS.into()));
        for Student { stem, source, .. } in students {
            names.push(feedback_name(stem));
            names.extend(source.map(|_| source_name(stem)));
        }
        self.reserve(&names)
    }

    fn reserve(&self, names: &[String]) -> anyhow::Result<()> {
        let found = |name: &Path| self.folder.join(name).symlink_metadata().ok();
        let is_no_folder = |name: &&Path| found(name).is_some_and(|found| !found.is_dir());
        for name in names {
            let path = Path::new(name);
            let in_the_way = folders_of(path).find(is_no_folder);
            if let Some(obstacle) = in_the_way.or(self.is_foreign(name).then_some(path)) {
                let advice = match name.as_str() {
                    GRADES => "\nTo change marks, fill in adjustments.csv.",
                    _ => "",
                };
                bail!(
                    "{} is in the way: the grader did not make it, or it has been edited since.\n\
                     Move it, or choose another folder for --out. Nothing was changed.{advice}",
                    self.folder.join(obstacle).display()
                );
            }
        }
        Ok(())
    }

    /// Puts all of `staged` in place of the last run's results, and says what became of those.
    pub fn publish(
        &self,
        staged: &Path,
        changes: &[String],
        run: Run,
    ) -> anyhow::Result<Vec<String>> {
        let mut names = files_in(staged)?;
        names.retain(|name| !(OFFERED.contains(&name.as_str()) && self.is_foreign(name)));
        self.reserve(&names)?;
        let (fresh, mut notices) = (Manifest::new(staged, &names, run)?, Vec::new());
        if !changes.is_empty() {
            let changes = changes.join("\n  ");
            notices.push(format!("Changed since the last run\n  {changes}"));
        }
        let _ = fs::remove_dir_all(self.folder.join(UNFINISHED));
        // Renaming takes no room, so a full disk stops the run here, with the old results whole.
        let new = self.copy_of(staged, names.iter().map(String::as_str), "new");
        let new = new.with_context(|| cannot_write(&self.folder) + ". Nothing was changed")?;
        if !changes.is_empty() || self.last_run().is_none() {
            let kept = self.keep();
            notices.push(kept.context("The last run could not be kept, so nothing was changed")?);
        }
        // With old and new both on record, a run that is cut short can simply be run again.
        self.manifest.with_files_of(&fresh).write(&self.folder)?;
        let had_an_upload = self.folder.join(UPLOAD).exists();
        self.remove_all_but(&fresh)?;
        for name in [FEEDBACK, SOURCES] {
            fs::create_dir_all(self.folder.join(name))?;
        }
        for name in &names {
            let path = self.folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            rename(&new.join(name), &path).with_context(|| cannot_write(&path))?;
        }
        fresh.write(&self.folder)?;
        if had_an_upload && !staged.join(UPLOAD).exists() {
            let upload = self.folder.join(UPLOAD);
            let shown = upload.display();
            notices.push(if upload.exists() {
                format!("Do not upload what is left in {shown}: it is not from this run.")
            } else {
                format!("Removed {shown}, which held the last run's marks.")
            });
        }
        Ok(notices)
    }

    /// Says where the last run is kept. The copy is a results folder in its own right.
    fn keep(&self) -> io::Result<String> {
        let earlier = |number: usize| self.folder.join(format!("earlier-{number}"));
        let places = (1..).map(earlier);
        let taken = Vec::from_iter(places.take_while(|it| it.symlink_metadata().is_ok()));
        let is_mixed = self.manifest.is_of_a_run_cut_short();
        let has_it =
            |place: &&PathBuf| Manifest::read(place).is_ok_and(|it| it.run == self.manifest.run);
        if let Some(place) = taken.iter().rfind(|place| is_mixed && has_it(place)) {
            let shown = place.display();
            return Ok(format!(
                "The last run was cut short. The last whole run is in {shown}."
            ));
        }
        let names = self.manifest.files.keys().map(String::as_str);
        let copy = self.copy_of(&self.folder, names.chain([MANIFEST]), "old")?;
        let place = earlier(taken.len() + 1);
        rename(&copy, &place)?;
        let shown = place.display();
        Ok(if is_mixed {
            format!("The last run was cut short, and changed no mark. What it left is in {shown}.")
        } else {
            format!("The last run is kept whole in {shown}.")
        })
    }

    /// Those of the files that exist, in a folder that waits to be put in place.
    fn copy_of<'a>(
        &self,
        from: &Path,
        names: impl Iterator<Item = &'a str>,
        title: &str,
    ) -> io::Result<PathBuf> {
        let copy = self.folder.join(UNFINISHED).join(title);
        for name in names.filter(|name| from.join(name).is_file()) {
            fs::create_dir_all(copy.join(name).with_file_name(""))?;
            fs::copy(from.join(name), copy.join(name))?;
        }
        Ok(copy)
    }

    fn remove_all_but(&self, fresh: &Manifest) -> io::Result<()> {
        for name in self.manifest.files.keys() {
            if !fresh.files.contains_key(name) && self.manifest.owns(&self.folder, name) {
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

impl Drop for ResultsFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(UNFINISHED));
        // This fails, as it should, unless the run wrote nothing into a folder that it had made.
        let _ = self.is_new.then(|| fs::remove_dir(&self.folder));
        // A child that is being started shares the file, so closing it may not be enough.
        let _ = self.lock.unlock();
    }
}

/// Makes the folder and tries a write. Gives what to lock, which on Windows cannot be a folder.
fn open_for_writing(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?;
    match cfg!(unix) {
        true => File::open(folder),
        false => File::create(folder.join(".grader.lock")),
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
