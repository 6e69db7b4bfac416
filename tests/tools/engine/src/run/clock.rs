//! Charges a child for its own time only, so that a busy machine does not change a mark.

use std::process::Child;
use std::time::{Duration, Instant};

/// A longer gap between two readings means that the machine was asleep or overloaded.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A reading is dear, and no limit is so short as to need them more often.
const BETWEEN_READINGS: Duration = Duration::from_millis(25);
/// Linux counts a process's time in steps of this.
#[cfg(target_os = "linux")]
const TICK: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy, Default)]
pub struct Time {
    computing: Duration,
    waiting: Duration,
}

impl Time {
    /// Not the sum, since one thread may sleep while another computes.
    pub fn charged(self) -> Duration {
        self.computing.max(self.waiting)
    }

    /// A slow machine can make a process wait, but cannot make it compute.
    pub fn was_mostly_waiting(self) -> bool {
        self.waiting > self.computing
    }
}

pub struct Clock {
    last_reading: Instant,
    time: Time,
}

impl Clock {
    pub fn start() -> Clock {
        Clock {
            last_reading: Instant::now(),
            time: Time::default(),
        }
    }

    pub fn read(&mut self, child: &Child) -> Time {
        let gap = self.last_reading.elapsed().min(LONGEST_GAP);
        if gap >= BETWEEN_READINGS {
            self.last_reading = Instant::now();
            self.time.computing = computing(child).unwrap_or(self.time.computing);
            self.time.waiting += waiting(child, gap);
        }
        self.time
    }
}

/// How much of `gap` the child slept through. Waiting for a core or a disk is not sleep.
#[cfg(target_os = "linux")]
fn waiting(child: &Child, gap: Duration) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()));
    let mut states = threads
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|thread| status(&thread.path()));
    match states.any(|fields| matches!(&*fields[0], "R" | "D")) {
        true => Duration::ZERO,
        false => gap,
    }
}

/// Sleep cannot be told from waiting for a core here, so only a fifth of the time is charged.
#[cfg(not(target_os = "linux"))]
fn waiting(_: &Child, gap: Duration) -> Duration {
    gap / 5
}

/// The fields of a `stat` file in `/proc`, from the state on.
#[cfg(target_os = "linux")]
fn status(folder: &std::path::Path) -> Option<Vec<String>> {
    let stat = std::fs::read_to_string(folder.join("stat")).ok()?;
    Some(
        stat.rsplit_once(") ")?
            .1
            .split(' ')
            .map(String::from)
            .collect(),
    )
}

#[cfg(target_os = "linux")]
fn computing(child: &Child) -> Option<Duration> {
    let fields = status(format!("/proc/{}", child.id()).as_ref())?;
    let ticks = |index: usize| fields.get(index)?.parse::<u32>().ok();
    Some(TICK * (ticks(11)? + ticks(12)?))
}

#[cfg(windows)]
fn computing(child: &Child) -> Option<Duration> {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::{Foundation::FILETIME, System::Threading::GetProcessTimes};

    let mut times = [FILETIME::default(); 4];
    let [created, ended, kernel, user] = &mut times;
    // SAFETY: the handle is open while `child` lives, and each pointer is to a `FILETIME`.
    let is_read =
        unsafe { GetProcessTimes(child.as_raw_handle(), created, ended, kernel, user) } != 0;
    let nanoseconds = |time: &FILETIME| {
        (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)) * 100
    };
    is_read.then(|| Duration::from_nanos(nanoseconds(kernel) + nanoseconds(user)))
}

#[cfg(target_os = "macos")]
#[expect(
    deprecated,
    reason = "libc would have us add a crate for this one call"
)]
fn computing(child: &Child) -> Option<Duration> {
    // SAFETY: both structs hold only numbers, and each call is given the one that it fills in.
    let (usage, unit) = unsafe {
        let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
        let mut unit: libc::mach_timebase_info = std::mem::zeroed();
        libc::mach_timebase_info(&mut unit);
        let place = (&raw mut usage).cast();
        (libc::proc_pid_rusage(child.id() as i32, libc::RUSAGE_INFO_V0, place) == 0)
            .then_some((usage, unit))?
    };
    let units = usage.ri_user_time + usage.ri_system_time;
    (units * u64::from(unit.numer))
        .checked_div(unit.denom.into())
        .map(Duration::from_nanos)
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
fn computing(_: &Child) -> Option<Duration> {
    None
}
