//! The file being coached, and one check of it.

use common::Step;
use common::text::{decode, excerpt, read_limited};
use engine::{Compiler, Host, Rejection, Role, SOURCE_LIMIT, Source, Verdict, signals};
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, thread};
use suite::Plan;

const STARTER: &str = "starter/src/lib.rs";
const WORTH_A_NOTICE: Duration = Duration::from_secs(2);
/// The error that ends a check when the watched file is saved again.
pub const SUPERSEDED: io::ErrorKind = io::ErrorKind::Interrupted;

pub struct Session {
    path: PathBuf,
    name: String,
    pub compiler: Compiler,
    /// `cargo coach`, with this session's `--file` if it has one.
    pub command: String,
    /// Under `--watch`, the contents being checked.
    pub watched: Option<Vec<u8>>,
    announced: Cell<Option<Role>>,
}

pub struct Progress {
    pub source: Source,
    pub verdicts: Result<[Verdict; 9], Rejection>,
    pub warnings: Vec<&'static str>,
}

impl Progress {
    /// The first step that does not pass.
    pub fn current(&self) -> Option<(Step, &Verdict)> {
        let mut steps = Step::ALL.into_iter().zip(self.verdicts.as_ref().ok()?);
        steps.find(|(_, verdict)| !verdict.passed())
    }

    pub fn all_pass(&self) -> bool {
        self.verdicts.is_ok() && self.current().is_none()
    }
}

impl Session {
    pub fn open(file: Option<&Path>) -> io::Result<Session> {
        let mut command = String::from("cargo coach");
        let name = file.map_or(STARTER.into(), |file| excerpt(&file.to_string_lossy(), 300));
        let path = match file {
            Some(file) => {
                command += &format!(" --file {}", quoted(&name));
                file.to_path_buf()
            }
            None => {
                let here = env::current_dir()?;
                let is_top = |folder: &&Path| folder.join("starter/Cargo.toml").is_file();
                here.ancestors().find(is_top).unwrap_or(&here).join(STARTER)
            }
        };
        Ok(Session {
            path,
            name,
            compiler: Compiler::find()?,
            command,
            watched: None,
            announced: Cell::new(None),
        })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        read_limited(&self.path, SOURCE_LIMIT).map_err(|error| {
            io::Error::other(format!(
                "{} cannot be read: {error}.\n\
                 Run the coach in the assignment's folder, or name your file with --file PATH.",
                self.name
            ))
        })
    }

    pub fn saved_at(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    pub fn source(&self, bytes: &[u8]) -> Source {
        Source::new(&self.name, decode(bytes))
    }

    pub fn check(&self, bytes: &[u8]) -> io::Result<Progress> {
        // The cases are made while the compiler runs.
        thread::spawn(|| Step::ALL.map(Plan::of_step));
        self.announced.set(None);
        let source = self.source(bytes);
        let verdicts = signals::deferred(|| match self.compiler.build(&source, self)? {
            Ok(program) => engine::judge_until_stopped(&program).map(Ok),
            Err(rejection) => Ok(Err(rejection)),
        })?;
        let mut warnings = Vec::new();
        if str::from_utf8(bytes).is_err() || bytes.contains(&0) {
            warnings.push(
                "Warning: `cargo play` cannot read this file. Save it as UTF-8 in your editor.",
            );
        }
        if source.outline.defines_puzzle() && !source.outline.mounts_tests {
            warnings.push(
                "Warning: `cargo test` no longer runs the shared tests. End the file with:\n\
                 #[cfg(test)] suite::shared_tests!();",
            );
        }
        Ok(Progress {
            source,
            verdicts,
            warnings,
        })
    }
}

impl Host for Session {
    fn heartbeat(&self, role: Role, spent: Duration) -> io::Result<()> {
        if let Some(watched) = &self.watched
            && self.read().is_ok_and(|bytes| bytes != *watched)
        {
            return Err(SUPERSEDED.into());
        }
        if spent > WORTH_A_NOTICE
            && io::stderr().is_terminal()
            && self.announced.replace(Some(role)) != Some(role)
        {
            match role {
                Role::Compiler => writeln!(io::stderr(), "Still compiling ..."),
                Role::Program(step) => writeln!(
                    io::stderr(),
                    "Still checking {step}. Prints and sleeps make this slow ..."
                ),
            }?;
        }
        Ok(())
    }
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
