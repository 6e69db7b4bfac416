//! What the page says of one student.

use super::code::{self, Starter};
use crate::mark::Status;
use crate::results::file_names::{feedback_name, source_name};
use crate::results::row::Row;
use common::Step;
use common::text::{excerpt, printable};
use engine::{Course, Score, Source};
use minijinja::{Value, context};
use std::path::Path;
use std::{fs, io};

const NOTE_LIMIT: usize = 1000;

pub fn link(row: &Row) -> Value {
    context! { title => row.title(), stem => &row.stem }
}

pub fn in_brief(row: &Row) -> Value {
    let notes = row.mark.notes.iter();
    context! {
        status => row.mark.status.name(),
        score => row.score().map(|score| score.to_string()),
        notes => Value::from_iter(notes.map(|note| excerpt(note, NOTE_LIMIT))),
        ..link(row)
    }
}

pub fn in_full(row: &Row, starter: &Starter, course: &Course, staged: &Path) -> io::Result<Value> {
    let feedback = fs::read_to_string(staged.join(feedback_name(&row.stem)))?;
    let source = source(row, staged)?;
    Ok(context! {
        steps => Step::ALL.map(|step| result(row, step, course)),
        needs_a_look => row.mark.needs_a_look,
        is_late => row.late == Some(true),
        working => row.working(),
        reason => excerpt(&row.adjustment.reasons.join("; "), NOTE_LIMIT),
        feedback => printable(feedback.trim_end()),
        feedback_path => feedback_name(&row.stem),
        code => source.map(|source| code::facts(&source, starter, course)),
        code_path => source_name(&row.stem),
        ..in_brief(row)
    })
}

/// The file that was graded, if there was one.
pub fn source(row: &Row, staged: &Path) -> io::Result<Option<Source>> {
    if row.file.is_empty() {
        return Ok(None);
    }
    let text = fs::read_to_string(staged.join(source_name(&row.stem)))?;
    Ok(Some(Source::new(Source::AT_HOME, &text)))
}

/// Whether the steps were tried.
pub fn was_judged(row: &Row) -> bool {
    row.mark.status == Status::Graded || row.mark.is_broken()
}

/// A class in the style sheet.
fn result(row: &Row, step: Step, course: &Course) -> &'static str {
    if !was_judged(row) {
        "untried"
    } else if course.given.contains(&step) {
        "given"
    } else if row.mark.right.contains(&step) {
        "passed"
    } else if row.mark.step_points[step] > Score::ZERO {
        "near"
    } else {
        "failed"
    }
}
