//! Writes the handout's README, which states the course's own points and rules.

use common::Step;
use engine::{Course, Score};
use tutor::prose::names_of_steps;

pub fn text(course: &Course) -> String {
    let mut opening = vec![format!(
        "# {}",
        as_text(course.title.as_deref().unwrap_or("The eight puzzle")).replace('\n', " ")
    )];
    opening.extend(
        course
            .due
            .iter()
            .map(|due| format!("**Due:** {}", as_text(due))),
    );
    opening.extend(course.notice.as_deref().map(as_text));
    let mut rows = Step::ALL.map(|step| row(course, step)).to_vec();
    if course.hand_points > Score::ZERO {
        rows.push(format!("| | By hand | {} |", course.hand_points));
    }
    let body = include_str!("templates/README.md")
        .replace("{{given}}", &given(course))
        .replace("{{rules}}", &rules(course))
        .replace("{{points}}", &rows.join("\n"))
        .replace("{{total}}", &course.max_score().to_string())
        .replace("{{marking_rust}}", engine::RUST_VERSION)
        .replace("{{rust}}", env!("CARGO_PKG_RUST_VERSION"));
    format!("{}\n\n{body}", opening.join("\n\n"))
}

/// Escapes `<` in the instructor's text, since a Markdown viewer would take `<...>` for a tag and
/// hide it.
fn as_text(text: &str) -> String {
    text.replace('<', "&lt;")
}

fn given(course: &Course) -> String {
    match &course.given[..] {
        [] => String::new(),
        given => format!(
            " These are already written for you: {}.",
            names_of_steps(given)
        ),
    }
}

/// A Markdown list of the marking rules that this course has switched on, such as a late penalty,
/// in the order in which they apply.
fn rules(course: &Course) -> String {
    let rule = |number: Score, words: &str| {
        (number > Score::ZERO).then(|| words.replace("{}", &number.to_string()))
    };
    let rules = [
        rule(
            course.near_miss_percent,
            "A near miss earns {}% of its step's points. That is a method which fails a test, but gives the right\n  \
             answer and leaves the right board on every call of a real game.",
        ),
        rule(
            course.broken_file_penalty,
            "A file that does not compile, or has a changed header or field, also **loses {} points**.",
        ),
        course.deadline.map(|time| {
            let time = time.to_string().replace('T', " at ");
            format!("Work is late after {time}, by the course site's clock.")
        }),
        rule(course.late_penalty, "Late work loses {} points."),
        rule(
            course.late_percent_per_day,
            "Each day late, or part of one, takes off {}% of the mark, after any other points that are lost.",
        ),
        rule(
            course.hand_points,
            "Your instructor adds up to {} points by hand, last of all. The coach cannot show those.",
        ),
    ];
    let rules = rules.into_iter().flatten();
    rules.map(|rule| format!("\n- {rule}")).collect()
}

fn row(course: &Course, step: Step) -> String {
    let points = match course.points().for_step(step) {
        _ if course.given.contains(&step) => "0 (given)".into(),
        Score::ZERO => "0 (optional)".into(),
        points => points.to_string(),
    };
    format!("| {} | `{}` | {points} |", step.number(), step.name())
}
