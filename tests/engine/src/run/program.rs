//! A student's compiled file, as a [`Subject`] that the suite can make calls on.

use crate::run::child::{Child, State};
use crate::{Host, Role, Scratch, Source, run::wire};
use common::text::printable;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;
use suite::{Case, Outcome, Stop, Subject};

/// Virus scanners can hold up a new program for a long time.
const START_LIMIT: Duration = Duration::from_secs(30);
const PRINTS_KEPT: u64 = 64 * 1024;
/// How many answers are sent at a time. Sending each by itself would take most of the time.
const STRIDE: u8 = 255;
/// Few enough that a right solution is never silent for long.
const SHORT_STRIDE: u8 = 16;
const STRIDE_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Debug, Clone, Copy)]
struct Limits {
    /// The longest wait for the next answer.
    silence: Duration,
    /// A run may take this long, and `per_answer` more for each answer so far.
    head_start: Duration,
    per_answer: Duration,
}

impl Limits {
    fn full(calls: usize) -> Limits {
        let share = Duration::from_secs(300) / calls.max(1) as u32;
        Limits {
            silence: Duration::from_secs(1),
            head_start: Duration::from_secs(2),
            per_answer: share.min(Duration::from_millis(8)),
        }
    }

    fn brief(time: Duration) -> Limits {
        Limits {
            silence: time / 2,
            head_start: time,
            per_answer: Duration::ZERO,
        }
    }
}

type Watcher<'w> = dyn FnMut(&Case, Outcome) -> ControlFlow<()> + 'w;

pub struct Program<'a> {
    pub source: &'a Source,
    host: &'a dyn Host,
    scratch: Scratch,
    spent: Cell<Duration>,
}

impl<'a> Program<'a> {
    pub(crate) fn new(source: &'a Source, host: &'a dyn Host, scratch: Scratch) -> Program<'a> {
        let spent = Cell::default();
        Program {
            source,
            host,
            scratch,
            spent,
        }
    }

    /// The time charged to its calls so far.
    pub(crate) fn spent(&self) -> Duration {
        self.spent.get()
    }

    /// The same program with only `time` for a run. That is for advice, never for a verdict.
    pub(crate) fn hurried(&self, time: Duration) -> impl Subject {
        Hurried(self, Limits::brief(time))
    }

    /// Makes one call, and gives its outcome and what it printed.
    pub fn call(&self, case: &Case) -> io::Result<(Outcome, String)> {
        let mut outcome = Outcome::Stopped(Stop::Aborted);
        let prints = self.with_prints(&[*case], Limits::full(1), &mut |_, seen| {
            outcome = seen;
            ControlFlow::Break(())
        })?;
        Ok((explained_by(outcome, &prints), prints))
    }

    /// What these calls print in their first moments.
    pub(crate) fn prints_of(&self, cases: &[Case]) -> io::Result<String> {
        let limits = Limits::brief(Duration::from_millis(400));
        self.with_prints(cases, limits, &mut |_, _| ControlFlow::Continue(()))
    }

    fn with_prints(
        &self,
        cases: &[Case],
        limits: Limits,
        watcher: &mut Watcher,
    ) -> io::Result<String> {
        let path = self.scratch.path().join("prints");
        let file = File::create(&path)?;
        self.run_once(cases, 1, limits, Some(file), watcher)?;
        let text = self.scratch.start_of("prints", PRINTS_KEPT)?;
        let _ = fs::remove_file(&path);
        Ok(printable(&text.replace("\r\n", "\n")))
    }

    /// Runs one child. If it stops early, that is the outcome of the first unanswered call.
    fn run_once(
        &self,
        cases: &[Case],
        stride: u8,
        limits: Limits,
        prints: Option<File>,
        watcher: &mut Watcher,
    ) -> io::Result<()> {
        if let Some((index, stop)) = self.attempt(cases, stride, limits, prints, watcher)? {
            let _ = watcher(&cases[index], Outcome::Stopped(stop));
        }
        Ok(())
    }

    /// Runs one child. If it stops early, gives the first unanswered call and the cause.
    fn attempt(
        &self,
        cases: &[Case],
        stride: u8,
        limits: Limits,
        prints: Option<File>,
        watcher: &mut Watcher,
    ) -> io::Result<Option<(usize, Stop)>> {
        let (mut child, mut answers) = self.start(cases, stride, prints)?;
        let (mut bytes, mut answered) = (Vec::new(), 0);
        let (mut ready_at, mut heard_at, mut now) = (None, Duration::ZERO, Duration::ZERO);
        let spent_before = self.spent.get();
        loop {
            let state = child.poll()?;
            if let State::Running { spent } = state {
                now = spent;
                self.spent.set(spent_before + now);
            }
            // No record is near this long, so what fills it is not the probe's.
            while (&mut answers).take(1 << 16).read_to_end(&mut bytes)? > 0 {
                let mut unread = &bytes[..];
                while let Some(length) = wire::record_length(unread) {
                    let record;
                    (record, unread) = unread.split_at(length);
                    heard_at = now;
                    if ready_at.is_none() && record == wire::READY {
                        ready_at = Some(now);
                        continue;
                    }
                    let Some(mut outcome) = wire::decode(&cases[answered], record) else {
                        return Ok(Some((answered, Stop::Aborted)));
                    };
                    if let Outcome::Panicked(panic) = &mut outcome {
                        panic.line.take_if(|line| *line > self.source.line_count);
                    }
                    if watcher(&cases[answered], outcome).is_break() || answered + 1 == cases.len()
                    {
                        return Ok(None);
                    }
                    answered += 1;
                }
                if unread.len() > 1 << 16 {
                    return Ok(Some((answered, Stop::Flood)));
                }
                bytes.drain(..bytes.len() - unread.len());
            }
            let allowance = limits.head_start + limits.per_answer * answered as u32;
            let stop = match (state, ready_at) {
                (State::Running { .. }, None) if now < START_LIMIT => continue,
                (_, None) => return Err(cannot_start("it never became ready")),
                (State::Ended(status), _) => cause_of(status),
                (State::FilledTheFolder, _) => Stop::Flood,
                _ if now - heard_at > limits.silence => Stop::Stuck,
                (_, Some(ready_at)) if now - ready_at > allowance => Stop::TooSlow,
                _ => continue,
            };
            return Ok(Some((answered, stop)));
        }
    }

    fn start(
        &self,
        cases: &[Case],
        stride: u8,
        prints: Option<File>,
    ) -> io::Result<(Child<'_>, File)> {
        let folder = self.scratch.path();
        // Some file systems rush a file to the disk if it is overwritten, but not if it is new.
        let _ = fs::remove_file(folder.join("calls"));
        let _ = fs::remove_file(folder.join("answers"));
        let mut calls = BufWriter::with_capacity(1 << 16, File::create(folder.join("calls"))?);
        calls.write_all(&[stride])?;
        for case in cases {
            calls.write_all(&wire::encode(case))?;
        }
        calls.flush()?;
        File::create(folder.join("answers"))?;
        // Files left by one step must not fail the next.
        let _ = fs::remove_dir_all(folder.join("work"));
        fs::create_dir_all(folder.join("work"))?;

        let role = Role::Program(cases[0].call.step());
        let mut command = self.host.command(&self.scratch.compiled(), role, folder)?;
        command.current_dir(folder.join("work"));
        match prints {
            Some(file) => command.stdout(file.try_clone()?).stderr(file),
            None => command.stdout(Stdio::null()).stderr(Stdio::null()),
        };
        let child = Child::start(&mut command, self.host, role, &self.scratch);
        Ok((
            child.map_err(cannot_start)?,
            File::open(folder.join("answers"))?,
        ))
    }
}

