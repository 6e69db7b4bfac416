//! The instructor's commands. Most tests call the library, and mark each different file only once.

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

type Row = BTreeMap<String, String>;
type Files<'a> = [(&'a str, &'a [u8])];

/// A temporary folder to work in. The download is `class`, and the results go to `out`.
struct Desk(TempDir);

impl Desk {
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

    /// A name that ends in `/` makes an empty folder.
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

    fn run(&self, arguments: &[&str]) -> (i32, String) {
        ended(&mut self.grader(arguments))
    }

    /// Grades `download`, and gives what the terminal showed.
    fn grade(&self, download: &str, flags: &[&str]) -> String {
        let (code, shown) = self.run(&[&["grade", download, "--out", "out"], flags].concat());
        assert_eq!(code, 0, "{shown}");
        shown
    }

    /// As `grade`, but in this process. `arguments` are those of `cargo grade`, without `--out`.
    #[track_caller]
    fn mark(&self, arguments: &str) -> String {
        self.mark_with(arguments, remembered).unwrap()
    }

    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        format!("{:#}", self.mark_with(arguments, remembered).unwrap_err())
    }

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
        let word = |word: &str| match self.path(word) {
            path if path.exists() => path,
            _ => word.into(),
        };
        let words = format!("grade {arguments} --out out");
        let request = Arguments::try_parse_from(words.split(' ').map(word))?.request;
        let course = request.scheme.course()?;
        let assess = |text: &str| assess(text, &course);
        Ok(class::grade(&request, &self.path("out"), &course, assess)?.1)
    }

    fn rows(&self) -> Vec<Row> {
        let mut csv = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        csv.deserialize().map(Result::unwrap).collect()
    }

    /// These columns of each row, joined by `|`.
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

/// The real mark, under the usual points.
fn remembered(text: &str, _: &Course) -> Marked {
    static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(Policy::FilesOpen).unwrap());
    static KNOWN: Mutex<BTreeMap<String, Arc<OnceLock<Marked>>>> = Mutex::new(BTreeMap::new());
    let known = KNOWN
        .lock()
        .unwrap()
        .entry(text.into())
        .or_default()
        .clone();
    known
        .get_or_init(|| assess(text, &SANDBOX, &Course::default()))
        .clone()
}

/// For tests in which the mark does not matter.
fn unread(_: &str, course: &Course) -> Marked {
    remembered(&specimens::solution(), course)
}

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

/// Every file under `folder`, by its path from there.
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

/// Scores 100.
fn right() -> Vec<u8> {
    specimens::solution().into()
}

/// Scores 95.
fn flawed() -> Vec<u8> {
    specimens::edited("reset: self.board = board_from(tiles);").into()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
