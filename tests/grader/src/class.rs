//! `cargo grade`: read the download, mark it, write the results.

mod jobs;
mod marking;
mod pool;
mod request;

pub use request::Request;

use crate::intake::{self, attendance};
use crate::mark::Status;
use crate::results::earlier;
use crate::results::file_names::{feedback_name, source_name};
use crate::results::folder::{GRADES, Output, REPORT};
use crate::results::{grades, page, summary, upload};
use crate::sandbox::{Policy, Sandbox};
use crate::terminal::say;
use engine::{Course, Scratch};
use jobs::{Job, prepare};
use marking::mark;
use pool::mark_all;
use std::fs;
use std::process::ExitCode;

pub fn grade(request: &Request, course: &Course) -> anyhow::Result<ExitCode> {
    let (mut store, mut listing) = intake::open(&request.path)?;
    let tables = request.tables()?;
    let output = Output::open(&request.out, &request.path)?;
    if let Some(roster) = tables.roster() {
        listing.set_aside(&roster.test_accounts);
    }
    let mut notices = tables.cautions(&listing.students, course);
    let class = attendance::take(tables.roster(), listing.students);

    // Everything is made here first, so a run that fails leaves the results as they were.
    let scratch = Scratch::new()?;
    let staged = scratch.path();
    let mut jobs = prepare(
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
    let handed_in = earlier::handed_in(&request.out);
    let was_marked_before = |job: &Job| {
        let on_the_site = tables.gradebook.as_ref().zip(job.person);
        on_the_site.is_some_and(|(gradebook, place)| {
            gradebook
                .existing_mark(&gradebook.roster.people[place])
                .is_some()
        }) || handed_in.contains(&job.student.id)
            || handed_in.contains(&job.student.name)
    };
    for job in &mut jobs {
        job.has_work_elsewhere = !job.is_in_download && job.file.is_err() && was_marked_before(job);
    }
    let rows = mark_all(&jobs, |job| mark(job, &sandbox, course, staged))?;

    fs::write(staged.join(GRADES), grades::csv(&rows, course.points())?)?;
    page::write(&rows, course, staged)?;
    let mut parts = vec![summary::of(&rows, &listing.strays, course)];
    if let Some(gradebook) = &tables.gradebook {
        let total = course.points().total();
        parts.push(upload::write(
            gradebook,
            &rows,
            total,
            staged,
            &request.out,
        )?);
    }
    notices.extend(output.publish(staged)?);
    parts.extend(notices.into_iter().map(|notice| notice + "\n"));
    parts.push(format!(
        "Wrote {}, with feedback/ and sources/ beside it. Open {} in a browser.",
        request.out.join(GRADES).display(),
        request.out.join(REPORT).display()
    ));
    say(&parts.join("\n"));
    let failed = rows
        .iter()
        .any(|row| row.mark.status == Status::GraderError);
    Ok(ExitCode::from(u8::from(failed)))
}

/// If one of these is in the way, that is better known before the class is marked.
fn foreseen_files(jobs: &[Job], has_upload: bool) -> Vec<String> {
    let mut names = vec![GRADES.to_string(), REPORT.to_string()];
    names.extend(has_upload.then(|| upload::MARKS.into()));
    for job in jobs {
        names.push(feedback_name(&job.stem));
        names.extend(job.file.is_ok().then(|| source_name(&job.stem)));
    }
    names
}
