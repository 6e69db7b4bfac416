//! How a traced call ended: a closing sentence, the line that made the result, and the turn that
//! mattered.

use super::note::Note;
use super::recording::{Recording, Visit};
use super::sensor::{Purpose, Sensor};
use crate::prose::joined;
use cases::{Answer, Case, Failure, Fields, Outcome};
use common::{Board, Call, Square};

/// A loop that has gone round this often without ending is taken to be the endless one.
const MANY_TURNS: usize = 12;

#[derive(Default)]
pub struct Ending {
    pub sentence: String,
    /// The line of the return, the panic, or the last write to the wrong field.
    pub made_at: Option<usize>,
    /// The scope that decided the result.
    pub mattered: Option<usize>,
}

impl Ending {
    pub fn of(Failure { case, outcome, .. }: &Failure, recording: &Recording) -> Ending {
        let (visits, mut right) = (&recording.visits, cases::rules::expected(case));
        let returned = visits.iter().rfind(|visit| visit.depth == 0);
        let at = |sentence, made: Option<&Visit>, mattered: Option<&Visit>| Ending {
            sentence,
            made_at: made
                .filter(|_| !recording.is_cut_short)
                .map(|visit| visit.line),
            mattered: mattered.or(made).map(|visit| visit.scope),
        };
        let (answer, after) = match outcome {
            Outcome::Returned { answer, after } => (answer, after),
            Outcome::Stopped(stop) => return at(format!("It {stop}"), visits.last(), None),
            Outcome::Panicked(panic) => {
                let ending = at(format!("It {}", panic.sentence()), visits.last(), None);
                return Ending {
                    made_at: panic.line.or(ending.made_at),
                    ..ending
                };
            }
        };
        if let (Answer::Picture(drawn), Answer::Picture(picture)) = (answer, &right.answer) {
            let write = first_wrong_write(recording, drawn, picture);
            return at(
                cases::first_different_line(picture, drawn),
                write.or(returned),
                None,
            );
        }
        if !right.accepts_answer(answer) {
            let sentence = format!("It gave back {answer}. The answer is {}.", right.answer);
            return at(
                sentence,
                returned,
                about(recording, square_that_decides(case)),
            );
        }
        if right.any_note {
            right.after.note = after.note;
        }
        let mut pairs = listed(after)
            .into_iter()
            .zip(listed(&right.after))
            .enumerate();
        let Some((place, ((name, left), (_, wanted)))) =
            pairs.find(|(_, (left, wanted))| left != wanted)
        else {
            return Ending::default();
        };
        let sentence = format!("It left `{name}` as {left}, which should be {wanted}.");
        let on_the_square = about(recording, (place < 9).then(|| Square::at(place)));
        let writes_it = |note: &Note| {
            note.purpose.sets_a_field()
                && (name.starts_with(&note.subject) || note.subject == "*self")
        };
        match case.call {
            Call::New(_) => at(sentence, returned, on_the_square),
            _ => at(sentence, last_with(recording, writes_it), on_the_square),
        }
    }

    /// Keeps only the first turns of a loop that never ends, and says what they fail to change.
    pub fn of_an_endless_loop(recording: &mut Recording, sensors: &[Sensor]) -> Option<Ending> {
        let endless = recording
            .unfinished
            .iter()
            .find(|frame| frame.scopes.len() > MANY_TURNS)?;
        let [start, end] = [MANY_TURNS - 1, MANY_TURNS]
            .map(|turn| recording.scopes[endless.scopes[turn]].first_visit);
        let (sensor, mattered) = (
            &sensors[endless.sensor],
            Some(endless.scopes[MANY_TURNS - 1]),
        );
        recording.visits.truncate(end);
        let last_turn = recording.visits[start..]
            .iter()
            .flat_map(|visit| &visit.notes);
        let is_changed = |name: &&str| {
            let changes_it = |note: &Note| {
                note.purpose.sets() && note.subject.split(['[', '.']).next() == Some(name)
            };
            last_turn.clone().any(changes_it)
        };
        let unchanged = sensor
            .subject
            .split_whitespace()
            .filter(|name| !is_changed(name));
        let reason = match &Vec::from_iter(unchanged.map(|name| format!("`{name}`")))[..] {
            [] => "Nothing in these turns brings it to an end.".into(),
            names => format!(
                "Its last turn here does not change {}.",
                joined(names, "or")
            ),
        };
        let sentence = format!(
            "The loop at line {} goes round and round. {reason}",
            sensor.line
        );
        Some(Ending {
            sentence,
            made_at: Some(sensor.line),
            mattered,
        })
    }
}

fn last_with(recording: &Recording, fits: impl Fn(&Note) -> bool) -> Option<&Visit> {
    let mut visits = recording.visits.iter();
    visits.rfind(|visit| visit.notes.iter().any(&fits))
}

/// The last visit that names a square, in the board, in a call or in `tiles`.
fn about(recording: &Recording, square: Option<Square>) -> Option<&Visit> {
    let Square(row, column) = square?;
    let endings = [
        format!("[{row}][{column}]"),
        format!("({row}, {column})"),
        format!("tiles[{}]", row * 3 + column),
    ];
    let naming = |ending: &String| last_with(recording, |note| note.subject.ends_with(ending));
    endings.iter().find_map(naming)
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

fn first_wrong_write<'a>(recording: &'a Recording, drawn: &str, right: &str) -> Option<&'a Visit> {
    let right_so_far = drawn
        .chars()
        .zip(right.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let mut written = 0;
    recording.visits.iter().find(|visit| {
        let writes = visit
            .notes
            .iter()
            .filter(|note| note.purpose == Purpose::Writing);
        let lengths = writes.map(|note| {
            note.value
                .trim_matches('"')
                .replace("\\n", "\n")
                .chars()
                .count()
        });
        written += lengths.sum::<usize>();
        written > right_so_far
    })
}

/// Each square and then each other field, by name and with its value.
fn listed(fields: &Fields) -> Vec<(String, String)> {
    let square =
        |(Square(row, column), symbol)| (format!("board[{row}][{column}]"), format!("{symbol:?}"));
    let mut all = Vec::from_iter(Square::all().zip(fields.board).map(square));
    all.push(("empty_row".into(), fields.note.0.to_string()));
    all.push(("empty_column".into(), fields.note.1.to_string()));
    all.push(("moves".into(), fields.moves.to_string()));
    all
}
