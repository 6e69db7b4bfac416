//! Charges a child for its own time only, so that a busy machine does not change a mark.

use std::fs;
use std::time::{Duration, Instant};

/// A longer gap between two readings means that the machine was asleep or overloaded.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// The unit of time in Linux's `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

pub struct Clock {
    process: u32,
    last_reading: Instant,
    cpu: Duration,
    waited: Duration,
}

impl Clock {
    pub fn start(process: u32) -> Clock {
        Clock {
            process,
            last_reading: Instant::now(),
            cpu: Duration::ZERO,
            waited: Duration::ZERO,
        }
    }

    /// Time spent computing or sleeping, but not waiting for a core. Off Linux, all time.
    pub fn read(&mut self) -> Duration {
        let gap = self.last_reading.elapsed().min(LONGEST_GAP);
        // Looking costs time, and the count moves only once a tick.
        if gap >= TICK {
            self.last_reading = Instant::now();
            let (is_asleep, cpu) = self.usage().unwrap_or((true, self.cpu));
            self.cpu = cpu;
            if is_asleep {
                self.waited += gap;
            }
        }
        // Not their sum, since one thread may sleep while another computes.
        self.cpu.max(self.waited)
    }

    fn usage(&self) -> Option<(bool, Duration)> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process)).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = |index: usize| fields.get(index)?.parse::<u32>().ok();
        let is_asleep = matches!(fields[0], "S" | "T" | "Z");
        Some((is_asleep, TICK * (ticks(11)? + ticks(12)?)))
    }
}
