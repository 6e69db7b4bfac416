//! Measures how long a child process has computed or slept. Time spent waiting for a free core is
//! left out, so that a busy machine does not change a mark.

use std::process::Child;
use std::time::{Duration, Instant};

/// The most sleeping time that one reading of the clock can charge to a child. A longer gap between
/// readings means that the machine itself was suspended or overloaded.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// The shortest time between two readings of a child's clock. A reading is slow, and no time limit
/// is short enough to need more of them.
const BETWEEN_READINGS: Duration = Duration::from_millis(25);
/// The unit in which Linux reports a process's CPU time in `/proc`.
#[cfg(target_os = "linux")]
const TICK: Duration = Duration::from_millis(10);

/// How long a child process has spent computing, and how long asleep.
#[derive(Debug, Clone, Copy, Default)]
pub struct Time {
    computing: Duration,
    waiting: Duration,
}

impl Time {
    /// The time that counts against the child's limits: the greater of its computing and its
    /// sleeping. Their sum would count twice when one thread sleeps while another computes.
    pub fn charged(self) -> Duration {
        self.computing.max(self.waiting)
    }

    /// Whether the child waited for longer than it computed. If so, a timeout may be the machine's
    /// fault, since a slow machine can make a process wait but cannot make it compute.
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

/// How much of `gap`, the time since the last reading, to count as sleep. None counts if any thread
/// of the child is running, or waiting for a core or a disk. Otherwise all of it counts.
#[cfg(target_os = "linux")]
fn waiting(child: &Child, gap: Duration) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()));
    let mut states = threads
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|thread| status(&thread.path()));
    let is_awake = states.any(|fields| matches!(&*fields[0], "R" | "D"));
    if is_awake { Duration::ZERO } else { gap }
}

/// How much of `gap`, the time since the last reading, to count as sleep. Systems other than Linux
/// do not tell sleep from waiting for a core, so a fifth of the time is counted.
#[cfg(not(target_os = "linux"))]
fn waiting(_: &Child, gap: Duration) -> Duration {
    gap / 5
}

/// The fields of the `stat` file in a folder of `/proc`, starting with the process's state and so
/// skipping its id and name.
#[cfg(target_os = "linux")]
fn status(folder: &std::path::Path) -> Option<Vec<String>> {
    let stat = std::fs::read_to_string(folder.join("stat")).ok()?;
    let (_, after_the_name) = stat.rsplit_once(") ")?;
    Some(after_the_name.split(' ').map(String::from).collect())
}

#[cfg(target_os = "linux")]
fn computing(child: &Child) -> Option<Duration> {
    let fields = status(format!("/proc/{}", child.id()).as_ref())?;
    let ticks = |index: usize| fields.get(index)?.parse::<u32>().ok();
    // Fields 11 and 12 are `utime` and `stime`: the CPU time in user code and in the kernel.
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
