//! What an instructor should know about a judged file. Any of these needs a person's look.

use common::Steps;
use engine::tokens::{self, Token};
use engine::{Course, Report, Source, Verdict};
use std::collections::HashSet;
use std::sync::LazyLock;
use tutor::prose::listed;
use tutor::words;

const FAULTS_NOTED: usize = 3;
/// The code in the handout that knows the right answers.
const MODELS: [&str; 3] = [
    include_str!("../../../engine/harness/src/model.rs"),
    include_str!("../../../cases/src/rules.rs"),
    include_str!("../../../../common/src/board.rs"),
];
/// Nobody writes this many words and symbols in a row just as a model has them, by chance.
const PASTED_RUN: usize = 60;

pub fn on(source: &Source, report: &Report, course: &Course) -> Vec<String> {
    let no_score = |reason| format!("no score, since {}", words::why_unsure(reason));
    let mut notes: Vec<String> = report.unsure.iter().map(no_score).collect();
    notes.extend(report.faults.iter().take(FAULTS_NOTED).map(words::summary));
    if report.faults.is_empty() && source.outline.is_untouched(&course.given) {
        notes.push("the starter, untouched: was the wrong file handed in?".into());
    }
    for helper in report.shared_helpers(source) {
        notes.push(format!(
            "{} fail, and each uses `{}`, at line {}: one slip may have cost several steps",
            listed(&helper.callers),
            helper.name,
            helper.line
        ));
    }
    let findings = report.verdicts.0.iter().filter_map(Verdict::finding);
    let circle: Steps = findings.flat_map(|it| it.circle.clone()).collect();
    if !circle.is_empty() {
        notes.push(format!("{} call each other in a circle", listed(&circle)));
    }
    if let Some(line) = pasted_model(&source.outline.tokens) {
        notes.push(format!(
            "code from the handout's own model of the puzzle is pasted in, at line {line}"
        ));
    }
    notes
}

/// The line at which the file first repeats a long run of one of the models.
fn pasted_model(file: &[Token]) -> Option<usize> {
    static RUNS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let models = MODELS.map(tokens::of);
        let runs = models.iter().flat_map(|model| model.windows(PASTED_RUN));
        runs.map(joined).collect()
    });
    let mut runs = file.windows(PASTED_RUN);
    let pasted = runs.find(|run| RUNS.contains(&joined(run)));
    pasted.map(|run| run[0].line)
}

fn joined(run: &[Token]) -> String {
    run.iter().map(|token| &*token.text).collect()
}
