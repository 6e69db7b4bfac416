//! What `students.html` says of one student.

use crate::results::file_names::{feedback_name, source_name};
use crate::results::gate::Decision;
use crate::results::row::GradeRow;
use common::Step;
use common::text::{excerpt, printable};
use engine::{Course, Score};
use minijinja::{Value, context};
use std::io;
use std::path::Path;

const REMARK_LIMIT: usize = 1000;

pub fn links(rows: &[&GradeRow]) -> Value {
    rows.iter().copied().map(link).collect()
}

fn link(row: &GradeRow) -> Value {
    context! { title => row.title(), stem => &row.student.stem }
}

pub fn in_brief(row: &GradeRow) -> Value {
    let assessment = &row.assessment;
    context! {
        status => assessment.status.name(),
        score => row.score().map(|score| score.to_string()),
        points_before_penalty => row.student.source.map(|_| assessment.points_before_penalty.to_string()),
        remarks => Value::from_iter(row.note_column().iter().map(|remark| excerpt(remark, REMARK_LIMIT))),
        advice => assessment.advice.as_ref().map(|advice| excerpt(advice, REMARK_LIMIT)),
        to_do => row.to_do(),
        change => (row.decision() == Decision::AnotherMarkOnSite).then(|| row.since_the_last_run()),
        work => row.student.work.to_string(),
        ..link(row)
    }
}

pub fn in_full(row: &GradeRow, course: &Course, staged: &Path) -> io::Result<Value> {
    let (assessment, stem) = (&row.assessment, &row.student.stem);
    // Each is a class in the style sheet.
    let result = |step: Step| match step {
        _ if !assessment.is_judged() => "untried",
        _ if course.given.contains(&step) => "given",
        _ if assessment.passes(step) => "passed",
        _ if assessment.step_points[step] > Score::ZERO => "near",
        _ => "failed",
    };
    let feedback = fs_err::read_to_string(staged.join(feedback_name(stem)))?;
    Ok(context! {
        steps => Step::ALL.map(result),
        is_late => row.lateness.is_late(),
        days_late => row.lateness.days(),
        working => row.working(),
        reason => excerpt(&row.student.adjustment.reasons.join("; "), REMARK_LIMIT),
        feedback => printable(feedback.trim_end()),
        feedback_path => feedback_name(stem),
        code_path => source_name(stem),
        ..in_brief(row)
    })
}
