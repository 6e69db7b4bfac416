//! The nine steps, each with a word for where it stands. An arrow marks the one that is `shown`.

use anstyle::{AnsiColor, Style};
use common::Step;
use engine::Course;
use tutor::{Explanation, Standing};

/// A row for each.
pub fn list(explanation: &Explanation, course: &Course, shown: Option<Step>) -> String {
    let row = |(step, standing): (Step, &Standing)| {
        let Rung {
            mut word, style, ..
        } = Rung::new(standing);
        if course.given.contains(&step) && matches!(standing, Standing::Passed) {
            word = "given";
        }
        let arrow = if shown == Some(step) { '>' } else { ' ' };
        format!(
            "{style}{arrow} {} {:11} {word}{style:#}",
            step.number(),
            step.name()
        )
    };
    Vec::from_iter(explanation.steps.iter().map(row)).join("\n")
}

/// One row, which leaves the screen to what is wrong.
pub fn line(explanation: &Explanation, shown: Option<Step>) -> String {
    let rung = |(step, standing): (Step, &Standing)| {
        let Rung { short, style, .. } = Rung::new(standing);
        let arrow = if shown == Some(step) { ">" } else { "" };
        format!("{style}{arrow}{} {short}{style:#}", step.number())
    };
    Vec::from_iter(explanation.steps.iter().map(rung)).join("  ")
}

struct Rung {
    word: &'static str,
    short: &'static str,
    style: Style,
}

impl Rung {
    fn new(standing: &Standing) -> Rung {
        let (word, short, style) = match standing {
            Standing::Passed | Standing::Chatty(_) | Standing::RightBut(_) => {
                ("passed", "ok", AnsiColor::Green.on_default())
            }
            Standing::Wrong(_) => ("FAILED", "FAILED", AnsiColor::Red.on_default().bold()),
            Standing::Broken(_) => ("BROKEN", "BROKEN", AnsiColor::Red.on_default().bold()),
            Standing::Todo(_) => ("to do", "to do", AnsiColor::Cyan.on_default().bold()),
            Standing::Waiting => ("waiting", "-", Style::new().dimmed()),
        };
        Rung { word, short, style }
    }
}
