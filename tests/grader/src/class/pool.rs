//! Marks a class on every core.

use super::jobs::Job;
use crate::results::row::Row;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::{io, thread};

/// Whatever a busy machine may have spoiled is then marked again, alone.
pub fn mark_all(
    jobs: &[Job],
    mark: impl Fn(&Job) -> io::Result<Row> + Sync,
) -> io::Result<Vec<Row>> {
    give_back_large_buffers();
    let style =
        ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(jobs.len() as u64)
        .with_style(style.progress_chars("#>."))
        .with_message("Marking");
    let mark = |job| mark(job).inspect(|_| bar.inc(1));
    // One job at a time, so that none waits behind a file that hangs.
    let marked = jobs.par_iter().with_max_len(1).map(mark);
    // A thread spends moments waiting for its child, so it takes two to keep a core busy.
    let threads = thread::available_parallelism()?.get() * 2;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(io::Error::other)?;
    let mut rows = pool.install(|| marked.collect::<io::Result<Vec<Row>>>())?;

    let doubtful = rows.iter_mut().zip(jobs);
    let doubtful: Vec<_> = doubtful
        .filter(|(row, _)| row.mark.deserves_a_retry)
        .collect();
    bar.set_message("Retrying time-outs alone");
    bar.set_position(0);
    bar.set_length(doubtful.len() as u64);
    for (row, job) in doubtful {
        *row = mark(job)?;
    }
    bar.finish_and_clear();
    Ok(rows)
}

/// Left alone, glibc keeps them for each thread, and every child then takes longer to fork.
fn give_back_large_buffers() {
    // SAFETY: these take no pointers, and only tune the allocator.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
