//! Chooses the strongest confinement that works on this machine, by trying it.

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// Refuse to go on without file confinement.
    Required,
    /// `--no-sandbox`.
    FilesOpen,
    /// Whatever the kernel has, but never students' code as root.
    Unprivileged,
}

impl Policy {
    /// The strongest first.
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

pub struct Sandbox {
    pub compiler: Compiler,
    /// Once this is spent, every check is abandoned.
    pub budget: Option<Budget>,
    mode: Mode,
    account: Account,
}

impl Sandbox {
    /// Names the guards that are missing on standard error.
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
        // If a trial fails with no guard at all, the guards are not the trouble.
        sandbox.mode = Mode::Bare;
        sandbox.try_out()?;
        bail!(
            "Students' code cannot be kept away from your files on this machine: {cause}.\n\
             Grade on Linux, or add --no-sandbox to go on with only the other limits."
        )
    }

    /// Makes every kind of compile, and runs a puzzle that reports whether it can look outside its folder.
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

impl Host for Sandbox {
    fn command(
        &self,
        executable: &Path,
        activity: Activity,
        _scratch: &Path,
    ) -> io::Result<Command> {
        let mut command = Command::new(executable);
        // Elsewhere the compiler needs its environment to find the linker.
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
