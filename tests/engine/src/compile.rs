//! Turns one file into a [`Program`] with `rustc` alone, or says why that cannot be done.

use crate::run::child::{Child, State};
use crate::source::interface::Part;
use crate::{Host, Outline, Program, Role, Scratch};
use common::text::{excerpt, printable};
use serde_json::Value;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fmt, io};

pub const SOURCE_LIMIT: u64 = 1 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(20);
const MESSAGES_KEPT: u64 = 4 << 20;
const PROBE: &str = include_str!("run/probe.rs");
const HARNESS: &str = include_str!("run/harness.rs");
const HARNESS_NAME: &str = "eight_puzzle_harness";
/// Where in the scratch folder a compile finds a harness that was built ahead.
pub const HARNESS_LIBRARY: &str = "build/libeight_puzzle_harness.rlib";
/// Linking is quicker without symbols.
const STRIP: &str = "-Cstrip=symbols";
const ONE_FILE_ONLY: &str =
    "\nOnly this one file is checked and marked, so keep all your code in it.";

/// A student's file.
pub struct Source {
    /// Its path, as the student knows it.
    pub name: String,
    text: String,
    pub(crate) line_count: usize,
    pub outline: Outline,
}

impl Source {
    pub fn new(name: &str, text: String) -> Source {
        Source {
            name: excerpt(name, 300),
            line_count: text.split('\n').count(),
            outline: Outline::of(&text),
            text,
        }
    }
}

/// Why no step can be judged.
#[derive(Debug)]
pub enum Rejection {
    /// The compiler's own errors.
    CompileError(Vec<String>),
    /// The compiler passed its limit on time or memory.
    CompilerGaveUp,
    /// Each change, with the right form beside it.
    InterfaceChanged(Vec<String>),
}

pub struct Compiler {
    pub rustc: PathBuf,
    /// The harness as a library, if it has been built ahead.
    harness: Option<Vec<u8>>,
}

struct Diagnostic {
    rendered: String,
    lines: Vec<usize>,
}

enum Compiled {
    Yes,
    No(Vec<Diagnostic>),
    TimedOut,
}

impl Compiled {
    /// For the kit's own code, which is known to be right.
    fn or_blame_the_machine(self) -> io::Result<()> {
        let cause: String = match self {
            Compiled::Yes => return Ok(()),
            Compiled::TimedOut => "it took too long".into(),
            Compiled::No(errors) => errors.into_iter().map(|error| error.rendered).collect(),
        };
        Err(io::Error::other(format!(
            "Rust cannot build even an empty program here: {}\n\
             Check that its linker is installed (see the README) and that the disk is not full.",
            excerpt(&cause, 400)
        )))
    }
}

impl Compiler {
    /// Finds the compiler itself, since going through rustup's stand-in costs time on each run.
    pub fn find() -> io::Result<Compiler> {
        let name = format!("rustc{EXE_SUFFIX}");
        let named = env::var_os("RUSTC");
        if let (None, Some(cargo)) = (&named, env::var_os("CARGO")) {
            let rustc = Path::new(&cargo).with_file_name(&name);
            if rustc.is_file() && rustc.with_file_name("../lib/rustlib").is_dir() {
                return Ok(Compiler {
                    rustc,
                    harness: None,
                });
            }
        }
        let mut ask = Command::new(named.unwrap_or("rustc".into()));
        let said = ask
            .args(["--print", "sysroot"])
            .output()
            .map_err(no_compiler)?;
        if !said.status.success() {
            return Err(no_compiler(String::from_utf8_lossy(&said.stderr).trim()));
        }
        let sysroot = PathBuf::from(String::from_utf8_lossy(&said.stdout).trim());
        let rustc = sysroot.join("bin").join(name);
        Ok(Compiler {
            rustc,
            harness: None,
        })
    }

    /// Builds the harness now, so that no later compile has to.
    pub fn build_harness(&mut self, host: &dyn Host) -> io::Result<()> {
        let scratch = Scratch::new()?;
        let flags = ["--crate-type=rlib", "-Copt-level=1", "-Cembed-bitcode=no"];
        self.run(HARNESS_NAME, HARNESS, &flags, host, &scratch)?
            .or_blame_the_machine()?;
        self.harness = Some(fs::read(scratch.compiled())?);
        Ok(())
    }

