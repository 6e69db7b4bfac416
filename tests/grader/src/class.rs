//! `cargo grade`: read the download, mark on every core, write the results.

use crate::download::{self, Listing, NoFile, Search, Store, Student};
use crate::file_names::FileNames;
use crate::mark::{Mark, Status};
use crate::output::{FOLDERS, GRADES, Output};
use crate::points::Points;
use crate::row::{Row, grades_csv};
use crate::sandbox::{Policy, Sandbox};
use crate::{attendance, roster, say, summary};
use anyhow::{Context, ensure};
use engine::{Scratch, signals};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::{fs, io, thread};

/// One student, ready to mark. The text waits on disk, so that memory does not grow with the class.
struct Job {
    student: Student,
    stem: String,
    /// Where the file to grade is in the download.
    file: Result<String, NoFile>,
    remarks: Vec<String>,
}

fn feedback_name(stem: &str) -> String {
    format!("feedback/{stem}.txt")
}

fn source_name(stem: &str) -> String {
    format!("sources/{stem}.rs")
}

pub fn grade(
    path: &Path,
    out: &Path,
    roster: Option<&Path>,
    points: Points,
    no_sandbox: bool,
) -> anyhow::Result<ExitCode> {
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
    let Listing { students, strays } = download::list(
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

fn prepare(
    store: &mut Store,
    mut students: Vec<Student>,
    roster: Option<&[roster::Person]>,
    staged: &Path,
) -> io::Result<Vec<Job>> {
    FOLDERS
        .iter()
        .try_for_each(|name| fs::create_dir(staged.join(name)))?;
    let attendance = roster.map(|roster| attendance::take(roster, &mut students));
    let (mut jobs, mut names) = (Vec::new(), FileNames::default());
    for (index, student) in students.into_iter().enumerate() {
        signals::check()?;
        let Search {
            found,
            passed_over: mut remarks,
        } = download::find(store, &student);
        if attendance
            .as_ref()
            .is_some_and(|attendance| !attendance.listed[index])
        {
            remarks.push("not on the roster".into());
        }
        let stem = names.next(&student.name, &student.id);
        if let Ok(file) = &found {
            fs::write(staged.join(source_name(&stem)), &file.text)?;
        }
        jobs.push(Job {
            student,
            stem,
            file: found.map(|file| file.path),
            remarks,
        });
    }
    for (student, in_doubt) in attendance
        .into_iter()
        .flat_map(|attendance| attendance.absent)
    {
        let reason = match in_doubt {
            true => NoFile::Unclear("the roster has this name more often than the download, and the ids do not say who is missing".into()),
            false => NoFile::Nothing("on the roster, but not in the download".into()),
        };
        let (stem, remarks) = (names.next(&student.name, &student.id), Vec::new());
        jobs.push(Job {
            student,
            stem,
            file: Err(reason),
            remarks,
        });
    }
    jobs.sort_by_cached_key(|job| job.student.name.to_lowercase());
    Ok(jobs)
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

/// Marks on every core, then marks again, alone, whatever a busy machine may have spoiled.
fn mark_all(jobs: &[Job], mark: impl Fn(&Job) -> io::Result<Row> + Sync) -> io::Result<Vec<Row>> {
    let style =
        ProgressStyle::with_template("{msg} [{bar:40}] {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(jobs.len() as u64)
        .with_style(style.progress_chars("#>."))
        .with_message("Marking");
    let waiting = Mutex::new(jobs.iter().enumerate());
    let work = || -> io::Result<Vec<(usize, Row)>> {
        let mine = std::iter::from_fn(|| waiting.lock().unwrap().next());
        mine.map(|(index, job)| Ok((index, mark(job).inspect(|_| bar.inc(1))?)))
            .collect()
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let shares: io::Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("marking does not panic"))
            .collect()
    });
    let mut rows: Vec<(usize, Row)> = shares?.into_iter().flatten().collect();
    rows.sort_by_key(|(index, _)| *index);

    let doubtful: Vec<_> = rows
        .iter_mut()
        .filter(|(_, row)| row.mark.deserves_a_retry)
        .collect();
    bar.set_message("Retrying time-outs alone");
    bar.set_position(0);
    bar.set_length(doubtful.len() as u64);
    for (index, row) in doubtful {
        *row = mark(&jobs[*index])?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}
