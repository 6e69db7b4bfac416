//! Writes the `course.toml` that goes into the handout or the autograder.

use common::Step;
use engine::Course;
use toml_edit::Value;

/// The text of a course file with the settings of `course`, including any `--points`. It is written
/// afresh, so that the instructor's comments in the kit's own file do not reach students.
pub fn text(course: &Course) -> String {
    let quoted = |text: &Option<String>| text.as_ref().map(|text| Value::from(text).to_string());
    let given: Vec<_> = course.given.iter().copied().map(Step::name).collect();
    let mut file = format!(
        "# How your course marks. `cargo coach mark` reads this; changing it changes no real mark.\n\
         points = [{}]\ngiven = {given:?}\n",
        course.points()
    );
    for (key, number) in [
        ("hand_points", course.hand_points),
        ("near_miss_percent", course.near_miss_percent),
        ("broken_file_penalty", course.broken_file_penalty),
        ("late_penalty", course.late_penalty),
        ("late_percent_per_day", course.late_percent_per_day),
    ] {
        file += &format!("{key} = {number}\n");
    }
    for (key, value) in [
        ("deadline", course.deadline.map(|time| time.to_string())),
        ("title", quoted(&course.title)),
        ("due", quoted(&course.due)),
        ("notice", quoted(&course.notice)),
    ] {
        file.extend(value.map(|value| format!("{key} = {value}\n")));
    }
    file
}
