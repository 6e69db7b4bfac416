//! Finds what an instructor should look at in a tested file, such as a compile error, an untouched
//! starter or code pasted from the kit's own tools.

use common::Steps;
use engine::tokens::{self, Token};
use engine::{Course, Report, Source, Verdict};
use std::collections::HashSet;
use std::sync::LazyLock;
use tutor::prose::names_of_steps;
use tutor::words;

/// The remarks on one file name at most this many of its functions or other items that do not
/// compile or have a changed header.
const BROKEN_PARTS_NAMED: usize = 3;
/// The kit's source files that students receive and that work out the puzzle's right answers, and
/// that a student could therefore copy from.
const MODELS: [&str; 3] = [
    include_str!("../../../engine/harness/src/model.rs"),
    include_str!("../../../cases/src/rules.rs"),
    include_str!("../../../../common/src/board.rs"),
];
/// A file that shares this many tokens in a row with one of the [`MODELS`], the kit's own puzzle
/// code that students receive, is reported as pasted. A match so long does not happen by chance.
const PASTED_RUN: usize = 60;

pub fn on_file(source: &Source, report: &Report, course: &Course) -> Vec<String> {
    let no_score = |reason| format!("no score, since {}", words::why_unsure(reason));
    let mut remarks: Vec<String> = report.unsure.iter().map(no_score).collect();
    let broken_parts = report.broken_parts.iter().take(BROKEN_PARTS_NAMED);
    remarks.extend(broken_parts.map(words::summary));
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
        let steps = names_of_steps(&circle);
        remarks.push(format!("{steps} call each other in a circle"));
    }
    if let Some(line) = pasted_model(&source.outline.tokens) {
        remarks.push(format!(
            "code from the handout's own model of the puzzle is pasted in, at line {line}"
        ));
    }
    remarks
}

/// The first line at which the student's file repeats `PASTED_RUN` tokens in a row from the kit's
/// own puzzle code in [`MODELS`], or `None` if it never does.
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
