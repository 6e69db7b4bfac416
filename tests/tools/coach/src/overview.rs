//! The overview at the top of a screen: the nine steps, each with a word such as "passed".

use anstyle::{AnsiColor, Style};
use common::Step;
use engine::Course;
use tutor::{Explanation, StepStatus};

/// The overview with a row for each step, such as `> 2 legal_move  to do`. The arrow marks the
/// `shown` step, which the rest of the screen explains.
pub fn list(explanation: &Explanation, course: &Course, shown: Option<Step>) -> String {
    let row = |(step, status): (Step, &StepStatus)| {
        let Label {
            mut word, style, ..
        } = Label::new(status);
        if course.given.contains(&step) && matches!(status, StepStatus::Passed) {
            word = "given";
        }
        let arrow = if shown == Some(step) { '>' } else { ' ' };
        format!(
            "{style}{arrow} {} {:11} {word}{style:#}",
            step.number(),
            step.name()
        )
    };
    let rows: Vec<String> = explanation.steps.iter().map(row).collect();
    rows.join("\n")
}

/// The overview in one row, such as `1 ok  >2 FAILED  3 -`, which leaves most of the screen for
/// explaining what is wrong. The arrow marks the `shown` step.
pub fn line(explanation: &Explanation, shown: Option<Step>) -> String {
    let entry = |(step, status): (Step, &StepStatus)| {
        let Label { short, style, .. } = Label::new(status);
        let arrow = if shown == Some(step) { ">" } else { "" };
        format!("{style}{arrow}{} {short}{style:#}", step.number())
    };
    let entries: Vec<String> = explanation.steps.iter().map(entry).collect();
    entries.join("  ")
}

/// The word and colour that show a step's result in the overview.
struct Label {
    word: &'static str,
    /// The word for the one-row overview, such as "ok" for "passed".
    short: &'static str,
    style: Style,
}

impl Label {
    fn new(status: &StepStatus) -> Label {
        let (word, short, style) = match status {
            StepStatus::Passed | StepStatus::SlowFromPrints(_) | StepStatus::RightBut(_) => {
                ("passed", "ok", AnsiColor::Green.on_default())
            }
            StepStatus::Wrong(_) => ("FAILED", "FAILED", AnsiColor::Red.on_default().bold()),
            StepStatus::Broken(_) => ("BROKEN", "BROKEN", AnsiColor::Red.on_default().bold()),
            StepStatus::Todo(_) => ("to do", "to do", AnsiColor::Cyan.on_default().bold()),
            StepStatus::Waiting => ("waiting", "-", Style::new().dimmed()),
        };
        Label { word, short, style }
    }
}
