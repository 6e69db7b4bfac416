//! Writes a run's files into the results folder. A file there is replaced or removed only if the
//! grader wrote it and nobody has edited it since.

use super::file_names::{
    AMBIGUOUS, FEEDBACK, GITIGNORE, GRADES, MANIFEST, MARKS, REPORT, SHEET, SOURCES, STUDENTS,
    UPLOAD, feedback_name, source_name,
};
use super::history::SavedRun;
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

/// The files that the instructor is meant to edit. Once edited they are left alone, whereas any
/// other edited file stops the run.
const EDITABLE: [&str; 2] = [SHEET, GITIGNORE];
/// The subfolder into which new files are copied before they are renamed into place. If a killed
/// run leaves it behind, the next run removes it.
const UNFINISHED: &str = ".grader-unfinished";

/// The folder that `--out` names, locked so that no other grader writes to it meanwhile.
pub struct ResultsFolder {
    folder: PathBuf,
    manifest: Manifest,
    lock: File,
    /// Whether this run created the folder.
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
        // Only a lock that someone else holds stops the run. Other errors are ignored, since some
        // shared drives do not support locks.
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

    pub fn last_run(&self) -> Option<&SavedRun> {
        self.manifest.run.as_ref()
    }

    /// When the last run into this folder ended. That is when `.grader.json` was modified, since
    /// every release of the grader writes that file last.
    pub fn time_of_last_run(&self) -> Option<SystemTime> {
        let manifest = self.folder.join(MANIFEST).metadata();
        manifest.and_then(|found| found.modified()).ok()
    }

    /// The path of the folder's `adjustments.csv`, or `None` unless the instructor has edited it.
    pub fn edited_sheet(&self) -> Option<PathBuf> {
        self.is_foreign(SHEET).then(|| self.folder.join(SHEET))
    }

    /// Whether the folder holds something called `name` that the grader did not write, or that has
    /// been edited since the grader wrote it.
    fn is_foreign(&self, name: &str) -> bool {
        self.folder.join(name).symlink_metadata().is_ok() && !self.manifest.owns(&self.folder, name)
    }

    /// Fails if the results for these students would overwrite someone else's file. This is checked
    /// before marking, so that the instructor does not wait for a run that cannot be saved.
    pub fn check_room_for(&self, students: &[Student], has_upload: bool) -> anyhow::Result<()> {
        let mut names = Vec::from([GRADES, REPORT, STUDENTS].map(String::from));
        names.extend(has_upload.then(|| MARKS.into()));
        for student in students {
            names.push(feedback_name(&student.stem));
            names.extend(student.checksum.map(|_| source_name(&student.stem)));
        }
        self.check_nothing_is_in_the_way(&names)
    }

    fn check_nothing_is_in_the_way(&self, names: &[String]) -> anyhow::Result<()> {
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

    /// Replaces the last run's results with the files in `staged`. If `changes` lists any change to
    /// a student, the old results are first copied to `earlier-N`. Returns messages for the
    /// instructor about what changed and what became of the old results.
    pub fn publish(
        &self,
        staged: &Path,
        changes: &[String],
        run: SavedRun,
    ) -> anyhow::Result<Vec<String>> {
        let mut names = files_in(staged)?;
        names.retain(|name| !(EDITABLE.contains(&name.as_str()) && self.is_foreign(name)));
        self.check_nothing_is_in_the_way(&names)?;
        let (fresh, mut notices) = (Manifest::new(staged, &names, run)?, Vec::new());
        if !changes.is_empty() {
            let changes = changes.join("\n  ");
            notices.push(format!("Changed since the last run\n  {changes}"));
        }
        let _ = fs::remove_dir_all(self.folder.join(UNFINISHED));
        // The new files are copied beside the old ones first, and renamed later. A full disk
        // therefore stops the run here, while the old results are still complete.
        let new = self.copy_of(staged, names.iter().map(String::as_str), "new");
        let new = new.with_context(|| cannot_write(&self.folder) + ". Nothing was changed")?;
        if !changes.is_empty() || self.last_run().is_none() {
            let kept = self.keep_last_run();
            notices.push(kept.context("The last run could not be kept, so nothing was changed")?);
        }
        // The manifest, `.grader.json`, lists both the old and the new checksums while files are
        // replaced. If the run is killed halfway, the next run still recognises every file as the
        // grader's own.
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

    /// Copies the last run's results into a new subfolder `earlier-N`, which is itself a valid
    /// results folder. Returns a sentence that tells the instructor where the copy is.
    fn keep_last_run(&self) -> io::Result<String> {
        let earlier = |number: usize| self.folder.join(format!("earlier-{number}"));
        let places = (1..).map(earlier);
        let exists = |place: &PathBuf| place.symlink_metadata().is_ok();
        let taken: Vec<PathBuf> = places.take_while(exists).collect();
        let was_cut_short = self.manifest.is_of_a_run_cut_short();
        let holds_the_last_run =
            |place: &&PathBuf| Manifest::read(place).is_ok_and(|it| it.run == self.manifest.run);
        if was_cut_short && let Some(place) = taken.iter().rfind(holds_the_last_run) {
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
        Ok(if was_cut_short {
            format!("The last run was cut short, and changed no mark. What it left is in {shown}.")
        } else {
            format!("The last run is kept whole in {shown}.")
        })
    }

    /// Copies the named files from `from` into `.grader-unfinished/<title>`, and returns that
    /// folder. A name that has no file is skipped.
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

    /// Removes the last run's files that are not in `fresh`, this run's list of files, unless they
    /// were edited.
    fn remove_all_but(&self, fresh: &Manifest) -> io::Result<()> {
        for name in self.manifest.files.keys() {
            if !fresh.files.contains_key(name) && self.manifest.owns(&self.folder, name) {
                fs::remove_file(self.folder.join(name))?;
                for folder in folders_of(Path::new(name)) {
                    // `remove_dir` removes only an empty folder, so its error for any other is
                    // ignored.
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
        // A folder that this run created is removed if it is still empty, as after a refused run.
        let _ = self.is_new.then(|| fs::remove_dir(&self.folder));
        // The lock is released explicitly. A child process that is just starting shares the open
        // file, so closing the file might leave it locked.
        let _ = self.lock.unlock();
    }
}

/// Creates the folder and checks that it can be written to. Returns the handle to lock: the folder
/// itself on Unix, and a file inside it on Windows, which cannot lock a folder.
fn open_for_writing(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?;
    if cfg!(unix) {
        File::open(folder)
    } else {
        File::create(folder.join(".grader.lock"))
    }
}

/// The folders that a relative path goes through, innermost first: `a/b/c.rs` gives `a/b` and `a`.
fn folders_of(name: &Path) -> impl Iterator<Item = &Path> {
    let folders = name.ancestors().skip(1);
    folders.filter(|folder| !folder.as_os_str().is_empty())
}

/// The relative paths of all the files in `staged`, in the order in which to publish them.
/// `grades.csv` comes last, so that it never refers to files that are not in place yet.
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

/// Makes a path absolute, with its symbolic links and `..` resolved. Unlike `canonicalize`, this
/// works for a path that does not exist yet.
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
