//! The main loop of a student's test program: it reads the engine's calls, makes each on the
//! student's puzzle, and writes the replies.

use crate::outbox::{self, locked};
use crate::wire::{ANSWERS, CALLS, RawFields, Reply, Request, Settings};
use crate::{prints, stand_in};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fmt, process, thread};

/// How often the main thread writes queued replies to the engine, even while a call is stuck.
/// Writing each reply by itself would take most of a run's time.
const BETWEEN_SENDS: Duration = Duration::from_millis(5);

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// The function, compiled with a student's file, that makes one test call on their puzzle.
type Probe = fn(&Request) -> Reply;

#[inline(never)]
pub fn picture_of(puzzle: &dyn fmt::Display) -> Reply {
    Reply::Picture(format!("{puzzle}"))
}

/// Answers every call in the engine's file of calls, and then exits the process with code 0.
/// Returns, with exit code 1, only if the program cannot be set up.
#[inline(never)]
pub fn serve(probe: Probe) -> i32 {
    panic::set_hook(Box::new(|panic| *locked(&LAST_PANIC) = panic.to_string()));
    i32::from(start(probe).is_err())
}

fn start(probe: Probe) -> io::Result<()> {
    #[cfg(unix)]
    let parent = std::os::unix::process::parent_id();
    let above = Path::new("..");
    let mut calls = BufReader::with_capacity(1 << 16, File::open(above.join(CALLS))?);
    let answers = File::options().append(true).open(above.join(ANSWERS))?;
    outbox::ANSWERS_FILE.get_or_init(|| answers);
    let mut settings = [0; Settings::SIZE];
    calls.read_exact(&mut settings)?;
    let settings = Settings::read(settings);
    prints::ARE_SHOWN.store(settings.shows_prints, Relaxed);

    // The calls run on a new thread with a fixed stack size, because the size of the main thread's
    // stack differs from one system to another.
    let worker = thread::Builder::new().stack_size(settings.stack_size as usize);
    worker.spawn(move || {
        outbox::send_now(&Reply::Ready);
        answer_all(calls, settings, probe);
        outbox::send();
        process::exit(0)
    })?;
    loop {
        thread::sleep(BETWEEN_SENDS);
        // Exit if the engine has been killed, so that a student's endless loop does not run for
        // ever. Linux could signal the parent's death, but asking for that takes a fork, which
        // makes the coach a tenth slower. macOS has no such signal.
        #[cfg(unix)]
        if std::os::unix::process::parent_id() != parent {
            process::exit(1);
        }
        outbox::send();
    }
}

fn answer_all(mut calls: impl Read, settings: Settings, probe: Probe) {
    let mut bytes = [0; Request::SIZE];
    let mut carried = RawFields::default();
    while read_request(&mut calls, &mut bytes).is_ok() {
        let mut request = Request::read(&bytes);
        if settings.is_a_game {
            request.before = carried;
        }
        let answer = || {
            let stand_ins = settings.stand_ins[request.call.method as usize];
            let reply = stand_in::begin(&request, stand_ins).unwrap_or_else(|| probe(&request));
            if let Reply::After(_, after) = reply {
                carried = after;
            }
            pass_on(&reply, settings);
        };
        if panic::catch_unwind(AssertUnwindSafe(answer)).is_err() {
            let message = locked(&LAST_PANIC).clone();
            pass_on(&Reply::Panicked(message), settings);
        }
    }
}

#[inline]
fn pass_on(reply: &Reply, settings: Settings) {
    if settings.shows_prints {
        let _ = io::stdout().flush();
    }
    if settings.one_by_one {
        outbox::send_now(reply);
    } else {
        outbox::add(reply);
    }
}

/// Reads the next request into `bytes`, which must still hold the previous request. A request
/// marked `SAME_TAIL` overwrites only the head (the method and the board), and so reuses the rest.
fn read_request(calls: &mut impl Read, bytes: &mut [u8; Request::SIZE]) -> io::Result<()> {
    let (head, tail) = bytes.split_at_mut(Request::HEAD);
    calls.read_exact(head)?;
    if head[0] & Request::SAME_TAIL == 0 {
        calls.read_exact(tail)?;
    }
    head[0] &= !Request::SAME_TAIL;
    Ok(())
}
