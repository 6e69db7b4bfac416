//! Reads the calls, has the puzzle make them, and writes the replies.

use crate::outbox::{self, locked};
use crate::wire::{ANSWERS, CALLS, Orders, RawFields, Reply, Request};
use crate::{prints, stand_in};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fmt, process, thread};

/// Replies are sent this often, even while a call is stuck. Sending each would take most of the time.
const BETWEEN_SENDS: Duration = Duration::from_millis(5);

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

type Probe = fn(&Request) -> Reply;

#[inline(never)]
pub fn picture_of(puzzle: &dyn fmt::Display) -> Reply {
    Reply::Picture(format!("{puzzle}"))
}

/// Answers every call, and gives the exit code.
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
    let mut orders = [0; Orders::SIZE];
    calls.read_exact(&mut orders)?;
    let orders = Orders::read(orders);
    prints::ARE_SHOWN.store(orders.shows_prints, Relaxed);

    // The main thread's stack differs from one system to another.
    let worker = thread::Builder::new().stack_size(orders.stack_size as usize);
    worker.spawn(move || {
        outbox::send_now(&Reply::Ready);
        answer_all(calls, orders, probe);
        outbox::send();
        process::exit(0)
    })?;
    loop {
        thread::sleep(BETWEEN_SENDS);
        // An endless loop must not outlive an engine that was killed outright. To ask Linux for
        // that takes a fork, which makes the coach a tenth slower, and macOS has no such request.
        #[cfg(unix)]
        if std::os::unix::process::parent_id() != parent {
            process::exit(1);
        }
        outbox::send();
    }
}

fn answer_all(mut calls: impl Read, orders: Orders, probe: Probe) {
    let mut bytes = [0; Request::SIZE];
    let mut carried = RawFields::default();
    while read_request(&mut calls, &mut bytes).is_ok() {
        let mut request = Request::read(&bytes);
        if orders.carries_on {
            request.before = carried;
        }
        let answer = || {
            let stand_ins = orders.stand_ins[request.call.method as usize];
            let reply = stand_in::begin(&request, stand_ins).unwrap_or_else(|| probe(&request));
            if let Reply::After(_, after) = reply {
                carried = after;
            }
            pass_on(&reply, orders);
        };
        if panic::catch_unwind(AssertUnwindSafe(answer)).is_err() {
            let message = locked(&LAST_PANIC).clone();
            pass_on(&Reply::Panicked(message), orders);
        }
    }
}

#[inline]
fn pass_on(reply: &Reply, orders: Orders) {
    if orders.shows_prints {
        let _ = io::stdout().flush();
    }
    match orders.one_by_one {
        true => outbox::send_now(reply),
        false => outbox::add(reply),
    }
}

/// `bytes` hold the request before.
fn read_request(calls: &mut impl Read, bytes: &mut [u8; Request::SIZE]) -> io::Result<()> {
    let (head, tail) = bytes.split_at_mut(Request::HEAD);
    calls.read_exact(head)?;
    if head[0] & Request::SAME_TAIL == 0 {
        calls.read_exact(tail)?;
    }
    head[0] &= !Request::SAME_TAIL;
    Ok(())
}
