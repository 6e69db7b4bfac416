//! The sentence that says again which method failed and how, since a tall screen's top scrolls away.

use cases::{Answer, FailedCall, Fields, Outcome, rules};
use common::{Square, Step};
use engine::FailedStep;

pub fn closing(step: Step, failed_step: &FailedStep) -> String {
    let failure = &failed_step.failure;
    if failed_step
        .game
        .as_ref()
        .is_some_and(|it| it.culprit.is_some())
    {
        let (row, column) = failure.case.before.note;
        return format!(
            "{step} left the note at row {row}, column {column}, which is off the board. \
             Later, {} {}",
            failure.case.call,
            what_went_wrong(failure)
        );
    }
    format!("{step} {}", what_went_wrong(failure))
}

/// The rest of a sentence that starts with the method.
fn what_went_wrong(FailedCall { case, outcome, .. }: &FailedCall) -> String {
    let mut right = rules::expected(case);
    let (answer, after) = match outcome {
        Outcome::Returned { answer, after } => (answer, after),
        Outcome::Stopped(stop) => return stop.to_string(),
        Outcome::Panicked(panic) => return panic.sentence(),
    };
    if let (Answer::Picture(drawn), Answer::Picture(picture)) = (answer, &right.answer) {
        let difference = cases::first_different_line(picture, drawn);
        return format!("drew the wrong picture.\n{difference}");
    }
    if !right.accepts_answer(answer) {
        return format!("gave back {answer}. The answer is {}.", right.answer);
    }
    if right.any_note {
        right.after.note = after.note;
    }
    let mut pairs = named(after).into_iter().zip(named(&right.after));
    match pairs.find(|(left, wanted)| left != wanted) {
        Some(((name, left), (_, wanted))) => {
            format!("left `{name}` as {left}, which should be {wanted}.")
        }
        None => "does not pass.".into(),
    }
}

/// Each square and then each other field, by name and with its value.
fn named(fields: &Fields) -> Vec<(String, String)> {
    let square =
        |(Square(row, column), symbol)| (format!("board[{row}][{column}]"), format!("{symbol:?}"));
    let mut all: Vec<_> = Square::all().zip(fields.board).map(square).collect();
    all.push(("empty_row".into(), fields.note.0.to_string()));
    all.push(("empty_column".into(), fields.note.1.to_string()));
    all.push(("moves".into(), fields.moves.to_string()));
    all
}
