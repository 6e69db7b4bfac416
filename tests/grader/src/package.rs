//! What leaves the kit: the students' handout, and the Gradescope autograder.

mod bundle;
pub mod gradescope;
pub mod handout;
mod readme;

use common::Step;
use engine::{Course, Score};
use toml_edit::{Array, DocumentMut, Value, value};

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
