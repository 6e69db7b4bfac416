//! Beginners' slips that stop a file from compiling, or change its interface.

use crate::{edit, edited, table, untouched};
use common::Step;

pub struct CompileMistake {
    pub title: String,
    /// The one step that it breaks. `None` if it is outside the nine methods.
    pub step: Option<Step>,
    /// The rule that must speak, or `None` if none may.
    pub rule: Option<String>,
    /// Words that the screen must hold.
    pub words: String,
    pub text: String,
}

pub fn compile_mistakes() -> Vec<CompileMistake> {
    let mistake = |(heading, edits): (String, String)| {
        let [step, title, rule, words] = heading.splitn(4, " | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be STEP | TITLE | RULE | WORDS");
        };
        CompileMistake {
            title: title.into(),
            step: (step != "-").then(|| Step::named(step).expect("a step's name")),
            rule: (rule != "-").then(|| rule.into()),
            words: words.into(),
            text: edited(&edits),
        }
    };
    let specimens = table(include_str!("compile.txt"));
    specimens.into_iter().map(mistake).collect()
}

/// A file that makes one rule of advice speak, and the same file once that advice is followed.
pub struct AdviceExample {
    pub rule: String,
    pub broken: String,
    pub mended: String,
}

pub fn advice_examples() -> Vec<AdviceExample> {
    let example = |(rule, edits): (String, String)| {
        let (slip, mend) = edits.split_once("\n-- mended\n").expect("a mended form");
        let broken = edit(untouched(), slip);
        AdviceExample {
            rule,
            mended: edit(broken.clone(), mend),
            broken,
        }
    };
    let specimens = table(include_str!("advice.txt"));
    specimens.into_iter().map(example).collect()
}
