//! Starts and watches a child process, and kills it when its `Child` is dropped.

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
/// How often `Host::heartbeat` is called and the size of a child process's temporary folder is
/// checked.
const BETWEEN_INSPECTIONS: Duration = Duration::from_millis(50);

/// What a child process is for, which decides the files that it needs to reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    /// The child is `rustc`. It runs in the `build` folder inside the temporary folder, and writes
    /// only there.
    Compiler,
    /// The child is the student's program, testing this step. It runs in the `work` folder, reads
    /// the `build` folder and the `calls` file, and appends to the `answers` file.
    Program(Step),
}

/// The hooks through which the tool that uses the engine controls child processes. For example, the
/// grader starts each child in a sandbox.
pub trait Host {
    /// Makes the command that starts `executable`. A host can override this to run it in a sandbox.
    fn command(
        &self,
        executable: &Path,
        _activity: Activity,
        _scratch: &Path,
    ) -> io::Result<Command> {
        Ok(Command::new(executable))
    }

    /// The engine calls this often while a child runs, with the time that counts against the
    /// child's limit so far. Returning an error stops the child and abandons the judging.
    fn heartbeat(&self, _activity: Activity, _spent: Duration) -> io::Result<()> {
        Ok(())
    }
}

/// A host that runs child processes with no sandbox, for code that is trusted.
pub struct Unconfined;

impl Host for Unconfined {}

pub enum State {
    Running(Time),
    Ended(ExitStatus),
    /// The child has written too many bytes or files to its temporary folder.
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

    /// Sleeps for 1 to 10 ms, longer as the child gets older, and then reports the child's state.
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
        // SAFETY: `killpg` takes no pointers, and the process group was made for this child alone.
        #[cfg(unix)]
        unsafe {
            libc::killpg(self.process.id() as i32, libc::SIGKILL);
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
