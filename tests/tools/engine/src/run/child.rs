//! A child process that is watched while it runs, and never outlives its owner.

use crate::run::clock::{Clock, Time};
use crate::run::scratch::Scratch;
use crate::run::signals;
use common::Step;
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

const SHORTEST_NAP: Duration = Duration::from_millis(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);
const BETWEEN_INSPECTIONS: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// Runs in `build` inside the scratch folder, and writes only there.
    Compiler,
    /// Runs in `work`. It reads `build` and `calls`, and adds to `answers`.
    Program(Step),
}

/// What the coach and the grader each do differently round a child.
pub trait Host {
    /// A command that starts `executable`, confined if need be.
    fn command(
        &self,
        executable: &Path,
        _activity: Activity,
        _scratch: &Path,
    ) -> io::Result<Command> {
        Ok(Command::new(executable))
    }

    /// Called often while a child runs. An error abandons the check.
    fn heartbeat(&self, _activity: Activity, _spent: Duration) -> io::Result<()> {
        Ok(())
    }
}

/// A host that adds nothing, for code that is trusted.
pub struct Unconfined;

impl Host for Unconfined {}

pub enum State {
    Running(Time),
    Ended(ExitStatus),
    FilledTheFolder,
}

pub struct Child<'a> {
    process: process::Child,
    host: &'a dyn Host,
    activity: Activity,
    scratch: &'a Scratch,
    clock: Clock,
    started: Instant,
    inspected: Instant,
}

impl<'a> Child<'a> {
    pub fn start(
        command: &mut Command,
        host: &'a dyn Host,
        activity: Activity,
        scratch: &'a Scratch,
    ) -> io::Result<Child<'a>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let process = command.stdin(Stdio::null()).spawn()?;
        Ok(Child {
            clock: Clock::start(),
            process,
            host,
            activity,
            scratch,
            started: Instant::now(),
            inspected: Instant::now(),
        })
    }

    /// Waits a moment, then looks.
    pub fn poll(&mut self) -> io::Result<State> {
        thread::sleep((self.started.elapsed() / 60).clamp(SHORTEST_NAP, LONGEST_NAP));
        signals::check()?;
        if let Some(status) = self.process.try_wait()? {
            return Ok(State::Ended(status));
        }
        let time = self.clock.read(&self.process);
        if self.inspected.elapsed() > BETWEEN_INSPECTIONS {
            self.inspected = Instant::now();
            self.host.heartbeat(self.activity, time.charged())?;
            if self.scratch.overflows() {
                return Ok(State::FilledTheFolder);
            }
        }
        Ok(State::Running(time))
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        // SAFETY: this takes no pointers. The group is the one made for this child.
        #[cfg(unix)]
        unsafe {
            libc::killpg(self.process.id() as i32, libc::SIGKILL);
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
