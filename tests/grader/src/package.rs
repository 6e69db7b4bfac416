//! What leaves the kit: the students' handout, and the Gradescope autograder.

mod bundle;
pub mod gradescope;
pub mod handout;
mod readme;

use common::Step;
use engine::{Course, Score};
use std::env;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Value, value};

/// The top of the kit that Cargo is running, or else of the one that this program was built in.
pub fn kit() -> PathBuf {
    let running = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let grader = running.filter(|folder| folder.ends_with("tests/grader"));
    let grader = grader.unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    grader.ancestors().nth(2).unwrap_or(Path::new("")).into()
}

/// The course's choices, `--points` included, without the instructor's comments.
fn course_file(course: &Course) -> String {
    let number = |score: Score| {
        score
            .to_string()
            .parse::<Value>()
            .expect("a score is a number")
    };
    let mut file = DocumentMut::new();
    for (key, text) in [
        ("title", &course.title),
        ("due", &course.due),
        ("notice", &course.notice),
    ] {
        if let Some(text) = text {
            file[key] = value(text);
        }
    }
    file["points"] = value(Array::from_iter(
        Step::ALL.map(|step| number(course.points().of(step))),
    ));
    file["given"] = value(Array::from_iter(
        course.given.iter().map(|step| step.name()),
    ));
    file["near_miss_percent"] = value(number(course.near_miss_percent));
    file["late_penalty"] = value(number(course.late_penalty));
    file["broken_file_penalty"] = value(number(course.broken_file_penalty));
    format!(
        "# How your course marks. `cargo coach mark` reads this; changing it changes no real mark.\n{file}"
    )
}
