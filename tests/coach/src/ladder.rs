//! The nine steps, each with a word for where it stands.

use anstyle::{AnsiColor, Style};
use common::Step;
use engine::Course;
use tutor::{Explanation, Standing};

#[derive(Clone, Copy)]
pub enum Shape {
    List,
    /// Three rows of three.
    Square,
    /// One row, without the names.
    Line,
}

/// An arrow marks the step that is `shown` below the ladder.
pub fn of(explanation: &Explanation, course: &Course, shown: Option<Step>, shape: Shape) -> String {
    let rung = |(step, standing): (Step, &Standing)| {
        let (word, style) = match standing {
            Standing::Passed | Standing::Chatty(_) if course.given.contains(&step) => {
                ("given", Style::new().dimmed())
            }
            Standing::Passed | Standing::Chatty(_) => ("passed", AnsiColor::Green.on_default()),
            Standing::RightBut(_) => ("right", AnsiColor::Green.on_default()),
            Standing::Wrong(_) => ("FAILED", AnsiColor::Red.on_default().bold()),
            Standing::Broken(_) => ("BROKEN", AnsiColor::Red.on_default().bold()),
            Standing::Todo(_) => ("to do", AnsiColor::Cyan.on_default().bold()),
            Standing::Waiting => ("waiting", Style::new().dimmed()),
        };
        let (number, name) = (step.number(), step.name());
        let arrow = if shown == Some(step) { '>' } else { ' ' };
        match shape {
            Shape::Line
                if matches!(
                    standing,
                    Standing::Passed | Standing::Chatty(_) | Standing::RightBut(_)
                ) =>
            {
                format!("{style}{arrow}{number} ok{style:#} ")
            }
            Shape::Line if matches!(standing, Standing::Waiting) => {
                format!("{style}{arrow}{number} -{style:#} ")
            }
            Shape::Line => format!("{style}{arrow}{number} {word}{style:#} "),
            _ => format!(
                "{style}{arrow} {number} {name:11} {word}{style:#}{}",
                " ".repeat(10 - word.len())
            ),
        }
    };
    let across = match shape {
        Shape::List => 1,
        Shape::Square => 3,
        Shape::Line => 9,
    };
    let rungs: Vec<String> = explanation.steps.iter().map(rung).collect();
    let rows = rungs
        .chunks(across)
        .map(|row| row.concat().trim_end().to_string());
    rows.collect::<Vec<_>>().join("\n")
}
