//! Holds back Ctrl-C and its kin until children are stopped and temporary files removed.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let idle = Arc::new(AtomicBool::new(true));
    for signal in endings() {
        // Without these the signal still ends the process, only less tidily.
        let _ = flag::register_conditional_default(signal, Arc::clone(&idle));
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
    }
    idle
});

fn endings() -> Vec<i32> {
    // Under `nohup`, a hang-up is ignored and must stay so.
    // SAFETY: no handler is installed here; the old setting is only read and put back.
    #[cfg(unix)]
    if unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN {
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
        return vec![SIGINT, SIGTERM, libc::SIGHUP];
    }
    vec![SIGINT, SIGTERM]
}

/// Runs `work`. A signal makes [`check`] fail inside it, and ends the process once it returns.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    IDLE.store(false, SeqCst);
    let result = work();
    IDLE.store(true, SeqCst);
    if let signal @ 1.. = RECEIVED.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

pub fn check() -> io::Result<()> {
    match RECEIVED.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}
