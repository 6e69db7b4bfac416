//! Reads the calls, has the puzzle make them, and writes the replies.

use crate::wire::{ANSWERS, CALLS, Fields, Orders, Reply, Request};
use crate::{prints, stand_in};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{fmt, process, thread};

/// Replies are sent this often, even while a call is stuck. Sending each would take most of the time.
const BETWEEN_SENDS: Duration = Duration::from_millis(5);

static ANSWERS_FILE: OnceLock<File> = OnceLock::new();
static UNSENT: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

type MakeCall = fn(&Request) -> Reply;

#[inline(never)]
pub fn picture_of(puzzle: &dyn fmt::Display) -> Reply {
    Reply::Picture(format!("{puzzle}"))
}

/// Answers every call, and gives the exit code.
#[inline(never)]
pub fn serve(make_call: MakeCall) -> i32 {
    panic::set_hook(Box::new(|panic| *locked(&LAST_PANIC) = panic.to_string()));
    i32::from(start(make_call).is_err())
}

fn start(make_call: MakeCall) -> io::Result<()> {
    let above = Path::new("..");
    let mut calls = BufReader::with_capacity(1 << 16, File::open(above.join(CALLS))?);
    let answers = File::options().append(true).open(above.join(ANSWERS))?;
    ANSWERS_FILE.get_or_init(|| answers);
    let mut orders = [0; 9];
    calls.read_exact(&mut orders)?;
    let orders = Orders::read(orders);
    stand_in::ALLOWED.store(orders.stand_ins, Relaxed);
    prints::ARE_SHOWN.store(orders.shows_prints, Relaxed);

    // The main thread's stack differs from one system to another.
    let worker = thread::Builder::new().stack_size(orders.stack_size as usize);
    worker.spawn(move || {
        send_now(&Reply::Ready);
        answer_all(calls, orders, make_call);
        send(&mut locked(&UNSENT));
        process::exit(0)
    })?;
    loop {
        thread::sleep(BETWEEN_SENDS);
        send(&mut locked(&UNSENT));
    }
}

fn answer_all(mut calls: impl Read, orders: Orders, make_call: MakeCall) {
    let mut bytes = [0; Request::SIZE];
    let mut carried = Fields::default();
    while read_request(&mut calls, &mut bytes).is_ok() {
        let mut request = Request::read(&bytes);
        if orders.carries_on {
            request.before = carried;
        }
        let answer = || {
            let reply = make_call(&request);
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
        true => send_now(reply),
        false => reply.write(&mut locked(&UNSENT)),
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

pub(crate) fn send_now(reply: &Reply) {
    let mut unsent = locked(&UNSENT);
    reply.write(&mut unsent);
    send(&mut unsent);
}

fn send(unsent: &mut Vec<u8>) {
    if let Some(mut answers) = ANSWERS_FILE.get()
        && answers.write_all(unsent).is_err()
    {
        process::abort();
    }
    unsent.clear();
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
