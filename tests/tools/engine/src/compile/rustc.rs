//! Finds `rustc`, and runs it once, within limits.

use super::diagnostic::{self, Diagnostic, Level};
use crate::run::child::{Activity, Child, Host, State, Unconfined};
use crate::run::scratch::Scratch;
use common::text::excerpt;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, fmt, io};

/// The Rust that built the kit, such as `1.95.0`. Cargo builds it again when that changes.
pub const RUST_VERSION: &str = env!("RUST_VERSION");
/// Where a handout says which Rust will mark it.
pub const MARKING_RUST_FILE: &str = "tests/marking-rust.txt";
pub const COMPILE_LIMIT: Duration = Duration::from_secs(20);
const MESSAGES_KEPT: u64 = 4 << 20;
/// Not `lib.rs`, so that a panic in it is not taken for one in the student's file.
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
    /// With the name by which it knows the harness.
    Program { harness: String, lints: Lints },
    /// For its errors only.
    Library,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lints {
    AsUsual,
    /// None is looked for, which is quicker too.
    Allowed,
}

pub enum Compiled {
    /// With its warnings.
    Yes(Vec<Diagnostic>),
    No(Vec<Diagnostic>),
    /// The compiler was still computing when its time or its folder ran out.
    GaveUp,
}

impl Compiled {
    /// For the kit's own code, which is known to be right.
    pub fn or_blame_the_machine(self) -> io::Result<()> {
        let cause = match self {
            Compiled::Yes(_) => return Ok(()),
            Compiled::GaveUp => "it took too long".into(),
            Compiled::No(errors) => {
                let parts = errors
                    .iter()
                    .flat_map(|error| [error].into_iter().chain(error.children.last()));
                parts
                    .map(|part| &*part.message)
                    .collect::<Vec<_>>()
                    .join(": ")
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
    /// The harness, as a library.
    harness: Vec<u8>,
}

impl Compiler {
    /// Finds the compiler, and builds the harness unless an earlier run has kept it.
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
                // If it cannot be kept, the next run is only slower.
                let _ = kept.map(|path| keep(&path, &library));
                library
            }
        };
        Ok(compiler)
    }

    /// Beside this program, so in Cargo's `target` folder, under a name for this compiler alone.
    fn kept_harness(&self) -> Option<PathBuf> {
        let mut hasher = DefaultHasher::new();
        let modified = self.rustc.metadata().ok()?.modified().ok()?;
        // A container's image keeps a file's time only to the second.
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
            // Any other output is moved between folders, which Linux 5.13 to 5.18 cannot confine.
            flags.extend(["--crate-type=lib", "--emit=obj"]);
            return self.run(&files, &flags, host, scratch);
        };
        files.push((HARNESS_LIBRARY, &self.harness));
        let harness = format!("--extern={harness}={HARNESS_LIBRARY}");
        // So small a program is quicker to compile in one piece, and to link without symbols.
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
            command.arg(OsString::from_iter([
                "-Clinker=".as_ref(),
                linker.as_os_str(),
            ]));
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
        Ok(match status.success() {
            true => Compiled::Yes(only(Level::Warning)),
            false => Compiled::No(only(Level::Error)),
        })
    }
}

/// The one that `RUSTC` names, or else the one beside the Cargo that is running, or on the `PATH`.
/// If that is only rustup's proxy, which would cost time on each run, it is asked for the real one.
pub fn find_rustc() -> io::Result<PathBuf> {
    let name = format!("rustc{EXE_SUFFIX}");
    let beside_cargo = env::var_os("CARGO").map(|cargo| Path::new(&cargo).with_file_name(&name));
    let named = env::var_os("RUSTC").map(PathBuf::from);
    let rustc = named
        .or(beside_cargo.filter(|it| it.is_file()))
        .unwrap_or("rustc".into());
    if rustc.is_absolute() && rustc.is_file() && rustc.with_file_name("../lib/rustlib").is_dir() {
        return Ok(rustc);
    }
    let mut ask = Command::new(rustc);
    let said = ask
        .args(["--print", "sysroot"])
        .output()
        .map_err(no_compiler)?;
    if !said.status.success() {
        return Err(no_compiler(String::from_utf8_lossy(&said.stderr).trim()));
    }
    let sysroot = PathBuf::from(String::from_utf8_lossy(&said.stdout).trim());
    Ok(sysroot.join("bin").join(name))
}

/// With its whole path, since the compiler runs in another folder, and perhaps with another `PATH`.
fn find_linker() -> Option<PathBuf> {
    let named = PathBuf::from(option_env!("CONFIGURED_LINKER")?);
    if named.components().count() > 1 {
        return std::path::absolute(named).ok();
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&folders).map(|folder| folder.join(&named));
    places.find(|place| place.is_file()).or(Some(named.clone()))
}

/// Renames it into place, since another run may be reading it.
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

fn no_compiler(cause: impl fmt::Display) -> io::Error {
    io::Error::other(format!(
        "The Rust compiler, rustc, did not start: {cause}.\n\
         Install Rust from https://rustup.rs, then open a new terminal."
    ))
}
