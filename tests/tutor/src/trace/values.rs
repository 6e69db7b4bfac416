//! Values and the puzzle's fields, in few enough characters for a row.

use common::Square;
use common::text::{excerpt, printable};
use engine::Outline;
use suite::Fields;

const LONGEST_VALUE: usize = 44;
const LONGEST_STRING: usize = 20;
/// More changed squares than this are shown as a whole board.
const SQUARES_NAMED: usize = 2;

/// A value as `Debug` wrote it. Empty if it says nothing.
pub fn shortened(value: &str) -> String {
    let text = match value.split_once("[['").zip(value.split_once("']]")) {
        _ if ["()", "Ok(())"].contains(&value) => return String::new(),
        Some(((before, rest), (_, after))) => {
            match rest.split('\'').step_by(2).collect::<Vec<_>>().get(..9) {
                Some(symbols) if !before.ends_with('[') => {
                    format!("{before}{}{after}", in_one_word(symbols))
                }
                _ => value.into(),
            }
        }
        None => value.into(),
    };
    let text = match text
        .strip_prefix("EightPuzzle { board: ")
        .and_then(|rest| rest.split_once(", empty_row"))
    {
        Some((board, rest)) => format!(
            "{{{board}, moves{}}}",
            rest.rsplit("moves")
                .next()
                .unwrap_or_default()
                .trim_end_matches([' ', '}'])
        ),
        None if text.starts_with('[') => text.replace(", ", ","),
        None => text,
    };
    // A string grows at its end, so that is the part to keep.
    match text.char_indices().nth_back(LONGEST_STRING) {
        Some((cut, _)) if text.starts_with('"') && cut > 4 => {
            printable(&format!("\"...{}", &text[cut..]))
        }
        _ => excerpt(&text, LONGEST_VALUE),
    }
}

/// Whether it is a struct of the library's, such as an iterator. Its insides mean nothing to a beginner.
pub fn is_the_librarys(value: &str, outline: &Outline) -> bool {
    let name = value.split([' ', '(']).next().unwrap_or_default();
    name.starts_with(char::is_uppercase)
        && !["Some", "None", "Ok", "Err"].contains(&name)
        && !outline.has(&[name])
}

/// `123/4_6/758`. An underscore that is really there is quoted, so as not to pass for a space.
fn in_one_word(symbols: &[&str]) -> String {
    let shown = |symbol: &&str| match *symbol {
        " " => "_".into(),
        digit if digit.len() == 1 && digit != "_" => digit.into(),
        other => format!("'{other}'"),
    };
    let rows = symbols.chunks(3).map(|row| row.iter().map(shown).collect());
    rows.collect::<Vec<String>>().join("/")
}

/// Applies what the recorder sent: a place (the nine squares, the note, the count) and its value.
pub fn set_field(fields: &mut Fields, event: &str) -> Option<()> {
    let (place, value) = event.split_once(' ')?;
    let value: usize = value.parse().ok()?;
    match place.parse().ok()? {
        place @ 0..9 => fields.board[place] = char::from_u32(value as u32)?,
        9 => fields.note.0 = value,
        10 => fields.note.1 = value,
        _ => fields.moves = value as u32,
    }
    Some(())
}

/// One field, or one square of the board, that two puzzles do not share.
pub struct Difference {
    pub name: String,
    pub first: String,
    pub second: String,
}

pub fn differences(first: &Fields, second: &Fields) -> Vec<Difference> {
    let listed = |fields: &Fields| {
        let squares = Square::all().zip(fields.board);
        let mut all: Vec<(String, String)> = squares
            .map(|(Square(row, column), symbol)| {
                (format!("board[{row}][{column}]"), format!("{symbol:?}"))
            })
            .collect();
        all.push(("empty_row".into(), fields.note.0.to_string()));
        all.push(("empty_column".into(), fields.note.1.to_string()));
        all.push(("moves".into(), fields.moves.to_string()));
        all
    };
    let pairs = listed(first).into_iter().zip(listed(second));
    let different = pairs.filter(|(first, second)| first != second);
    different
        .map(|((name, first), (_, second))| Difference {
            name,
            first,
            second,
        })
        .collect()
}

/// Each as `moves: 3 -> 4`.
pub fn changes(before: &Fields, after: &Fields) -> Vec<String> {
    let (squares, mut others): (Vec<_>, Vec<_>) = differences(before, after)
        .into_iter()
        .partition(|it| it.name.starts_with("board"));
    if squares.len() > SQUARES_NAMED {
        let whole =
            |fields: &Fields| shortened(&format!("{:?}", Vec::from_iter(fields.board.chunks(3))));
        let name = "board".into();
        others.insert(
            0,
            Difference {
                name,
                first: whole(before),
                second: whole(after),
            },
        );
    } else {
        others.splice(..0, squares);
    }
    others
        .iter()
        .map(|it| format!("{}: {} -> {}", it.name, it.first, it.second))
        .collect()
}
