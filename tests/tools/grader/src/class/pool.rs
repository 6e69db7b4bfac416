//! Marks a class on every core.

use crate::mark::{self, Assessment, Feedback};
use crate::results::file_names::source_name;
use crate::results::staging::Student;
use engine::signals;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::path::Path;
use std::{io, thread};

/// Gives each mark with its feedback. Nothing is written meanwhile, since a student's code may
/// have filled the disk. Whatever a busy machine may have spoiled is marked again, alone.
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
        let (assessment, feedback) = match &student.file {
            Ok(_) => assess(&fs_err::read_to_string(
                staged.join(source_name(&student.stem)),
            )?),
            Err(reason) => mark::without_a_file(reason),
        };
        bar.inc(1);
        signals::check().map(|()| (assessment, feedback.whole))
    };
    // One file at a time, so that none waits behind a file that hangs.
    let marked = students.par_iter().with_max_len(1).map(mark);
    // A thread spends moments waiting for its child, so it takes two to keep a core busy.
    let threads = thread::available_parallelism()?.get() * 2;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(io::Error::other)?;
    let mut marks = pool.install(|| marked.collect::<io::Result<Vec<_>>>())?;

    let mut doubtful = Vec::from_iter(marks.iter_mut().zip(students));
    doubtful.retain(|((assessment, _), _)| assessment.deserves_a_retry);
    bar.set_message("Retrying time-outs alone");
    bar.set_position(0);
    bar.set_length(doubtful.len() as u64);
    for (marked, student) in doubtful {
        *marked = mark(student)?;
    }
    bar.finish_and_clear();
    Ok(marks)
}
