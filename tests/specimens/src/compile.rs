//! Beginners' slips that stop a file from compiling, or change its interface.

use crate::{edited, table};
use common::Step;

pub struct CompileMistake {
    pub title: String,
    /// The one step that it breaks. `None` if it is outside the nine methods.
    pub step: Option<Step>,
    /// Words that the coach's advice must hold, or `None` if it must give none.
    pub advice: Option<String>,
    pub text: String,
}

pub fn compile_mistakes() -> Vec<CompileMistake> {
    let mistake = |(heading, edits): (String, String)| {
        let [step, title, advice] = heading.splitn(3, " | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be STEP | TITLE | ADVICE");
        };
        CompileMistake {
            title: title.into(),
            step: (step != "-").then(|| Step::named(step).expect("a step's name")),
            advice: (advice != "-").then(|| advice.into()),
            text: edited(&edits),
        }
    };
    let specimens = table(include_str!("compile.txt"));
    specimens.into_iter().map(mistake).collect()
}
