//! Supplies the values that `students.html` shows for one student.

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

/// The template's values for a student's entry in the short lists of `students.html`, such as "Not
/// ready".
pub fn in_brief(row: &GradeRow) -> Value {
    let assessment = &row.assessment;
    let shortened = |text: &String| excerpt(text, REMARK_LIMIT);
    let points = assessment.points_before_penalty.to_string();
    context! {
        status => assessment.status.name(),
        score => row.score().map(|score| score.to_string()),
        points_before_penalty => row.student.checksum.and(Some(points)),
        remarks => row.note_column().iter().map(shortened).collect::<Value>(),
        advice => assessment.advice.as_ref().map(shortened),
        to_do => row.to_do(),
        change => (row.decision() == Decision::AnotherMarkOnSite).then(|| row.since_the_last_run()),
        work => row.student.work.to_string(),
        ..link(row)
    }
}

/// The template's values for a student's row in the table of all students, with their feedback.
pub fn in_full(row: &GradeRow, course: &Course, staged: &Path) -> io::Result<Value> {
    let (assessment, stem) = (&row.assessment, &row.student.stem);
    // Each of these words is a CSS class in `style.css`, which colours the step's cell.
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
        is_late => row.student.lateness().is_late(),
        days_late => row.student.lateness().days(),
        breakdown => row.breakdown(),
        reason => excerpt(&row.student.adjustment.reasons.join("; "), REMARK_LIMIT),
        feedback => printable(feedback.trim_end()),
        feedback_path => feedback_name(stem),
        code_path => source_name(stem),
        ..in_brief(row)
    })
}
