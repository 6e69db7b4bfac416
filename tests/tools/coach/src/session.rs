//! One run of the coach: which file it checks, for which course, and with which compiler.

use common::text::{decode, excerpt, read_limited};
use engine::{Activity, Compiler, Course, Host, Judgement, Report, SOURCE_LIMIT, Source, signals};
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, SystemTime};
use std::{env, thread};

const COMMAND: &str = "cargo coach";
/// A compile or a run that takes longer than this gets a notice, such as "Still compiling ...".
const WORTH_A_NOTICE: Duration = Duration::from_secs(2);
/// The kind of error that abandons a check under `--watch`, because the file has been saved again
/// or the student has quit.
pub const SUPERSEDED: io::ErrorKind = io::ErrorKind::Interrupted;

/// All that the coach needs in order to read the student's file and judge it.
pub struct Session {
    pub path: PathBuf,
    /// The file's path as messages show it, such as `starter/src/lib.rs`.
    pub name: String,
    /// The assignment's top folder, which holds `starter/`. If none is found, the current folder.
    pub root: PathBuf,
    pub compiler: Compiler,
    pub course: Course,
    /// The command that messages tell the student to run: `cargo coach`, followed by `--file PATH`
    /// if this run was given a file.
    pub command: String,
    /// Under `--watch`, the bytes being checked. The check is abandoned if the file stops matching.
    pub watched: Option<Vec<u8>>,
    /// The thread that reads keys sets this flag when the student quits, which abandons any check.
    pub is_quitting: Arc<AtomicBool>,
    /// What the last "Still ..." notice was about, so that the same notice is not printed twice.
    announced: Cell<Option<Activity>>,
}

impl Session {
    /// Finds the assignment's folder, the course and the compiler. `file` and `course` are the
    /// values of `--file` and `--course`.
    pub fn open(file: Option<&Path>, course: Option<&Path>) -> io::Result<Session> {
        let here = env::current_dir()?;
        let root = here
            .ancestors()
            .find(|it| holds_the_assignment(it))
            .unwrap_or(&here);
        let name = file.map_or(Source::STARTER_PATH.into(), |file| {
            excerpt(&file.to_string_lossy(), 300)
        });
        Ok(Session {
            path: file.map_or(root.join(Source::STARTER_PATH), PathBuf::from),
            command: match file {
                Some(_) => format!("{COMMAND} --file {}", quoted(&name)),
                None => COMMAND.into(),
            },
            name,
            root: root.into(),
            course: Course::find(course, root)?,
            compiler: Compiler::find()?,
            watched: None,
            is_quitting: Arc::default(),
            announced: Cell::new(None),
        })
    }

    /// Whether the coach is checking `starter/src/lib.rs` by default, with no `--file`.
    pub fn is_about_the_starter(&self) -> bool {
        self.command == COMMAND
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        read_limited(&self.path, SOURCE_LIMIT).map_err(|error| self.unreadable(&error))
    }

    /// The error for a student's file that cannot be read, with advice on what to do.
    fn unreadable(&self, error: &io::Error) -> io::Error {
        let name = &self.name;
        let is_the_usual_file = self.is_about_the_starter() && holds_the_assignment(&self.root);
        io::Error::other(match error.kind() {
            io::ErrorKind::NotFound if is_the_usual_file => format!(
                "{name} is gone. If you moved it, put it back.\n\
                 Otherwise `{COMMAND} restore` writes it anew."
            ),
            _ => format!(
                "{name} cannot be read: {error}.\n\
                 Run the coach in the assignment's folder, or name your file with --file PATH."
            ),
        })
    }

    pub fn saved_at(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    pub fn source(&self, bytes: &[u8]) -> Source {
        Source::new(&self.name, &decode(bytes))
    }

    /// Compiles and tests a student's file, and passes the result to `read`. The compiled program
    /// exists until `read` returns, so `read` can make more calls on the student's code, as
    /// explaining a failure does.
    pub fn judging<T>(
        &self,
        source: &Source,
        read: impl FnOnce(Judgement) -> io::Result<T>,
    ) -> io::Result<T> {
        thread::spawn(engine::prepare);
        self.announced.set(None);
        signals::deferred(|| read(engine::judge(source, &self.compiler, self, &self.course)?))
    }

    pub fn judge(&self, source: &Source) -> io::Result<Report> {
        self.judging(source, |judgement| Ok(judgement.report))
    }
}

impl Host for Session {
    /// Called often while the student's file is being compiled or run. Returns an error, which
    /// abandons the check, if under `--watch` the file has changed or the student has quit. Prints
    /// a notice if the check is slow.
    fn heartbeat(&self, activity: Activity, spent: Duration) -> io::Result<()> {
        let is_saved_again = |watched: &Vec<u8>| self.read().is_ok_and(|bytes| bytes != *watched);
        if self.is_quitting.load(SeqCst) || self.watched.as_ref().is_some_and(is_saved_again) {
            return Err(SUPERSEDED.into());
        }
        if spent > WORTH_A_NOTICE
            && io::stderr().is_terminal()
            && self.announced.replace(Some(activity)) != Some(activity)
        {
            match activity {
                Activity::Compiler => writeln!(io::stderr(), "Still compiling ..."),
                Activity::Program(step) => writeln!(
                    io::stderr(),
                    "Still checking {step}. Prints and sleeps make this slow ..."
                ),
            }?;
        }
        Ok(())
    }
}

fn holds_the_assignment(folder: &Path) -> bool {
    folder.join("starter/Cargo.toml").is_file()
}

/// Quotes a path if need be, so that a student can paste it into a shell as one argument.
fn quoted(path: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "/._-:".contains(c) || (cfg!(windows) && c == '\\');
    if path.chars().all(is_plain) {
        path.into()
    } else if !cfg!(windows) {
        format!("'{}'", path.replace('\'', r"'\''"))
    } else if path.contains(['$', '`']) {
        format!("'{}'", path.replace('\'', "''"))
    } else {
        format!("\"{path}\"")
    }
}
