//! Marks the files of a class in parallel, on every core.

use crate::mark::{self, Assessment, Feedback};
use crate::results::file_names::source_name;
use crate::results::staging::Student;
use engine::signals;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::path::Path;
use std::{io, thread};

/// Returns each student's assessment and feedback text, in the order of `students`. Nothing is
/// written to disk during marking, since a student's code may have filled the disk. A file that may
/// have failed only because the machine was busy is marked again afterwards, alone.
pub fn mark_all(
    students: &[Student],
    staged: &Path,
    assess: impl Fn(&str) -> (Assessment, Feedback) + Sync,
) -> io::Result<Vec<(Assessment, String)>> {
    let style =
        ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(students.len() as u64)
        .with_style(style.progress_chars("#>."))
        .with_message("Marking");
    let mark = |student: &Student| {
        let path = staged.join(source_name(&student.stem));
        let (assessment, feedback) = match &student.file {
            Ok(_) => assess(&fs_err::read_to_string(path)?),
            Err(reason) => mark::without_a_file(reason),
        };
        bar.inc(1);
        signals::check().map(|()| (assessment, feedback.whole))
    };
    // Each thread takes one file at a time, so that no file is queued behind one that hangs.
    let marked = students.par_iter().with_max_len(1).map(mark);
    // Each thread is idle for a while as it waits on a child process, so two threads keep a core
    // busier than one.
    let threads = thread::available_parallelism()?.get() * 2;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(io::Error::other)?;
    let mut marks = pool.install(|| marked.collect::<io::Result<Vec<_>>>())?;

    let mut to_retry: Vec<_> = marks.iter_mut().zip(students).collect();
    to_retry.retain(|((assessment, _), _)| assessment.deserves_a_retry);
    bar.set_message("Retrying time-outs alone");
    bar.set_position(0);
    bar.set_length(to_retry.len() as u64);
    for (marked, student) in to_retry {
        *marked = mark(student)?;
    }
    bar.finish_and_clear();
    Ok(marks)
}
