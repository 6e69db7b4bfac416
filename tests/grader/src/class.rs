//! `cargo grade`: read the download, mark it, write the results.

mod jobs;
mod pool;
mod request;

pub use request::Request;

use crate::intake::{self, Student, attendance, listed};
use crate::mark::{Mark, Status};
use crate::results::file_names::{feedback_name, source_name};
use crate::results::folder::{GRADES, Output};
use crate::results::row::{Row, grades_csv};
use crate::results::summary;
use crate::results::upload::{self, Outcome};
use crate::sandbox::{Policy, Sandbox};
use crate::say;
use engine::{Course, Scratch, signals};
use jobs::{Job, prepare};
use pool::mark_all;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

pub fn grade(request: &Request, course: &Course) -> anyhow::Result<ExitCode> {
    let points = course.points();
    let (mut store, mut listing) = intake::open(&request.path)?;
    let tables = request.tables()?;
    let output = Output::open(&request.out, &request.path)?;
    let mut notices = Vec::new();
    if let Some(roster) = tables.roster() {
        listing.set_aside(&roster.test_accounts);
        let is_anonymous = listing.students.iter().any(|student| student.is_anonymous);
        notices.extend(is_anonymous.then(|| attendance::ANONYMOUS.to_string()));
    }
    if !tables.adjustments.unread.is_empty() {
        let titles = listed(&tables.adjustments.unread);
        notices.push(format!(
            "These columns of the adjustments were not read: {titles}."
        ));
    }
    let class = attendance::take(tables.roster(), listing.students);

    // Everything is made here first, so a run that fails leaves the results as they were.
    let scratch = Scratch::new()?;
    let staged = scratch.path();
    let jobs = prepare(
        &mut store,
        class,
        tables.roster(),
        &tables.adjustments,
        staged,
    )?;
    let sandbox = Sandbox::new(match request.no_sandbox {
        true => Policy::FilesOpen,
        false => Policy::Required,
    })?;
    output.reserve(&foreseen_files(&jobs, tables.gradebook.is_some()))?;
    let rows = mark_all(&jobs, |job| mark(job, &sandbox, course, staged))?;

    fs::write(staged.join(GRADES), grades_csv(&rows, points)?)?;
    let mut parts = vec![summary::of(&rows, &listing.strays, course)];
    if let Some(gradebook) = &tables.gradebook {
        let outcomes = jobs
            .iter()
            .zip(&rows)
            .map(|(job, row)| outcome(job, row, staged));
        let outcomes: Vec<Outcome> = outcomes.collect();
        parts.push(upload::write(
            gradebook,
            &outcomes,
            points.total(),
            staged,
            &request.out,
        )?);
    }
    notices.extend(output.publish(staged)?);
    parts.extend(notices.into_iter().map(|notice| notice + "\n"));
    parts.push(format!(
        "Wrote {}, with feedback/ and sources/ beside it.",
        request.out.join(GRADES).display()
    ));
    say(&parts.join("\n"));
    let failed = rows
        .iter()
        .any(|row| row.mark.status == Status::GraderError);
    Ok(ExitCode::from(u8::from(failed)))
}

/// If one of these is in the way, that is better known before the class is marked.
fn foreseen_files(jobs: &[Job], has_upload: bool) -> Vec<String> {
    let mut names = vec![GRADES.to_string()];
    names.extend(has_upload.then(|| upload::MARKS.into()));
    for job in jobs {
        names.push(feedback_name(&job.stem));
        names.extend(job.file.is_ok().then(|| source_name(&job.stem)));
    }
    names
}

fn outcome<'a>(job: &'a Job, row: &'a Row, staged: &Path) -> Outcome<'a> {
    Outcome {
        title: row.title(),
        person: job.person,
        score: row.mark.score,
        is_absent: row.mark.status == Status::NoSubmission && !job.adjustment.gives_a_mark(),
        is_in_download: job.is_in_download,
        graded_file: &row.file,
        feedback: staged.join(feedback_name(&job.stem)),
        return_addresses: &job.student.return_addresses,
    }
}

fn mark(job: &Job, sandbox: &Sandbox, course: &Course, staged: &Path) -> io::Result<Row> {
    let (file, (mut mark, words)) = match &job.file {
        Ok(path) => {
            let text = fs::read_to_string(staged.join(source_name(&job.stem)))?;
            (path.clone(), Mark::of(&text, sandbox, course))
        }
        Err(reason) => (String::new(), Mark::without_a_file(reason)),
    };
    signals::check()?;
    mark.notes.extend(job.remarks.iter().cloned());
    mark.needs_a_look |= !job.remarks.is_empty();
    if job.earlier_files > 0 {
        mark.notes.push(format!(
            "files of earlier attempts, not graded: {}",
            job.earlier_files
        ));
    }
    let Student { name, id, late, .. } = &job.student;
    let row = Row {
        name: name.clone(),
        id: id.clone(),
        late: *late,
        file,
        mark,
    };
    fs::write(
        staged.join(feedback_name(&job.stem)),
        row.feedback(&words, course),
    )?;
    Ok(row)
}
