//! Limits the time and memory of a whole run. Gradescope kills a run that passes its own limits and
//! gives no reason, so the grader stops first and says why.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{fs, io, iter, process};

/// The time and memory that one whole run of the grader may use.
pub struct Budget {
    pub started: Instant,
    /// How long the run may take by the wall clock. The separate time limits on a student's code,
    /// which decide a mark, do not use that clock.
    pub time: Duration,
    /// How much memory the grader and all the processes that it starts may use together. This is
    /// measured only on Linux.
    pub megabytes: u64,
}

impl Budget {
    /// Fails if the run has used more than its time or its memory.
    pub fn check(&self) -> io::Result<()> {
        let limit = if self.started.elapsed() > self.time {
            format!("{} minutes", self.time.as_secs() / 60)
        } else if megabytes_in_use() > self.megabytes {
            format!("{} MB of memory", self.megabytes)
        } else {
            return Ok(());
        };
        Err(io::Error::other(format!(
            "Marking this file takes more than the {limit} that one run may have here."
        )))
    }
}

struct Usage {
    parent: u64,
    kilobytes: u64,
}

/// The memory used by this process and all its descendants, or 0 on a system without `/proc`.
fn megabytes_in_use() -> u64 {
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes: BTreeMap<u64, Usage> = folders.filter_map(usage).collect();
    let is_ours = |id: u64| {
        let mut ancestors = iter::successors(Some(id), |id| Some(processes.get(id)?.parent));
        ancestors.any(|id| id == u64::from(process::id()))
    };
    let ours = processes.iter().filter(|(id, _)| is_ours(**id));
    ours.map(|(_, usage)| usage.kilobytes).sum::<u64>() / 1024
}

/// Reads a process's id, parent and memory from its folder in `/proc`.
fn usage(folder: fs::DirEntry) -> Option<(u64, Usage)> {
    let status = fs::read_to_string(folder.path().join("status")).ok()?;
    let field = |name: &str| {
        let value = status.lines().find_map(|line| line.strip_prefix(name))?;
        value.split_whitespace().next()?.parse().ok()
    };
    let (parent, kilobytes) = (field("PPid:")?, field("VmRSS:")?);
    Some((field("Pid:")?, Usage { parent, kilobytes }))
}
