//! Files with a beginner's slip that stops them compiling, or that changes a header or the struct.

use crate::{edit, edited, table, untouched};
use common::Step;

/// A file from `compile.txt` that does not compile, or has a changed header or struct, with what
/// the coach must say about it.
pub struct CompileMistake {
    pub title: String,
    /// The one step that the mistake breaks, or `None` if the mistake is outside the nine methods.
    pub step: Option<Step>,
    /// The name of the advice that the student must get for this error, such as `foreign-for-each`,
    /// or `None` if there must be no advice.
    pub rule: Option<String>,
    /// A phrase that the coach's screen must show for this file.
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

/// An example from `advice.txt` for one rule of advice. Such a rule recognises a kind of compile
/// error, and tells the student how to mend it.
pub struct AdviceExample {
    pub rule: String,
    /// The text of a file whose compile error must get the advice that `rule` names.
    pub broken: String,
    /// The example file after its compile error has been mended as the coach advises. This text
    /// must compile.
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