impl Subject for Program<'_> {
    fn run(&self, mut cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        let limits = Limits::full(cases.len());
        if cases.len() > STRIDE.into() {
            let silence = STRIDE_PATIENCE;
            match self.attempt(cases, STRIDE, Limits { silence, ..limits }, None, watcher)? {
                None => return Ok(()),
                Some((index, Stop::TooSlow)) => {
                    let _ = watcher(&cases[index], Outcome::Stopped(Stop::TooSlow));
                    return Ok(());
                }
                // Any call of the last stride may be to blame, so go on one at a time.
                Some((index, _)) => cases = &cases[index..],
            }
        }
        self.run_once(cases, 1, limits, None, watcher)
    }
}

struct Hurried<'a>(&'a Program<'a>, Limits);

impl Subject for Hurried<'_> {
    fn run(&self, cases: &[Case], watcher: &mut Watcher) -> io::Result<()> {
        self.0.run_once(cases, SHORT_STRIDE, self.1, None, watcher)
    }
}

/// A stuck call that never stops printing is a flood.
pub(crate) fn explained_by(outcome: Outcome, prints: &str) -> Outcome {
    match outcome {
        Outcome::Stopped(Stop::Stuck) if prints.len() as u64 > PRINTS_KEPT / 2 => {
            Outcome::Stopped(Stop::Flood)
        }
        outcome => outcome,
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
        Some(wire::OUT_OF_MEMORY) => Stop::OutOfMemory,
        Some(WINDOWS_STACK_OVERFLOW) => Stop::StackOverflow,
        Some(WINDOWS_ABORT) | None => Stop::Aborted,
        Some(code) => Stop::Exited(code),
    }
}

fn cannot_start(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "The compiled puzzle did not start: {cause}.\nIf programs may not run from the temporary \
         folder, set TMPDIR (TMP on Windows) to another folder."
    ))
}
