//! Runs a student's compiled file once as a child process, and collects its answers.

use super::child::{Child, State};
use super::clock::Time;
use crate::run::child::{Activity, Host};
use crate::run::scratch::Scratch;
use crate::source::Source;
use cases::{Case, Stop, Watcher};
use common::text::printable;
use common::{PerStep, Step, Steps};
use harness::parent::{self, Listener};
use harness::wire::{ANSWERS, CALLS, OUT_OF_MEMORY, Settings};
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

/// How long a student's program may take to start. The limit is generous because a virus scanner
/// can hold up a new program for a long time.
const START_LIMIT: Duration = Duration::from_secs(30);
const PRINTS: &str = "prints";
/// How many bytes are kept of what a student's code prints in one run. Anything more is dropped.
pub const PRINTS_KEPT: u64 = 64 * 1024;

/// The time limits for one run of a student's program.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The longest that the program may go without answering a call before it counts as stuck.
    pub silence: Duration,
    /// The time that a whole run is allowed at first. Each answered call adds `per_answer` to the
    /// allowance.
    pub head_start: Duration,
    pub per_answer: Duration,
}

/// How one run of a student's program went, apart from the answers themselves.
#[derive(Default)]
pub struct RunSummary {
    pub answered: usize,
    /// Why the program stopped before answering the next call, or `None` if it gave every answer
    /// that was wanted.
    pub stop: Option<Stop>,
    /// For each step, the other steps whose methods it called.
    pub called: PerStep<Steps>,
    pub time: Time,
}

/// A student's file compiled with the code that makes the test calls, in the temporary folder where
/// it runs.
pub struct Program<'a> {
    source: &'a Source,
    host: &'a dyn Host,
    scratch: Scratch,
}

impl<'a> Program<'a> {
    pub(crate) fn new(source: &'a Source, host: &'a dyn Host, scratch: Scratch) -> Program<'a> {
        Program {
            source,
            host,
            scratch,
        }
    }

    /// Reads the first `PRINTS_KEPT` bytes that the last run printed, and deletes the file of
    /// prints. That run must have had `shows_prints` set.
    pub(super) fn take_prints(&self) -> io::Result<String> {
        let text = self.scratch.start_of(PRINTS, PRINTS_KEPT)?;
        let _ = fs::remove_file(self.scratch.path().join(PRINTS));
        Ok(printable(&text.replace("\r\n", "\n")))
    }

    /// Starts the program on `cases`, and passes each outcome to `watcher` as it arrives. The run
    /// ends when every case is answered, `watcher` returns `Break`, or the program dies or exceeds
    /// a limit.
    pub(super) fn run(
        &self,
        cases: &[Case],
        settings: Settings,
        limits: Limits,
        watcher: &mut Watcher,
    ) -> io::Result<RunSummary> {
        let calls = parent::calls(settings, cases);
        let (mut child, mut answers) = self.start(cases[0].call.step(), &calls, settings)?;
        let mut listener = Listener::new(cases, self.source.line_at(usize::MAX));
        let (mut unread, mut time) = (Vec::new(), Time::default());
        let (mut ready_at, mut heard_at) = (None, Duration::ZERO);
        let stop = 'run: loop {
            let state = child.poll()?;
            if let State::Running(latest) = state {
                time = latest;
            }
            let (now, answered) = (time.charged(), listener.answered);
            while (&mut answers).take(1 << 16).read_to_end(&mut unread)? > 0 {
                match listener.hear(&unread, watcher) {
                    ControlFlow::Continue(heard) => drop(unread.drain(..heard)),
                    ControlFlow::Break(stop) => break 'run stop,
                }
            }
            if listener.answered > answered || ready_at.is_none() {
                heard_at = now;
            }
            ready_at = ready_at.or(listener.is_ready.then_some(now));
            let allowance = limits.head_start + limits.per_answer * listener.answered as u32;
            let stop = match (state, ready_at) {
                (State::Running(_), None) if now < START_LIMIT => continue,
                (_, None) => return Err(cannot_start("it never became ready")),
                (State::Ended(status), _) => cause_of(status),
                (State::FilledTheFolder, _) => Stop::Flood,
                _ if now - heard_at > limits.silence => Stop::Stuck,
                (_, Some(ready_at)) if now - ready_at > allowance => Stop::TooSlow,
                _ => continue,
            };
            break Some(stop);
        };
        Ok(RunSummary {
            answered: listener.answered,
            stop,
            called: listener.called,
            time,
        })
    }

    /// Whether the program, given the encoded `calls`, writes exactly the bytes `right` as its
    /// answers within `time`.
    pub(crate) fn gives_exactly(
        &self,
        step: Step,
        calls: &[u8],
        mut right: &[u8],
        time: Duration,
    ) -> io::Result<bool> {
        let (mut child, mut answers) = self.start(step, calls, Settings::default())?;
        loop {
            let goes_on = matches!(child.poll()?, State::Running(spent) if spent.charged() < time);
            let mut given = Vec::new();
            (&mut answers)
                .take(right.len() as u64)
                .read_to_end(&mut given)?;
            match right.strip_prefix(&given[..]) {
                Some([]) => return Ok(true),
                Some(rest) if goes_on => right = rest,
                _ => return Ok(false),
            }
        }
    }

    fn start(&self, step: Step, calls: &[u8], settings: Settings) -> io::Result<(Child<'_>, File)> {
        let folder = self.scratch.path();
        // Delete the old files rather than overwrite them. Some file systems flush an overwritten
        // file to the disk at once, which is slow.
        let _ = fs::remove_file(folder.join(CALLS));
        let _ = fs::remove_file(folder.join(ANSWERS));
        fs::write(folder.join(CALLS), calls)?;
        File::create(folder.join(ANSWERS))?;
        // Empty the working folder, so that files written during one step cannot make the next step
        // fail.
        let _ = fs::remove_dir_all(folder.join("work"));
        fs::create_dir_all(folder.join("work"))?;

        let activity = Activity::Program(step);
        let mut command = self
            .host
            .command(&self.scratch.compiled(), activity, folder)?;
        command.current_dir(folder.join("work"));
        if settings.shows_prints {
            let prints = File::create(folder.join(PRINTS))?;
            command.stdout(prints.try_clone()?).stderr(prints);
        } else {
            command.stdout(Stdio::null()).stderr(Stdio::null());
        }
        let child = Child::start(&mut command, self.host, activity, &self.scratch);
        Ok((child.map_err(explained)?, File::open(folder.join(ANSWERS))?))
    }
}

