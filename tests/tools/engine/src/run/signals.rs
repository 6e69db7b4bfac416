//! Delays Ctrl-C and other signals that end the process, until child processes are stopped and
//! temporary files are removed.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// The number of the signal that has arrived, or 0 if none has.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// True outside `deferred`, when a signal may end the process at once. The first use of this flag
/// installs the signal handlers.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let idle = Arc::new(AtomicBool::new(true));
    for signal in endings() {
        // A failure to register a handler is ignored: the signal still ends the process, only
        // without tidying up.
        let _ = flag::register_conditional_default(signal, Arc::clone(&idle));
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
    }
    idle
});

/// The signals that should be delayed.
fn endings() -> Vec<i32> {
    // Leave `SIGHUP` out if it is already ignored, as under `nohup`, so that it stays ignored.
    // SAFETY: no handler is installed here; the old setting is only read and put back.
    #[cfg(unix)]
    if unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN {
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
        return vec![SIGINT, SIGTERM, libc::SIGHUP];
    }
    vec![SIGINT, SIGTERM]
}

/// Runs `work` with signals delayed. If a signal arrives, [`check`] starts to fail so that `work`
/// can return early, and the process ends once `work` has returned.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    IDLE.store(false, SeqCst);
    let result = work();
    IDLE.store(true, SeqCst);
    if let signal @ 1.. = RECEIVED.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// Fails if a signal such as Ctrl-C has arrived, so that the caller can stop and tidy up.
pub fn check() -> io::Result<()> {
    match RECEIVED.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}
