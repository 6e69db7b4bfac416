//! The model of the puzzle, which works out the right answer to a call for the stand-ins, the
//! methods that the kit runs in place of a student's.
//!
//! Students receive this file, so the model treats the board as one flat list and is no use to
//! copy. Like most students' methods, the model accepts a board that is only half built.

use crate::Step;
use crate::wire::{RawCall, RawFields, Reply};

const SYMBOLS: &str = " 12345678";

/// What a right method would reply to `call`, on a puzzle that has these fields.
pub fn answer(call: RawCall, mut fields: RawFields) -> Reply {
    let places = fields.board.as_flattened_mut();
    let asked = (0..9).find(|&place| square(place) == (call.row as usize, call.column as usize));
    let gap_where = |places: &[char], is_wanted: &dyn Fn(usize) -> bool| {
        (0..9).find(|&place| places[place] == ' ' && is_wanted(place))
    };
    let is_beside = |place| asked.is_some_and(|asked| distance(asked, place) == 1);
    let gap = match call.method {
        Step::Empty => gap_where(places, &|place| Some(place) == asked),
        Step::LegalMove => gap_where(places, &is_beside),
        Step::AddAMove => asked.zip(gap_where(places, &is_beside)).map(|(from, to)| {
            places.swap(from, to);
            fields.moves = fields.moves.wrapping_add(1);
            from
        }),
        Step::New | Step::Reset => {
            for (place, tile) in places.iter_mut().zip(call.tiles) {
                *place = SYMBOLS.chars().nth(tile as usize).unwrap_or('?');
            }
            fields.moves = 0;
            gap_where(places, &|_| true)
        }
        Step::GameWon => {
            places.rotate_right(1);
            return Reply::Won(places.iter().copied().eq(SYMBOLS.chars()));
        }
        Step::GetMoves => return Reply::Count(fields.moves),
        Step::GetTile => {
            let number = asked.and_then(|place| SYMBOLS.find(places[place]));
            return Reply::Tile(
                number
                    .map(|number| number as u32)
                    .filter(|&number| number > 0),
            );
        }
        Step::Display => return Reply::Picture(picture(places)),
    };
    if let Some(gap) = gap {
        (fields.empty_row, fields.empty_column) = square(gap);
    }
    Reply::After(gap.is_some(), fields)
}

fn square(place: usize) -> (usize, usize) {
    (place / 3, place % 3)
}

fn distance(first: usize, second: usize) -> usize {
    let (first, second) = (square(first), square(second));
    first.0.abs_diff(second.0) + first.1.abs_diff(second.1)
}

fn picture(places: &[char]) -> String {
    let border = "+---".repeat(3) + "+";
    let mut picture = border.clone();
    for (place, symbol) in places.iter().enumerate() {
        if place % 3 == 0 {
            picture += "\n|";
        }
        picture.extend([' ', *symbol, ' ', '|']);
        if place % 3 == 2 {
            picture.extend(["\n", &border]);
        }
    }
    picture
}
