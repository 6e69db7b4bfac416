//! Confines students' code while it is compiled and run. The strongest confinement that works on
//! this machine is found by trying each kind.

pub mod budget;
#[cfg(target_os = "linux")]
mod linux;
mod mode;
#[cfg(target_os = "linux")]
mod syscalls;

use crate::terminal::warn;
use anyhow::{anyhow, bail};
use budget::Budget;
use cases::{Fields, Outcome};
use common::{Board, Call, Steps};
use engine::{Activity, Compiler, Host, Runner, Source};
use mode::{Account, Mode, NO_LANDLOCK};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, io};

/// How much confinement a command insists on before it runs students' code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Students' code must be kept away from the instructor's files, or nothing is graded.
    Required,
    /// Students' code can reach the instructor's files, but the resource limits and the system call
    /// filter still apply where they work. `--no-sandbox` chooses this.
    FilesOpen,
    /// Students' code gets whichever kinds of confinement the kernel has, and never runs as root.
    /// The Gradescope autograder uses this.
    Unprivileged,
}

impl Policy {
    /// The kinds of confinement that this policy accepts on this system, the strongest first.
    fn modes(self) -> &'static [Mode] {
        use Mode::{Bare, Calls, Files, Full, Limits};
        match self {
            Policy::Required if cfg!(target_os = "linux") => &[Full, Files],
            Policy::Required => &[],
            _ if !cfg!(target_os = "linux") => &[Bare],
            Policy::FilesOpen => &[Calls, Limits, Bare],
            Policy::Unprivileged => &[Full, Files, Calls, Limits],
        }
    }
}

/// Starts the compiler and students' programs under the strongest confinement that works on this
/// machine.
pub struct Sandbox {
    pub compiler: Compiler,
    /// A limit on the time and memory of the whole run, if it has one. Past the limit, marking
    /// stops with an error.
    pub budget: Option<Budget>,
    mode: Mode,
    account: Account,
}

impl Sandbox {
    /// Makes a sandbox with the strongest confinement that `policy` accepts and that works here.
    /// Prints a warning on standard error for each protection that is missing.
    pub fn new(policy: Policy) -> anyhow::Result<Sandbox> {
        let mut sandbox = Sandbox {
            compiler: Compiler::find()?,
            budget: None,
            mode: Mode::Bare,
            account: Account::Own,
        };
        #[cfg(target_os = "linux")]
        {
            sandbox.account = linux::account(&sandbox.compiler);
        }
        if policy == Policy::Unprivileged && sandbox.account == Account::Root {
            bail!(
                "Students' code would run as root, since `nobody` cannot use the temporary folder."
            );
        }
        let mut cause = anyhow!(NO_LANDLOCK);
        for &mode in policy.modes() {
            sandbox.mode = mode;
            match sandbox.try_out() {
                Ok(()) => {
                    for guard in mode.missing_guards(sandbox.account) {
                        warn(&format!("Missing guard: {guard}."));
                    }
                    return Ok(sandbox);
                }
                Err(error) => cause = error,
            }
        }
        if policy != Policy::Required {
            return Err(cause);
        }
        // If the test puzzle fails even with no confinement, something else is wrong, such as the
        // compiler. That error is then reported in place of one about confinement.
        sandbox.mode = Mode::Bare;
        sandbox.try_out()?;
        bail!(
            "Students' code cannot be kept away from your files on this machine: {cause}.\n{}\n\
             Otherwise, add --no-sandbox to go on with only the other limits.",
            how_to_confine_files(env::consts::OS)
        )
    }

    /// Checks that the sandbox's confinement works. It runs the compiler in each way that grading
    /// does, and then a test puzzle that tries to list `/`. A mode that confines files must stop
    /// that.
    fn try_out(&self) -> anyhow::Result<()> {
        let body = r#"panic!("{}", std::fs::read_dir("/").is_ok())"#;
        let source = Source::new("a trial", &engine::skeleton(body));
        self.compiler.check_itself(self)?;
        let build = self.compiler.build(&source, self)?;
        let (Some(program), []) = (&build.program, &build.broken_parts[..]) else {
            bail!("a trial did not build: {:?}", build.broken_parts);
        };
        let call = Fields::from_board(Board::GOAL).call(Call::GetMoves);
        match Runner::new(program, &Steps::new()).call(&call)?.0 {
            Outcome::Panicked(panic) if panic.message == "false" || !self.mode.confines_files() => {
                Ok(())
            }
            outcome => bail!("a trial was not confined: {outcome:?}"),
        }
    }
}

/// Tells an instructor what to do next when students' code cannot be kept away from their files.
/// `system` is the operating system, as [`env::consts::OS`] names it.
pub fn how_to_confine_files(system: &str) -> &'static str {
    if system == "linux" {
        "Use a kernel of 5.13 or later with Landlock switched on, or a container that does not \
         block Landlock."
    } else {
        "Grade in WSL2 (on Windows) or in Docker. See docs/containment.md."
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
        // The environment is cleared, except for the compiler in `Bare` (unconfined) mode: on macOS
        // and Windows the compiler needs its environment to find the linker.
        if self.mode != Mode::Bare || activity != Activity::Compiler {
            command
                .env_clear()
                .envs(env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        }
        #[cfg(target_os = "linux")]
        if self.mode != Mode::Bare {
            linux::confine(&mut command, self, activity, _scratch)?;
        }
        Ok(command)
    }

    fn heartbeat(&self, _: Activity, _: Duration) -> io::Result<()> {
        self.budget.as_ref().map_or(Ok(()), Budget::check)
    }
}
