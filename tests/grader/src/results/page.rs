//! `report.html`: one page about the class, which needs no network and no script.
//!
//! These modules give the facts, and `page/templates/` gives the words and the looks.

mod charts;
mod code;
mod fingerprint;
mod likeness;
pub mod mistakes;
mod student;
mod work;

use super::folder::REPORT;
use super::row::Row;
use crate::kit::{self, SOLUTION};
use code::Starter;
use common::text::{decode, read_limited};
use engine::{Course, SOURCE_LIMIT, Source, signals};
use likeness::Likeness;
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

/// A name that ends in `.html` has every value escaped.
const TEMPLATES: [(&str, &str); 6] = [
    ("top.html", include_str!("page/templates/top.html")),
    ("class.html", include_str!("page/templates/class.html")),
    ("student.html", include_str!("page/templates/student.html")),
    ("end.html", include_str!("page/templates/end.html")),
    ("macros.html", include_str!("page/templates/macros.html")),
    ("style.css", include_str!("page/templates/style.css")),
];

/// Stages the page. Feedback and sources are read one at a time, so that any class fits in memory.
pub fn write(rows: &[Row], course: &Course, staged: &Path) -> anyhow::Result<()> {
    let templates = templates()?;
    let mut page = BufWriter::new(File::create(staged.join(REPORT))?);
    let mut add = |template: &str, facts: Value| {
        let template = templates.get_template(template)?;
        template.render_captured_to(facts, &mut page).map(drop)
    };
    let starter = Starter::new(&from_the_kit(Source::AT_HOME).unwrap_or_default());
    let reference = from_the_kit(SOLUTION);
    let reference = reference.map(|text| Source::new(SOLUTION, &text));
    let likeness = Likeness::of(rows, reference.as_ref(), course, staged)?;

    let class = context! {
        heading => course.heading(),
        total => course.points().total().to_string(),
        size => rows.len(),
        judged => rows.iter().filter(|row| student::was_judged(row)).count(),
        spread => charts::spread(rows, course),
        steps => charts::steps(rows, course),
        mistakes => mistakes::facts(rows),
        looks => looks(rows),
        likeness => likeness.facts(),
    };
    add("top.html", class)?;
    for row in rows {
        signals::check()?;
        let student = student::in_full(row, &starter, course, staged)?;
        add("student.html", context! { student })?;
    }
    add("end.html", context! {})?;
    Ok(page.flush()?)
}

fn templates() -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .lstrip_blocks(true)
        .build()?;
    templates.set_syntax(syntax);
    for (name, text) in TEMPLATES {
        templates.add_template(name, text)?;
    }
    Ok(templates)
}

/// Read as the grader runs, since the Gradescope package is built without either puzzle crate.
fn from_the_kit(name: &str) -> Option<String> {
    let bytes = read_limited(&kit::top().join(name), SOURCE_LIMIT).ok()?;
    Some(decode(&bytes))
}

/// Those with no score come first, since nothing can be uploaded for them.
fn looks(rows: &[Row]) -> Value {
    let mut looks: Vec<&Row> = rows.iter().filter(|row| row.mark.needs_a_look).collect();
    looks.sort_by_key(|row| (row.score().is_some(), row.mark.status.name()));
    looks.into_iter().map(student::in_brief).collect()
}
