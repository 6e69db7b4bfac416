//! The file being coached, and the means to judge it.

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
const WORTH_A_NOTICE: Duration = Duration::from_secs(2);
/// The error that ends a check when the watched file is saved again, or the student quits.
pub const SUPERSEDED: io::ErrorKind = io::ErrorKind::Interrupted;

pub struct Session {
    pub path: PathBuf,
    pub name: String,
    /// The folder that holds the assignment.
    pub top: PathBuf,
    pub compiler: Compiler,
    pub course: Course,
    /// `cargo coach`, with this session's `--file` if it has one.
    pub command: String,
    /// Under `--watch`, the contents being checked.
    pub watched: Option<Vec<u8>>,
    pub is_quitting: Arc<AtomicBool>,
    announced: Cell<Option<Activity>>,
}

impl Session {
    pub fn open(file: Option<&Path>, course: Option<&Path>) -> io::Result<Session> {
        let here = env::current_dir()?;
        let top = here.ancestors().find(|it| is_the_top(it)).unwrap_or(&here);
        let name = file.map_or(Source::AT_HOME.into(), |file| {
            excerpt(&file.to_string_lossy(), 300)
        });
        Ok(Session {
            path: file.map_or(top.join(Source::AT_HOME), PathBuf::from),
            command: match file {
                Some(_) => format!("{COMMAND} --file {}", quoted(&name)),
                None => COMMAND.into(),
            },
            name,
            top: top.into(),
            course: Course::find(course, top)?,
            compiler: Compiler::find()?,
            watched: None,
            is_quitting: Arc::default(),
            announced: Cell::new(None),
        })
    }

    pub fn is_about_the_starter(&self) -> bool {
        self.command == COMMAND
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        read_limited(&self.path, SOURCE_LIMIT).map_err(|error| self.unreadable(&error))
    }

    fn unreadable(&self, error: &io::Error) -> io::Error {
        let name = &self.name;
        let is_at_home = self.is_about_the_starter() && is_the_top(&self.top);
        io::Error::other(match error.kind() {
            io::ErrorKind::NotFound if is_at_home => format!(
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

    /// Judges a file, and hands the judgement to `read` while more calls can still be made on it.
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

fn is_the_top(folder: &Path) -> bool {
    folder.join("starter/Cargo.toml").is_file()
}

/// A path as one word of a command, in the shells that students use.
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
