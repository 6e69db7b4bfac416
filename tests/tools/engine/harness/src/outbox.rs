//! The replies that are on their way to the engine.

use crate::wire::Reply;
use std::fs::File;
use std::io::Write;
use std::process;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub static ANSWERS_FILE: OnceLock<File> = OnceLock::new();
static UNSENT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[inline]
pub fn add(reply: &Reply) {
    reply.write(&mut locked(&UNSENT));
}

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

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
