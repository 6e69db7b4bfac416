//! What an instructor should know about a judged file. Any of these needs a person's look.

use common::Steps;
use engine::tokens::{self, Token};
use engine::{Course, Report, Source, Verdict};
use std::collections::HashSet;
use std::sync::LazyLock;
use tutor::prose::names_of_steps;
use tutor::words;

const BROKEN_PARTS_NAMED: usize = 3;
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
    let mut remarks: Vec<String> = report.unsure.iter().map(no_score).collect();
    remarks.extend(
        report
            .broken_parts
            .iter()
            .take(BROKEN_PARTS_NAMED)
            .map(words::summary),
    );
    if report.broken_parts.is_empty() && source.outline.is_untouched(&course.given) {
        remarks.push("the starter, untouched: was the wrong file handed in?".into());
    }
    for helper in report.shared_helpers(source) {
        remarks.push(format!(
            "{} fail, and each uses `{}`, at line {}: one slip may have cost several steps",
            names_of_steps(&helper.callers),
            helper.name,
            helper.line
        ));
    }
    let failed_steps = report.verdicts.0.iter().filter_map(Verdict::failed_step);
    let circle: Steps = failed_steps.flat_map(|it| it.circle.clone()).collect();
    if !circle.is_empty() {
        remarks.push(format!(
            "{} call each other in a circle",
            names_of_steps(&circle)
        ));
    }
    if let Some(line) = pasted_model(&source.outline.tokens) {
        remarks.push(format!(
            "code from the handout's own model of the puzzle is pasted in, at line {line}"
        ));
    }
    remarks
}

/// The line at which the file first repeats a long run of one of the models.
fn pasted_model(file: &[Token]) -> Option<usize> {
    static RUNS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let models = MODELS.map(tokens::split);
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
