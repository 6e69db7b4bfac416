//! Runs `rustc` once, within limits on time and disk space, on a student's file or on the `harness`
//! library that is linked to it for testing.

use super::diagnostic::{self, Diagnostic, Level};
use super::toolchain::{find_linker, find_rustc, no_compiler};
use crate::run::child::{Activity, Child, Host, State, Unconfined};
use crate::run::scratch::Scratch;
use common::text::excerpt;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, io};

pub const COMPILE_LIMIT: Duration = Duration::from_secs(20);
/// How many bytes of the compiler's messages are read: 4 MiB.
const MESSAGES_KEPT: u64 = 4 << 20;
/// The name under which the `lib.rs` of the kit's `harness` library is compiled. The student's file
/// is called `lib.rs`, and a panic in the harness must not be taken for a panic in that file.
const HARNESS_ROOT: &str = "harness.rs";
const HARNESS_LIBRARY: &str = "libharness.rlib";
const HARNESS_SOURCES: [(&str, &str); 9] = [
    (HARNESS_ROOT, include_str!("../../harness/src/lib.rs")),
    ("memory.rs", include_str!("../../harness/src/memory.rs")),
    ("model.rs", include_str!("../../harness/src/model.rs")),
    ("outbox.rs", include_str!("../../harness/src/outbox.rs")),
    ("prints.rs", include_str!("../../harness/src/prints.rs")),
    ("serve.rs", include_str!("../../harness/src/serve.rs")),
    ("stand_in.rs", include_str!("../../harness/src/stand_in.rs")),
    ("common.rs", include_str!("../../../../common/src/step.rs")),
    ("wire.rs", include_str!("../../harness/src/wire.rs")),
];

pub enum Target {
    /// Compile an executable. `harness` is the crate name by which its text refers to the kit's
    /// library that runs the test calls.
    Program { harness: String, lints: Lints },
    /// Compile a library, only to see which errors the file has.
    Library,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lints {
    AsUsual,
    /// All lints are switched off, which also makes the compile quicker.
    Allowed,
}

/// The result of one run of `rustc`.
pub enum Compiled {
    /// The code compiled, with these warnings.
    Yes(Vec<Diagnostic>),
    /// The code did not compile, because of these errors.
    No(Vec<Diagnostic>),
    /// The compiler was stopped, because it computed for too long or filled its temporary folder.
    GaveUp,
}

impl Compiled {
    /// Turns a failed compile into an error about this computer. Use this only on the kit's own
    /// code, which is known to compile.
    pub fn or_blame_the_machine(self) -> io::Result<()> {
        let cause = match self {
            Compiled::Yes(_) => return Ok(()),
            Compiled::GaveUp => "it took too long".into(),
            Compiled::No(errors) => {
                let mut messages = Vec::new();
                for error in &errors {
                    messages.push(error.message.as_str());
                    messages.extend(error.children.last().map(|child| child.message.as_str()));
                }
                messages.join(": ")
            }
        };
        Err(io::Error::other(format!(
            "Rust cannot build even an empty program here: {}\n\
             Check that its linker is installed (see the README) and that the disk is not full.",
            excerpt(&cause, 400)
        )))
    }
}

pub struct Compiler {
    pub rustc: PathBuf,
    /// The linker that Cargo has been told to use, if any.
    pub linker: Option<PathBuf>,
    /// The bytes of the compiled `harness` library, which is linked to each student's file to run
    /// the test calls.
    harness: Vec<u8>,
}

impl Compiler {
    /// Finds `rustc`, and compiles `harness`, the library that is linked to each student's file,
    /// unless an earlier run has cached it.
    pub fn find() -> io::Result<Compiler> {
        let mut compiler = Compiler {
            rustc: find_rustc()?,
            linker: find_linker(),
            harness: Vec::new(),
        };
        let kept = compiler.kept_harness();
        compiler.harness = match kept.as_ref().and_then(|path| fs::read(path).ok()) {
            Some(library) => library,
            None => {
                let library = compiler.build_harness()?;
                // A failure to cache the compiled library is ignored, since it only makes the next
                // run slower.
                let _ = kept.map(|path| keep(&path, &library));
                library
            }
        };
        Ok(compiler)
    }

