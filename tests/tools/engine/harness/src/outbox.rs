//! Collects the test program's replies in memory, and writes them in batches to the file that the
//! engine reads.

use crate::wire::Reply;
use std::fs::File;
use std::io::Write;
use std::process;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub static ANSWERS_FILE: OnceLock<File> = OnceLock::new();
static UNSENT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Queues a reply, which the next `send` writes to the file of answers.
#[inline]
pub fn add(reply: &Reply) {
    reply.write(&mut locked(&UNSENT));
}

/// Writes all queued replies to the file of answers, and aborts the program if the write fails.
pub fn send() {
    let mut unsent = locked(&UNSENT);
    if let Some(mut answers) = ANSWERS_FILE.get()
        && answers.write_all(&unsent).is_err()
    {
        process::abort();
    }
    unsent.clear();
}

pub fn send_now(reply: &Reply) {
    add(reply);
    send();
}

/// Locks the mutex even if a panic has poisoned it, since a student's code often panics.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
