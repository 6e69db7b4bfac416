//! Marks one job, and writes its feedback.

use super::jobs::Job;
use crate::mark::Mark;
use crate::results::file_names::{feedback_name, source_name};
use crate::results::row::Row;
use crate::sandbox::Sandbox;
use engine::{Course, Score, signals};
use std::path::Path;
use std::{fs, io};

pub fn mark(job: &Job, sandbox: &Sandbox, course: &Course, staged: &Path) -> io::Result<Row> {
    let (mut mark, feedback) = match &job.file {
        Ok(_) => {
            let text = fs::read_to_string(staged.join(source_name(&job.stem)))?;
            Mark::of(&text, sandbox, course)
        }
        Err(reason) => Mark::without_a_file(reason),
    };
    signals::check()?;
    annotate(&mut mark, job);
    let Job {
        student,
        adjustment,
        ..
    } = job;
    // A score that the instructor typed is the score, unless they also say that it is late.
    let pays_for_lateness = match adjustment.late {
        Some(late) => late,
        None => student.late == Some(true) && adjustment.score.is_none(),
    };
    let row = Row {
        name: student.name.clone(),
        id: student.id.clone(),
        stem: job.stem.clone(),
        late: adjustment.late.or(student.late),
        file: job.file.as_ref().cloned().unwrap_or_default(),
        mark,
        adjustment: adjustment.clone(),
        late_penalty: if pays_for_lateness {
            course.late_penalty
        } else {
            Score::ZERO
        },
        person: job.person,
        is_in_download: job.is_in_download,
        return_addresses: student.return_addresses.clone(),
    };
    fs::write(
        staged.join(feedback_name(&row.stem)),
        row.feedback(&feedback, course),
    )?;
    Ok(row)
}

/// Adds what is known from outside the file.
fn annotate(mark: &mut Mark, job: &Job) {
    mark.notes.extend_from_slice(&job.remarks);
    if job.earlier_files > 0 {
        mark.notes.push(format!(
            "files of earlier attempts, not graded: {}",
            job.earlier_files
        ));
    }
    let is_settled = job.adjustment.score.is_some();
    mark.needs_a_look = !is_settled && (mark.needs_a_look || !job.remarks.is_empty());
    if !is_settled
        && job.adjustment.changes_points()
        && (mark.score.is_none() || job.has_work_elsewhere)
    {
        mark.score = None;
        mark.notes.insert(
            0,
            "the adjustment's `add` waits for a `score` to add to".into(),
        );
    }
}
