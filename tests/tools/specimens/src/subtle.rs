//! Student files with a mistake that the simple tests of each step miss. It shows only in a whole
//! game, or when a great many calls are tried.

use common::Step;

/// A file from `subtle.txt`, whose one mistake shows only in rare states, such as after 500 moves.
pub struct Subtle {
    /// The one step that must lose its points.
    pub step: Step,
    pub title: String,
    pub text: String,
}

pub fn mistakes() -> Vec<Subtle> {
    let mut mistakes = Vec::new();
    for (title, edits) in crate::table(include_str!("subtle.txt")) {
        let (step, _) = title.split_once(" | ").expect("STEP | TITLE");
        let step = Step::named(step).expect("a step's name");
        let text = crate::edited(&edits);
        mistakes.push(Subtle { step, title, text });
    }
    mistakes
}
