//! How a traced call ended: the sentence that closes its trace, and where that says to look.

use super::abridge::{Focus, lines_in};
use super::recording::{Frame, Node};
use super::sensor::{Purpose, Sensor};
use super::values::differences;
use crate::prose::joined;
use common::{Board, Square};
use suite::{Answer, Case, Failure, Outcome};

/// A loop that has gone round this often without ending is taken to be the endless one.
const MANY_TURNS: usize = 12;
const ENDLESS_TURNS_KEPT: usize = 2;

pub fn of_failure(Failure { case, outcome, .. }: &Failure) -> (String, Focus) {
    let (answer, after) = match outcome {
        Outcome::Returned { answer, after } => (answer, after),
        Outcome::Panicked(panic) => return (format!("It {}", panic.sentence()), Focus::default()),
        Outcome::Stopped(stop) => return (format!("It {stop}"), Focus::default()),
    };
    let mut right = suite::rules::expected(case);
    if let (Answer::Picture(drawn), Answer::Picture(picture)) = (answer, &right.answer) {
        let same = drawn
            .lines()
            .zip(picture.lines())
            .take_while(|(drawn, right)| drawn == right);
        let focus = Focus {
            picture_line: Some(same.count()),
            ..Focus::default()
        };
        return (suite::first_different_line(picture, drawn), focus);
    }
    if !right.accepts_answer(answer) {
        let sentence = format!("It gave back {answer}. The answer is {}.", right.answer);
        return (sentence, about(square_that_decides(case)));
    }
    if right.any_note {
        right.after.note = after.note;
    }
    let wrong = differences(after, &right.after);
    let first = &wrong[0];
    let sentence = format!(
        "It left `{}` as {}, which should be {}.",
        first.name, first.first, first.second
    );
    let mut wrong_squares = (0..9).filter(|&place| after.board[place] != right.after.board[place]);
    let mut focus = about(wrong_squares.next().map(Square::at));
    focus.needles.push(format!("{}: ", first.name));
    (sentence, focus)
}

/// The first square that is out of place in a lost game, and otherwise the empty one.
fn square_that_decides(case: &Case) -> Option<Square> {
    let board = case.before.tiles()?;
    let mut misplaced =
        Square::all().filter(|&square| board.tile_at(square) != Board::GOAL.tile_at(square));
    match case.call.square() {
        Some(_) => Some(board.gap()),
        None => misplaced.next(),
    }
}

fn about(square: Option<Square>) -> Focus {
    let spellings = square
        .map(|Square(row, column)| [format!("[{row}][{column}]"), format!("({row}, {column})")]);
    Focus {
        needles: spellings.into_iter().flatten().collect(),
        square,
        ..Focus::default()
    }
}

/// Keeps only the last whole turns of the loop that never ends, and says what they fail to change.
pub fn cut_endless_loop(frame: &mut Frame, sensors: &[Sensor]) -> Option<String> {
    if frame.has_ended {
        return None;
    }
    if frame.purpose != Purpose::Loop || frame.turns.len() < MANY_TURNS {
        let Node::Frame(inner) = frame.turns.last_mut()?.last_mut()? else {
            return None;
        };
        return cut_endless_loop(inner, sensors);
    }
    frame.turns.pop();
    // The early turns show how it got stuck, and a long recording adds nothing to them.
    frame.turns.truncate(MANY_TURNS);
    let texts = |turn: &[Node]| -> Vec<String> {
        let notes = lines_in(turn).into_iter().flat_map(|ran| &ran.notes);
        notes.map(|note| note.text.clone()).collect()
    };
    let repeats = |pair: &[Vec<Node>]| texts(&pair[0]) == texts(&pair[1]);
    let stuck_at = frame.turns.windows(2).position(repeats);
    frame
        .turns
        .truncate(stuck_at.map_or(MANY_TURNS, |first| first + ENDLESS_TURNS_KEPT));

    let (sensor, last_turn) = (&sensors[frame.sensor], texts(frame.turns.last()?));
    let is_changed = |name: &&str| {
        last_turn
            .iter()
            .any(|text| text.starts_with(&format!("{name}: ")))
    };
    let unchanged: Vec<String> = sensor
        .words
        .split_whitespace()
        .filter(|name| !is_changed(name))
        .map(|name| format!("`{name}`"))
        .collect();
    let reason = match (&unchanged[..], stuck_at) {
        ([_, ..], _) => format!(
            "Its last turn here does not change {}.",
            joined(&unchanged, "or")
        ),
        ([], Some(_)) => "Each turn is now the same as the one before.".into(),
        ([], None) => "Nothing in these turns brings it to an end.".into(),
    };
    Some(format!(
        "The loop at line {} goes round and round. {reason}",
        sensor.line
    ))
}