    /// The path at which `harness`, the library that is linked to each student's file, is cached
    /// once compiled: beside this executable, so in Cargo's `target` folder. The name holds a hash
    /// of the harness's sources and of the compiler's path and date, so a stale copy is never used.
    fn kept_harness(&self) -> Option<PathBuf> {
        let mut hasher = DefaultHasher::new();
        let modified = self.rustc.metadata().ok()?.modified().ok()?;
        // Use whole seconds, because a container's image keeps a file's time only to the second.
        let installed = modified.duration_since(UNIX_EPOCH).ok()?.as_secs();
        (HARNESS_SOURCES, &self.rustc, installed).hash(&mut hasher);
        let name = format!("harness-{:016x}.rlib", hasher.finish());
        Some(env::current_exe().ok()?.with_file_name(name))
    }

    fn build_harness(&self) -> io::Result<Vec<u8>> {
        let scratch = Scratch::new()?;
        let files = HARNESS_SOURCES.map(|(name, text)| (name, text.as_bytes()));
        let flags = [
            HARNESS_ROOT,
            "--crate-type=rlib",
            "--cfg=in_a_puzzle",
            "-Copt-level=2",
            "-Cembed-bitcode=no",
        ];
        self.run(&files, &flags, &Unconfined, &scratch)?
            .or_blame_the_machine()?;
        fs::read(scratch.compiled())
    }

    pub(super) fn compile(
        &self,
        text: &str,
        target: Target,
        host: &dyn Host,
        scratch: &Scratch,
    ) -> io::Result<Compiled> {
        let mut files = vec![(diagnostic::FILE, text.as_bytes())];
        let mut flags = vec![diagnostic::FILE, "--crate-name=starter", "-Adead_code"];
        let Target::Program { harness, lints } = target else {
            // Ask for an object file. `rustc` moves any other kind of output between folders, which
            // the grader's sandbox cannot allow on Linux 5.13 to 5.18.
            flags.extend(["--crate-type=lib", "--emit=obj"]);
            return self.run(&files, &flags, host, scratch);
        };
        files.push((HARNESS_LIBRARY, &self.harness));
        let harness = format!("--extern={harness}={HARNESS_LIBRARY}");
        // A program this small compiles faster as one codegen unit, and links faster without
        // symbols.
        flags.extend([&harness, "-Ccodegen-units=1", "-Cstrip=symbols"]);
        if lints == Lints::Allowed {
            flags.push("--cap-lints=allow");
        }
        self.run(&files, &flags, host, scratch)
    }

    fn run(
        &self,
        files: &[(&str, &[u8])],
        flags: &[&str],
        host: &dyn Host,
        scratch: &Scratch,
    ) -> io::Result<Compiled> {
        let folder = scratch.path().join("build");
        fs::create_dir(&folder)?;
        for (name, bytes) in files {
            fs::write(folder.join(name), bytes)?;
        }
        let mut command = host.command(&self.rustc, Activity::Compiler, scratch.path())?;
        command
            .args(flags)
            .args(["--edition=2024", "--error-format=json"])
            .args(["-o", &format!("puzzle{EXE_SUFFIX}")])
            .env("CARGO_PKG_NAME", "starter")
            .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"))
            .env("TMPDIR", &folder)
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(File::create(scratch.path().join("messages"))?);
        if let Some(linker) = &self.linker {
            let mut flag = OsString::from("-Clinker=");
            flag.push(linker);
            command.arg(flag);
        }
        let mut child =
            Child::start(&mut command, host, Activity::Compiler, scratch).map_err(no_compiler)?;
        let status = loop {
            match child.poll()? {
                State::Ended(status) => break status,
                State::Running(time) if time.charged() < COMPILE_LIMIT => {}
                State::Running(time) if time.was_mostly_waiting() => return Err(stalled()),
                _ => return Ok(Compiled::GaveUp),
            }
        };
        let messages = scratch.start_of("messages", MESSAGES_KEPT)?;
        let all = messages.lines().filter_map(Diagnostic::read);
        let only = |level| all.filter(|said| said.level == level).collect();
        if status.success() {
            Ok(Compiled::Yes(only(Level::Warning)))
        } else {
            Ok(Compiled::No(only(Level::Error)))
        }
    }
}

/// Caches the bytes of a compiled library at `path`. The file is written under another name and
/// then renamed, so that another run never reads half of it.
fn keep(path: &Path, library: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension(process::id().to_string());
    File::create_new(&unfinished)?.write_all(library)?;
    fs::rename(unfinished, path)
}

fn stalled() -> io::Error {
    io::Error::other(format!(
        "The Rust compiler or its linker stalled for {COMPILE_LIMIT:?}. The fault is this computer's, not the file's.\n\
         Close other programs and try again. A virus scanner or a full disk can cause it."
    ))
}
