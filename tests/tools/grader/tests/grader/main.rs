//! Tests of the instructor's commands, and the helpers that they share. Most tests call the library
//! in this process, so that a file which many tests use is compiled only once for each course.

mod adjusting;
mod cells;
#[cfg(target_os = "linux")]
mod containment;
mod downloads;
mod gate;
mod holding;
mod marks;
mod matching;
mod moodle;
mod pages;
mod policy;
mod privacy;
mod reading;
mod regrading;
mod replacing;
mod results;
mod shipping;
mod term;
mod upload;

use clap::Parser;
use engine::Course;
use grader::class::{self, request::GradeRequest};
use grader::mark::{Assessment, Feedback, assess};
use grader::sandbox::{Policy, Sandbox};
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

/// One line of `grades.csv`, as a map from each column's title to its cell.
type Row = BTreeMap<String, String>;
type Files<'a> = [(&'a str, &'a [u8])];

/// A temporary folder in which a test plays the instructor. The download of submissions is in its
/// subfolder `class`, and the results go to `out`.
struct Desk(TempDir);

impl Desk {
    /// A new temporary folder whose subfolder `class` holds these files, as the students'
    /// submissions.
    fn with(files: &Files) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        for (name, bytes) in files {
            desk.put(&format!("class/{name}"), bytes);
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in the test's temporary folder, creating its folders. A name that ends in `/`
    /// makes an empty folder.
    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(self.path(folder)).unwrap();
        if !file.is_empty() {
            fs::write(self.path(name), bytes).unwrap();
        }
    }

    /// Makes a file look as if it was saved this many minutes ago.
    fn backdate(&self, name: &str, minutes: u64) {
        let file = fs::File::options().write(true).open(self.path(name));
        let saved = SystemTime::now() - Duration::from_secs(60 * minutes);
        file.unwrap().set_modified(saved).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    fn grader(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        command.args(arguments).current_dir(self.0.path());
        if arguments[0] == "grade" && !cfg!(target_os = "linux") {
            command.arg("--no-sandbox");
        }
        command
    }

    /// Runs the grader program, and returns its exit code and all that it printed.
    fn run(&self, arguments: &[&str]) -> (i32, String) {
        ended(&mut self.grader(arguments))
    }

    /// Runs the grader program on `download`, checks that it succeeds, and returns what it printed.
    fn grade(&self, download: &str, flags: &[&str]) -> String {
        let (code, shown) = self.run(&[&["grade", download, "--out", "out"], flags].concat());
        assert_eq!(code, 0, "{shown}");
        shown
    }

    /// Grades a class in this process, and returns the summary for the terminal. `arguments` are
    /// those of `cargo grade`, separated by spaces and without `--out`.
    #[track_caller]
    fn mark(&self, arguments: &str) -> String {
        self.mark_with(arguments, remembered).unwrap()
    }

    /// Tries to grade a class in this process, and returns the error with which the grader refuses.
    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        format!("{:#}", self.mark_with(arguments, remembered).unwrap_err())
    }

    /// Grades a class in this process, using `assess` to mark each file.
    fn mark_with(
        &self,
        arguments: &str,
        assess: fn(&str, &Course) -> Marked,
    ) -> anyhow::Result<String> {
        #[derive(Parser)]
        struct Arguments {
            #[command(flatten)]
            request: GradeRequest,
        }
        // An argument that names a file in the test's temporary folder becomes that file's full
        // path.
        let word = |word: &str| match self.path(word) {
            path if path.exists() => path,
            _ => word.into(),
        };
        let words = format!("grade {arguments} --out out");
        let request = Arguments::try_parse_from(words.split(' ').map(word))?.request;
        let course = request.course_flags.course()?;
        let assess = |text: &str| assess(text, &course);
        Ok(class::grade(&request, &self.path("out"), &course, assess)?.1)
    }

    fn rows(&self) -> Vec<Row> {
        let mut csv = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        csv.deserialize().map(Result::unwrap).collect()
    }

    /// Reads some columns of `grades.csv`, as one string for each student. For example,
    /// `table("id|score")` may give `["1|95", "2|100"]`.
    fn table(&self, columns: &str) -> Vec<String> {
        let cells = |row: Row| {
            columns
                .split('|')
                .map(|column| row[column].as_str())
                .collect::<Vec<_>>()
                .join("|")
        };
        self.rows().into_iter().map(cells).collect()
    }
}

type Marked = (Assessment, Feedback);

/// Marks a file as the grader does. The result is cached for each text and course, because many
/// tests use the same few files and compiling is slow.
fn remembered(text: &str, course: &Course) -> Marked {
    type Cache = BTreeMap<(String, String), Arc<OnceLock<Marked>>>;
    static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Policy::FilesOpen).unwrap());
    static CACHE: Mutex<Cache> = Mutex::new(BTreeMap::new());
    let key = (text.into(), format!("{course:?}"));
    let entry = CACHE.lock().unwrap().entry(key).or_default().clone();
    entry.get_or_init(|| assess(text, &SANDBOX, course)).clone()
}

/// Gives any file the solution's mark without reading it, for tests in which marks do not matter.
fn unread(_: &str, course: &Course) -> Marked {
    remembered(&specimens::solution(), course)
}

/// Runs a command to its end, and returns its exit code and its stdout followed by its stderr.
fn ended(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.code().unwrap(), text.unwrap())
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT)
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Reads every file under `folder` into a map from its relative path to its bytes.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.path().is_file());
    let named = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    files
        .map(|file| (named(file.path()), fs::read(file.path()).unwrap()))
        .collect()
}

/// A student's file that passes every step, and so scores 100 with the default points.
fn right() -> Vec<u8> {
    specimens::solution().into()
}

/// A student's file whose `reset` is wrong, and which so scores 95 with the default points.
fn flawed() -> Vec<u8> {
    specimens::edited("reset: self.board = board_from(tiles);").into()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