    /// The outer error is a fault of the machine; the inner one, of the file.
    pub fn build<'a>(
        &self,
        source: &'a Source,
        host: &'a dyn Host,
    ) -> io::Result<Result<Program<'a>, Rejection>> {
        let scratch = Scratch::new()?;
        let rustc = |text: &str, flags: &[&str]| self.run("starter", text, flags, host, &scratch);
        // On the student's first line, so that every line keeps its number.
        let comment = if source.text.starts_with("#!/") {
            "//"
        } else {
            ""
        };
        let harness = match self.harness {
            Some(_) => format!("extern crate {HARNESS_NAME};"),
            None => format!("mod {HARNESS_NAME} {{\n{HARNESS}}}"),
        };
        let joined = format!("#![no_main] {comment}{}\n{PROBE}{harness}", source.text);
        let mut changed = Part::with_other_visibility(&source.outline);

        if source.outline.ends_with_an_item && changed.is_empty() {
            match rustc(&joined, &[STRIP])? {
                Compiled::Yes => return Ok(Ok(Program::new(source, host, scratch))),
                Compiled::TimedOut => return Ok(Err(Rejection::CompilerGaveUp)),
                Compiled::No(_) => {}
            }
        }
        // Alone, the file gives the errors that Cargo would, and none about the probe.
        match rustc(&source.text, &["--crate-type=lib"])? {
            Compiled::Yes => {}
            Compiled::No(errors) if errors.iter().any(|error| !error.lines.is_empty()) => {
                let path = format!("> {}:", source.name);
                let shown = errors
                    .iter()
                    .map(|error| error.rendered.replace("> lib.rs:", &path));
                let shown = shown.map(|error| match error.starts_with("error[E0583]") {
                    true => error + ONE_FILE_ONLY,
                    false => error,
                });
                return Ok(Err(Rejection::CompileError(shown.collect())));
            }
            _ => {
                return self
                    .check_itself(host)
                    .map(|()| Err(Rejection::CompilerGaveUp));
            }
        }
        // The student's own lints, such as `forbid(unsafe_code)`, are not meant for the probe.
        let errors = match rustc(&joined, &[STRIP, "--cap-lints=allow"])? {
            Compiled::Yes if changed.is_empty() => {
                return Ok(Ok(Program::new(source, host, scratch)));
            }
            Compiled::Yes => Vec::new(),
            Compiled::TimedOut => return Ok(Err(Rejection::CompilerGaveUp)),
            Compiled::No(errors) => errors,
        };
        let probe_line = |line: &usize| PROBE.lines().nth(line.checked_sub(source.line_count + 1)?);
        let lines = errors.iter().flat_map(|error| &error.lines);
        changed.extend(lines.filter_map(probe_line).filter_map(Part::checked_by));
        changed.sort();
        changed.dedup();
        let mut changes: Vec<String> = changed
            .iter()
            .map(|part| part.describe(&source.outline))
            .collect();
        if changes.is_empty() {
            self.check_itself(host)?;
            changes.push(
                "The file compiles alone, but not as a program with the tests.\n  \
                 Remove any `extern` block, `no_mangle`, `no_std` or `global_allocator`."
                    .into(),
            );
        }
        Ok(Err(Rejection::InterfaceChanged(changes)))
    }

    /// Fails unless an empty program builds, so that a broken machine is not blamed on a student.
    pub fn check_itself(&self, host: &dyn Host) -> io::Result<()> {
        let scratch = Scratch::new()?;
        self.run("empty", "fn main() {}", &[STRIP], host, &scratch)?
            .or_blame_the_machine()
    }

    fn run(
        &self,
        crate_name: &str,
        text: &str,
        flags: &[&str],
        host: &dyn Host,
        scratch: &Scratch,
    ) -> io::Result<Compiled> {
        let folder = scratch.path().join("build");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("lib.rs"), text)?;
        if let Some(harness) = &self.harness {
            fs::write(scratch.path().join(HARNESS_LIBRARY), harness)?;
        }
        let mut command = host.command(&self.rustc, Role::Compiler, scratch.path())?;
        command
            // Not `--extern`, which the student's own code and lints would see.
            .args(self.harness.is_some().then_some("-Lcrate=."))
            .args(["lib.rs", "--edition=2024", "-Adead_code"])
            .args(["--crate-name", crate_name])
            .args(["--error-format=json", "-o", &format!("puzzle{EXE_SUFFIX}")])
            .args(flags)
            .env("CARGO_PKG_NAME", "starter")
            .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"))
            .env("TMPDIR", &folder)
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(File::create(scratch.path().join("messages"))?);
        let mut child =
            Child::start(&mut command, host, Role::Compiler, scratch).map_err(no_compiler)?;
        loop {
            match child.poll()? {
                State::Ended(status) if status.success() => return Ok(Compiled::Yes),
                State::Ended(_) => break,
                State::Running { spent } if spent < TIME_LIMIT => {}
                _ => return Ok(Compiled::TimedOut),
            }
        }
        let messages = scratch.start_of("messages", MESSAGES_KEPT)?;
        Ok(Compiled::No(
            messages.lines().filter_map(error_in).collect(),
        ))
    }
}

/// Reads one line of `rustc`'s output. A line that is not JSON comes from a crash.
fn error_in(line: &str) -> Option<Diagnostic> {
    let Ok(message) = serde_json::from_str::<Value>(line) else {
        let (rendered, lines) = (excerpt(line, 200), Vec::new());
        return Some(Diagnostic { rendered, lines });
    };
    let is_summary = message["message"].as_str()?.starts_with("aborting due to");
    if message["level"] != "error" || is_summary {
        return None;
    }
    let spans = message["spans"]
        .as_array()?
        .iter()
        .filter(|span| span["is_primary"] == true);
    Some(Diagnostic {
        rendered: printable(message["rendered"].as_str()?.trim_end()),
        lines: spans
            .filter_map(|span| Some(span["line_start"].as_u64()? as usize))
            .collect(),
    })
}

fn no_compiler(cause: impl fmt::Display) -> io::Error {
    io::Error::other(format!(
        "The Rust compiler, rustc, did not start: {cause}.\n\
         Install Rust from https://rustup.rs, then open a new terminal."
    ))
}
