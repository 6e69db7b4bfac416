//! Writes the sentence that sums up a wrong step.

use cases::{Answer, FailedCall, Fields, Outcome, rules};
use common::{Square, Step};
use engine::FailedStep;

/// Says which method failed and how, as in "`get_moves` (step 5) gave back 7. The answer is 0." The
/// sentence goes below the details, since the top of a tall screen scrolls away.
pub fn closing(step: Step, failed_step: &FailedStep) -> String {
    let failed_call = &failed_step.failure;
    let game = failed_step.game.as_ref();
    if game.is_some_and(|game| game.culprit.is_some()) {
        let (row, column) = failed_call.case.before.note;
        return format!(
            "{step} left the note at row {row}, column {column}, which is off the board. \
             Later, {} {}",
            failed_call.case.call,
            what_went_wrong(failed_call)
        );
    }
    format!("{step} {}", what_went_wrong(failed_call))
}

/// Says how a call failed, as in "gave back 7. The answer is 0." The caller puts the method's name
/// in front.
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
    let mut pairs = named_values(after)
        .into_iter()
        .zip(named_values(&right.after));
    match pairs.find(|(left, wanted)| left != wanted) {
        Some(((name, left), (_, wanted))) => {
            format!("left `{name}` as {left}, which should be {wanted}.")
        }
        None => "does not pass.".into(),
    }
}

/// Lists each square and each other field as a name and a value, such as `board[0][1]` and `'2'`.
fn named_values(fields: &Fields) -> Vec<(String, String)> {
    let square =
        |(Square(row, column), symbol)| (format!("board[{row}][{column}]"), format!("{symbol:?}"));
    let mut all: Vec<_> = Square::all().zip(fields.board).map(square).collect();
    all.push(("empty_row".into(), fields.note.0.to_string()));
    all.push(("empty_column".into(), fields.note.1.to_string()));
    all.push(("moves".into(), fields.moves.to_string()));
    all
}
