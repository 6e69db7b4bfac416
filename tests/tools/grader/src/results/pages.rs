//! The two pages, which need no network and no script. `report.html` is for the room, and is made
//! from counts. `students.html` is for the instructor.
//!
//! These modules give the facts, and `pages/templates/` gives the words and the looks.

mod code;
mod room;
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

/// A name that ends in `.html` has every value escaped.
const TEMPLATES: [(&str, &str); 6] = [
    ("head.html", include_str!("pages/templates/head.html")),
    (REPORT, include_str!("pages/templates/report.html")),
    (STUDENTS, include_str!("pages/templates/students.html")),
    ("student.html", include_str!("pages/templates/student.html")),
    ("macros.html", include_str!("pages/templates/macros.html")),
    ("style.css", include_str!("pages/templates/style.css")),
];

/// Stages both. Feedback and sources are read one at a time, so that any class fits in memory.
pub fn write(
    rows: &[GradeRow],
    course: &Course,
    adjustments: &Adjustments,
    staged: &Path,
) -> anyhow::Result<()> {
    let templates = templates()?;
    let report = templates.get_template(REPORT)?;
    let report = report.render(room::facts(rows, course))?;
    fs::write(staged.join(REPORT), report)?;

    let mut page = BufWriter::new(File::create(staged.join(STUDENTS))?);
    let mut add = |template: &str, facts: Value| {
        let template = templates.get_template(template)?;
        template.render_captured_to(facts, &mut page).map(drop)
    };
    let mistake = |tally: Tally| {
        context! { students => student::links(&tally.made_by), ..room::mistake(&tally) }
    };
    let those = |fits: fn(&GradeRow) -> bool| -> Value {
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
        steps => room::steps(rows, course),
        not_ready => those(|row| row.to_do().is_some()),
        other_marks => those(|row| row.decision() == Decision::AnotherMarkOnSite),
        noted => those(GradeRow::is_worth_a_look),
        mistakes => Value::from_iter(tally(rows, course).into_iter().map(mistake)),
    };
    add(STUDENTS, class)?;
    // Read as the grader runs, since the Gradescope package is built without the starter.
    let starter = read_limited(&kit::top().join(Source::AT_HOME), SOURCE_LIMIT);
    let starter = decode(&starter.unwrap_or_default());
    let starter = starter.lines().map(str::trim).collect();
    for row in rows {
        signals::check()?;
        let path = staged.join(source_name(&row.student.stem));
        let text = row.student.source.map(|_| fs::read_to_string(path));
        let code = |text: String| code::facts(&text, &starter, course);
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