fn cause_of(status: ExitStatus) -> Stop {
    const WINDOWS_STACK_OVERFLOW: i32 = 0xC000_00FD_u32 as i32;
    const WINDOWS_ABORT: i32 = 0xC000_0409_u32 as i32;
    #[cfg(unix)]
    match std::os::unix::process::ExitStatusExt::signal(&status) {
        Some(libc::SIGSEGV | libc::SIGBUS) => return Stop::StackOverflow,
        Some(libc::SIGXFSZ) => return Stop::Flood,
        _ => {}
    }
    match status.code() {
        Some(OUT_OF_MEMORY) => Stop::OutOfMemory,
        Some(WINDOWS_STACK_OVERFLOW) => Stop::StackOverflow,
        Some(WINDOWS_ABORT) | None => Stop::Aborted,
        Some(code) => Stop::Exited(code),
    }
}

/// Turns the system's refusal to start the program into an error that tells the user what to do.
fn explained(refusal: io::Error) -> io::Error {
    const BLOCKED_BY_A_WINDOWS_POLICY: i32 = 4551;
    if refusal.raw_os_error() != Some(BLOCKED_BY_A_WINDOWS_POLICY) {
        return cannot_start(refusal);
    }
    io::Error::other(
        "Windows blocked your compiled puzzle (os error 4551). Nothing is wrong with your code.\n\
         Smart App Control, or a rule of this computer's owner, stops programs that are newly built.\n\
         Work in WSL or on another computer, or see \"If Windows blocks it\" in README.md.",
    )
}

fn cannot_start(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "The compiled puzzle did not start: {cause}.\nIf programs may not run from the temporary \
         folder, set TMPDIR (TMP on Windows) to another folder."
    ))
}

#[test]
fn a_blocked_program_is_not_blamed_on_the_temporary_folder() {
    let said = |code| explained(io::Error::from_raw_os_error(code)).to_string();
    assert!(said(4551).contains("Smart App Control") && !said(4551).contains("TMP"));
    assert!(said(13).contains("TMP"));
}
