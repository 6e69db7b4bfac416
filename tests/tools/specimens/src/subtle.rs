//! Mistakes that only a sweep or a whole game shows.

use common::Step;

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
