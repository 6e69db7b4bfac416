//! What an instructor should know about a judged file.

use common::Steps;
use engine::{Course, Report, Source};
use tutor::words::{self, listed};

const FAULTS_NOTED: usize = 3;

pub fn on(source: &Source, report: &Report, course: &Course) -> Vec<String> {
    let faults = report.faults.iter().take(FAULTS_NOTED);
    let mut notes: Vec<String> = faults.map(words::summary).collect();
    if report.faults.is_empty() && source.outline.is_untouched(&course.given) {
        notes.push("the starter, untouched: was the wrong file handed in?".into());
    }
    for helper in report.shared_helpers(source) {
        notes.push(format!(
            "{} fail, and each calls the helper `{}`, at line {}",
            listed(&helper.callers),
            helper.name,
            helper.line
        ));
    }
    let in_a_circle = report
        .verdicts
        .iter()
        .filter_map(|(step, verdict)| (!verdict.finding()?.circle.is_empty()).then_some(step));
    let in_a_circle: Steps = in_a_circle.collect();
    if !in_a_circle.is_empty() {
        notes.push(format!(
            "{} call each other in a circle",
            listed(&in_a_circle)
        ));
    }
    notes
}
