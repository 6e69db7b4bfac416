//! Chooses the strongest confinement that works on this machine, by trying it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod syscalls;

use anyhow::{anyhow, bail};
use common::Steps;
use common::{Board, Call};
use engine::{Activity, Compiler, Host, Runner, Source};
use std::io;
use std::path::Path;
use std::process::Command;
use suite::{Fields, Outcome};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Refuse to go on without file confinement.
    Required,
    /// `--no-sandbox`.
    FilesOpen,
    /// Whatever the kernel has, but never students' code as root.
    Unprivileged,
}

/// The guards in use, beyond the coach's own limits on time, memory and output.
#[derive(Debug, Clone, Copy, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
struct Guards {
    /// A cleared environment and resource limits.
    limits: bool,
    files: bool,
    syscalls: bool,
    /// When the grader is root, these run as `nobody`.
    demote_program: bool,
    demote_compiler: bool,
}

pub struct Sandbox {
    pub compiler: Compiler,
    guards: Guards,
}

impl Sandbox {
    /// Names the guards that are missing on standard error.
    pub fn new(policy: Policy) -> anyhow::Result<Sandbox> {
        let mut sandbox = Sandbox {
            compiler: Compiler::find()?,
            guards: Guards::default(),
        };
        let mut cause = anyhow!("it needs Linux 5.13 or later, with Landlock switched on");
        for guards in choices(policy) {
            sandbox.guards = guards;
            match sandbox.try_out() {
                Ok(()) => {
                    missing(guards)
                        .iter()
                        .for_each(|guard| crate::terminal::warn(guard));
                    return Ok(sandbox);
                }
                Err(error) => cause = error,
            }
        }
        if policy != Policy::Required {
            return Err(cause);
        }
        // If a trial fails with no guard at all, the guards are not the trouble.
        sandbox.guards = Guards::default();
        sandbox.try_out()?;
        bail!(
            "Students' code cannot be kept away from your files on this machine: {cause}.\n\
             Grade on Linux, or add --no-sandbox to go on with only the other limits."
        )
    }

    /// Makes every kind of compile, and runs a puzzle that reports whether it can read a file outside its folder.
    fn try_out(&self) -> anyhow::Result<()> {
        let body = r#"panic!("{}", std::fs::read("/etc/passwd").is_ok())"#;
        let source = Source::new("a trial", &engine::skeleton(body));
        self.compiler.check_itself(self)?;
        let build = self.compiler.build(&source, self)?;
        let (Some(program), []) = (&build.program, &build.faults[..]) else {
            bail!("a trial did not build: {:?}", build.faults);
        };
        let call = Fields::of(Board::GOAL).call(Call::GetMoves);
        match Runner::new(program, &Steps::new()).call(&call)?.0 {
            Outcome::Panicked(panic) if panic.message == "false" || !self.guards.files => Ok(()),
            outcome => bail!("a trial was not confined: {outcome:?}"),
        }
    }
}

impl Host for Sandbox {
    fn command(
        &self,
        executable: &Path,
        activity: Activity,
        _scratch: &Path,
    ) -> io::Result<Command> {
        let mut command = Command::new(executable);
        // Elsewhere the compiler needs its environment to find the linker.
        if self.guards.limits || activity != Activity::Compiler {
            command
                .env_clear()
                .envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        }
        #[cfg(target_os = "linux")]
        if self.guards.limits {
            linux::confine(
                &mut command,
                self.guards,
                activity,
                _scratch,
                &self.compiler,
            )?;
        }
        Ok(command)
    }
}

/// The strongest first.
fn choices(policy: Policy) -> Vec<Guards> {
    let mut choices = Vec::new();
    #[cfg(target_os = "linux")]
    choices.extend(linux::choices());
    choices.push(Guards::default());
    choices.retain(|guards| match policy {
        Policy::Required => guards.files,
        Policy::FilesOpen => !guards.files,
        Policy::Unprivileged => guards.demote_program || !is_root(),
    });
    choices
}

fn is_root() -> bool {
    // SAFETY: this takes nothing and cannot fail.
    #[cfg(target_os = "linux")]
    return unsafe { libc::geteuid() } == 0;
    #[cfg(not(target_os = "linux"))]
    false
}

fn missing(guards: Guards) -> Vec<String> {
    let gaps = [
        (
            !guards.files,
            "file confinement, so students' code can read and change your files",
        ),
        (
            !guards.syscalls,
            "the system call filter, so students' code may use the network, send signals and start processes",
        ),
        (
            !guards.limits,
            "the kernel's limits on memory, file size and processes",
        ),
        (
            is_root() && !guards.demote_program,
            "a change of user, so students' code runs as root, with no limit on threads",
        ),
    ];
    let gaps = gaps.into_iter().filter(|(is_missing, _)| *is_missing);
    gaps.map(|(_, guard)| format!("Missing guard: {guard}."))
        .collect()
}
