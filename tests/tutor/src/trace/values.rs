//! Values and the puzzle's fields, in few enough characters for a row.

use common::Square;
use common::text::excerpt;
use suite::Fields;

const LONGEST_VALUE: usize = 44;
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
    excerpt(&text, LONGEST_VALUE)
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

/// Twelve numbers: the squares' codes, the note and the count.
pub fn read_fields(text: &str) -> Option<Fields> {
    let numbers: Vec<usize> = text
        .split(' ')
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let [codes @ .., row, column, moves] = <[usize; 12]>::try_from(numbers).ok()?;
    Some(Fields {
        board: codes.map(|code| char::from_u32(code as u32).unwrap_or('?')),
        note: (row, column),
        moves: moves as u32,
    })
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
