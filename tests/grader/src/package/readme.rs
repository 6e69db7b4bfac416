//! The handout's README, which states the course's own rules.

use common::Step;
use engine::{Course, Score};
use tutor::words::listed;

pub fn of(course: &Course) -> String {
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
    let body = include_str!("templates/README.md")
        .replace("{{given}}", &given(course))
        .replace("{{rules}}", &rules(course).join("\n"))
        .replace(
            "{{points}}",
            &Step::ALL.map(|step| row(course, step)).join("\n"),
        )
        .replace("{{total}}", &course.points().total().to_string())
        .replace("{{rust}}", env!("CARGO_PKG_RUST_VERSION"));
    format!("{}\n\n{body}", opening.join("\n\n"))
}

/// A Markdown viewer would take `<...>` for a tag, and hide it.
fn as_text(text: &str) -> String {
    text.replace('<', "&lt;")
}

fn given(course: &Course) -> String {
    match &course.given[..] {
        [] => String::new(),
        given => format!(" These are already written for you: {}.", listed(given)),
    }
}

fn rules(course: &Course) -> Vec<String> {
    let mut rules = vec![match course.broken_file_penalty {
        Score::ZERO => "- A method that does not compile, or whose header has changed, earns nothing. The others still earn theirs.".into(),
        penalty => format!(
            "- A file that does not compile, or has a changed header, earns what its sound methods do, **less {penalty} points**."
        ),
    }];
    if course.near_miss_percent > Score::ZERO {
        rules.push(format!(
            "- A near miss earns {}% of its step's points. That is a method which fails a test, but gives the right\n  \
             answer and leaves the right board on every call of a real game.",
            course.near_miss_percent
        ));
    }
    if course.late_penalty > Score::ZERO {
        rules.push(format!("- Late work loses {} points.", course.late_penalty));
    }
    rules
}

fn row(course: &Course, step: Step) -> String {
    let points = match course.points().of(step) {
        _ if course.given.contains(&step) => "0 (given)".into(),
        Score::ZERO => "0 (optional)".into(),
        points => points.to_string(),
    };
    format!("| {} | `{}` | {points} |", step.number(), step.name())
}
