//! Writes the two web pages of a results folder, which need no network and no JavaScript.
//! `report.html` holds only counts, and can be shown to the class. `students.html` has names and
//! marks, and is for the instructor.
//!
//! The Rust code supplies the values, and the files in `pages/templates/` word and style them.

mod class_report;
mod code;
mod student;

use super::file_names::{REPORT, STUDENTS, source_name};
use super::gate::Decision;
use super::mistakes::{Tally, tally};
use super::row::GradeRow;
use super::summary::most_pressing_first;
use crate::intake::adjustments::Adjustments;
use crate::kit;
use common::text::{decode, printable, read_limited};
use engine::{Course, SOURCE_LIMIT, Source, signals};
use fs_err::{self as fs, File};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use std::io::{BufWriter, Write};
use std::path::Path;

/// The templates, by name. MiniJinja escapes every value in a template whose name ends in `.html`,
/// so a student's text cannot become markup.
const TEMPLATES: [(&str, &str); 6] = [
    ("head.html", include_str!("pages/templates/head.html")),
    (REPORT, include_str!("pages/templates/report.html")),
    (STUDENTS, include_str!("pages/templates/students.html")),
    ("student.html", include_str!("pages/templates/student.html")),
    ("macros.html", include_str!("pages/templates/macros.html")),
    ("style.css", include_str!("pages/templates/style.css")),
];

/// Writes `report.html` and `students.html` into `staged`. Students are added to the page one at a
/// time, so that a large class does not fill the memory.
pub fn write(
    rows: &[GradeRow],
    course: &Course,
    adjustments: &Adjustments,
    staged: &Path,
) -> anyhow::Result<()> {
    let templates = templates()?;
    let report = templates.get_template(REPORT)?;
    let report = report.render(class_report::values(rows, course))?;
    fs::write(staged.join(REPORT), report)?;

    let mut page = BufWriter::new(File::create(staged.join(STUDENTS))?);
    let mut add = |template: &str, values: Value| {
        let template = templates.get_template(template)?;
        template.render_captured_to(values, &mut page).map(drop)
    };
    let mistake = |tally: Tally| {
        context! { students => student::links(&tally.students), ..class_report::mistake(&tally) }
    };
    let entries_where = |fits: fn(&GradeRow) -> bool| -> Value {
        let mut rows = most_pressing_first(rows);
        rows.retain(|row| fits(row));
        rows.into_iter().map(student::in_brief).collect()
    };
    let other_file = adjustments.file().filter(|_| !adjustments.are_the_sheet);
    let class = context! {
        adjustments => other_file.map(|path| printable(&path.display().to_string())),
        has_read_the_sheet => adjustments.are_the_sheet,
        heading => course.heading(),
        total => course.max_score().to_string(),
        steps => class_report::steps(rows, course),
        not_ready => entries_where(|row| row.to_do().is_some()),
        other_marks => entries_where(|row| row.decision() == Decision::AnotherMarkOnSite),
        with_remarks => entries_where(GradeRow::is_worth_a_look),
        mistakes => tally(rows).into_iter().map(mistake).collect::<Value>(),
    };
    add(STUDENTS, class)?;
    // The starter is read at run time, and not with `include_str!`, because the grader is also
    // built in the Gradescope package, which has no starter.
    let starter = read_limited(&kit::top().join(Source::STARTER_PATH), SOURCE_LIMIT);
    let starter = decode(&starter.unwrap_or_default());
    let starter = starter.lines().map(str::trim).collect();
    for row in rows {
        signals::check()?;
        let path = staged.join(source_name(&row.student.stem));
        let text = row.student.checksum.map(|_| fs::read_to_string(path));
        let code = |text: String| code::values(&text, &starter, course);
        let student = context! {
            code => text.transpose()?.map(code),
            ..student::in_full(row, course, staged)?
        };
        add("student.html", context! { student })?;
    }
    page.write_all(b"</section>\n</main>\n</body>\n</html>\n")?;
    Ok(page.flush()?)
}

fn templates() -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    for (name, text) in TEMPLATES {
        templates.add_template(name, text)?;
    }
    Ok(templates)
}
