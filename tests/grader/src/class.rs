//! `cargo grade`: read the download, mark it, write the results.

mod jobs;
mod pool;

use crate::intake::{self, Listing, Store, Student, roster};
use crate::mark::{Mark, Status};
use crate::results::folder::{GRADES, Output};
use crate::results::row::{Row, grades_csv};
use crate::results::summary;
use crate::sandbox::{Policy, Sandbox};
use crate::say;
use anyhow::{Context, ensure};
use engine::{Course, Points};
use engine::{Scratch, signals};
use jobs::{Job, feedback_name, prepare, source_name};
use pool::mark_all;
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

pub fn grade(
    path: &Path,
    out: &Path,
    roster: Option<&Path>,
    course: &Course,
    no_sandbox: bool,
) -> anyhow::Result<ExitCode> {
    let points = course.points();
    let shown = path.display();
    let (mut store, entries) = Store::open(path).with_context(|| {
        format!("Name the folder or zip of submissions. {shown} cannot be read")
    })?;
    let real = path.canonicalize()?;
    let title = if real.is_dir() {
        real.file_name()
    } else {
        real.file_stem()
    };
    let Listing { students, strays } = intake::list(
        &mut store,
        entries,
        &title.unwrap_or_default().to_string_lossy(),
    );
    ensure!(
        !students.is_empty(),
        "{shown} holds no submissions.\nName a Canvas, Moodle or Blackboard download, \
         or a folder with a folder, NAME.rs or NAME.zip for each student."
    );
    let roster = roster.map(roster::read).transpose()?;
    let output = Output::open(out, path)?;
    let sandbox = Sandbox::new(if no_sandbox {
        Policy::FilesOpen
    } else {
        Policy::Required
    })?;

    let staged = Scratch::new()?;
    let jobs = prepare(&mut store, students, roster.as_deref(), staged.path())?;
    let mut names = Vec::new();
    for job in &jobs {
        names.push(feedback_name(&job.stem));
        names.extend(job.file.is_ok().then(|| source_name(&job.stem)));
    }
    names.push(GRADES.into());
    output.reserve(&names)?;

    let rows = mark_all(&jobs, |job| mark(job, &sandbox, points, staged.path()))?;
    fs::write(staged.path().join(GRADES), grades_csv(&rows, points)?)?;
    output.publish(staged.path(), &names)?;
    say(&summary::of(&rows, &strays));
    say(&format!(
        "Wrote {}, with feedback/ and sources/ beside it.",
        out.join(GRADES).display()
    ));
    let failed = rows
        .iter()
        .any(|row| row.mark.status == Status::GraderError);
    Ok(ExitCode::from(u8::from(failed)))
}

fn mark(job: &Job, sandbox: &Sandbox, points: Points, staged: &Path) -> io::Result<Row> {
    let (file, (mut mark, words)) = match &job.file {
        Ok(path) => {
            let text = fs::read_to_string(staged.join(source_name(&job.stem)))?;
            (path.clone(), Mark::of(&text, sandbox))
        }
        Err(reason) => (String::new(), Mark::without_a_file(reason)),
    };
    signals::check()?;
    mark.notes.extend(job.remarks.iter().take(5).cloned());
    mark.needs_a_look |= !job.remarks.is_empty();
    if job.student.earlier_files > 0 {
        mark.notes.push(format!(
            "files of earlier attempts, not graded: {}",
            job.student.earlier_files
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
        row.feedback(&words, points),
    )?;
    Ok(row)
}
