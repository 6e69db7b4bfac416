//! Reads a board from text, in any of the ways that people write one.
//!
//! `1 2 3/4 0 6/7 5 8`, `123406758` and `[[1, 2, 3], [4, _, 6], [7, 5, 8]]` all give the same
//! board. A board that cannot be solved is accepted too.

use crate::board::Board;
use crate::text::{decode, excerpt, read_limited};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

const MOST_FILE_BYTES: u64 = 64 * 1024;
/// When a board is written as text, these characters may separate its squares, as white space may.
const SEPARATORS: &str = ",;|[](){}\"'/";
/// When a board is written as text, any one of these characters may stand for the empty square. The
/// `b` is for "blank".
const EMPTY_SQUARE_SIGNS: &str = "0_-.xXbB";

/// The reason that some text, or a file, could not be read as a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NotABoard {
    /// The file could not be read. The string names the file and says why.
    Unreadable(String),
    /// The text is a board of another size, such as 4 for a 4 by 4 board.
    OtherSize(usize),
    /// The text holds this many squares instead of nine.
    WrongCount(usize),
    /// The text has nine squares in three rows, but not three in each row.
    UnevenRows,
    /// The text holds this word, such as `9`, which is neither a tile nor the empty square.
    NoSuchTile(String),
    Repeated {
        twice: u8,
        missing: u8,
    },
}

impl Board {
    /// Reads a board from a file of at most 64 KiB.
    pub fn from_file(path: &Path) -> Result<Board, NotABoard> {
        let bytes = read_limited(path, MOST_FILE_BYTES).map_err(|error| {
            let name = excerpt(&path.to_string_lossy(), 200);
            NotABoard::Unreadable(format!("{name} cannot be read: {error}"))
        })?;
        decode(&bytes).parse()
    }
}

impl TryFrom<[u8; 9]> for Board {
    type Error = NotABoard;

    fn try_from(tiles: [u8; 9]) -> Result<Board, NotABoard> {
        if let Some(tile) = tiles.iter().find(|&&tile| tile > 8) {
            return Err(NotABoard::NoSuchTile(tile.to_string()));
        }
        // Each tile sets one bit, so nine set bits mean that 0 to 8 are all there. This quick check
        // comes first because the coach makes a board for nearly every call that it judges.
        if tiles.iter().fold(0, |seen, tile| seen | 1 << tile) == 0b1_1111_1111 {
            return Ok(Board(tiles));
        }
        let copies = |tile: u8| tiles.iter().filter(|&&other| other == tile).count();
        let twice = (0..9).find(|&tile| copies(tile) > 1);
        let missing = (0..9).find(|&tile| copies(tile) == 0);
        let (twice, missing) = twice
            .zip(missing)
            .expect("a missing tile makes room for a copy");
        Err(NotABoard::Repeated { twice, missing })
    }
}

impl FromStr for Board {
    type Err = NotABoard;

    fn from_str(text: &str) -> Result<Board, NotABoard> {
        // Rust's `{:?}` prints the empty square as ' ', which would vanish with the other quotes
        // and spaces. Writing _ in its place keeps the square.
        let text = text.replace(", ' '", ", _").replace("[' '", "[_");
        let rows = without_size(rows(&text))?;
        let rows =
            cells_with_a_blank(&rows).unwrap_or_else(|| rows.into_iter().map(words).collect());
        let tiles = squares(rows)?
            .iter()
            .map(|word| tile(word))
            .collect::<Result<Vec<_>, _>>()?;
        let count = NotABoard::WrongCount(tiles.len());
        <[u8; 9]>::try_from(tiles).map_err(|_| count)?.try_into()
    }
}

/// Splits the text of a board into rows, at line ends and at `/`. Title lines at the top, `#`
/// comments, blank lines and borders such as `+---+` are left out.
fn rows(text: &str) -> Vec<&str> {
    let lines = text.split(['\n', '\r']).filter(|line| {
        let is_border = line.contains("--") && line.chars().all(|c| "+-|= ".contains(c));
        !is_border && !line.trim_start().starts_with('#') && !words(line).is_empty()
    });
    let lines: Vec<&str> = lines.collect();
    let is_title = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.chars().count() > 1)
    };
    let title_count = lines.iter().position(|line| !is_title(line)).unwrap_or(0);
    let rows = lines[title_count..].iter().flat_map(|line| line.split('/'));
    rows.filter(|row| !words(row).is_empty()).collect()
}

/// Drops the first row if that row is only a `3` that announces the board's size, as in some puzzle
/// files. A board that is announced with another size is an error.
fn without_size(rows: Vec<&str>) -> Result<Vec<&str>, NotABoard> {
    let [first, rest @ ..] = &rows[..] else {
        return Ok(rows);
    };
    let size = match words(first)[..] {
        [word] if word.len() <= 2 => word.parse::<usize>().ok(),
        _ => None,
    };
    match size {
        // When there are exactly nine rows, each is one square, so a first row of `3` is a tile.
        Some(3) if !rest.is_empty() && rows.len() != 9 => Ok(rest.to_vec()),
        Some(size) if rest.len() == size && rest.iter().all(|row| words(row).len() == size) => {
            Err(NotABoard::OtherSize(size))
        }
        _ => Ok(rows),
    }
}

fn words(row: &str) -> Vec<&str> {
    let words = row.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
    words.filter(|word| !word.is_empty()).collect()
}

/// Splits the rows of a board that is written with `|`, commas, semicolons or tabs into cells, and
/// writes `_` for a blank cell: `4,,6` gives `4`, `_` and `6`. The result is `None` unless the rows
/// divide into nine cells.
fn cells_with_a_blank<'a>(rows: &[&'a str]) -> Option<Vec<Vec<&'a str>>> {
    let cells = |row: &'a str, divider: char| {
        let framed = row
            .trim()
            .strip_prefix('|')
            .and_then(|row| row.strip_suffix('|'));
        let cells = framed.unwrap_or(row).split(divider);
        let cells = cells.map(|cell| match words(cell)[..] {
            [] => Some("_"),
            [word] if word.len() == 1 => Some(word),
            _ => None,
        });
        let cells: Vec<&str> = cells.collect::<Option<_>>()?;
        (cells.len() * rows.len() == 9).then_some(cells)
    };
    let mut dividers = ['|', ',', ';', '\t'].into_iter();
    dividers.find_map(|divider| rows.iter().map(|row| cells(row, divider)).collect())
}

/// Turns rows of words into one list with a string for each square. Squares that were written
/// without spaces are taken apart, so `123` becomes `1`, `2` and `3`.
fn squares(rows: Vec<Vec<&str>>) -> Result<Vec<String>, NotABoard> {
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let size = count.isqrt();
    if size > 1 && size != 3 && size * size == count && [1, size].contains(&rows.len()) {
        return Err(NotABoard::OtherSize(size));
    }
    let split = |word: &&str| -> Vec<String> {
        let is_all_squares = word
            .chars()
            .all(|c| c.is_ascii_digit() || EMPTY_SQUARE_SIGNS.contains(c));
        // In a text of more than three words, a two-digit word such as `12` is kept whole: it is
        // more likely a tile of a larger puzzle than tiles 1 and 2.
        if is_all_squares && count < 9 && (word.len() > 2 || count <= 3) {
            word.chars().map(String::from).collect()
        } else {
            vec![word.to_string()]
        }
    };
    let rows = rows.iter().map(|row| row.iter().flat_map(split).collect());
    let rows: Vec<Vec<String>> = rows.collect();
    let squares = rows.concat();
    if squares.len() == 9 && rows.len() == 3 && rows.iter().any(|row| row.len() != 3) {
        return Err(NotABoard::UnevenRows);
    }
    Ok(squares)
}

/// Reads one square: 1 to 8 for a tile, or 0 for a character that stands for the empty square, such
/// as `_` or `x`.
fn tile(word: &str) -> Result<u8, NotABoard> {
    match word.as_bytes() {
        [digit @ b'1'..=b'8'] => Ok(digit - b'0'),
        [sign] if EMPTY_SQUARE_SIGNS.as_bytes().contains(sign) => Ok(0),
        _ => Err(NotABoard::NoSuchTile(excerpt(word, 20))),
    }
}

impl fmt::Display for NotABoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |tile: &u8| match tile {
            0 => "the empty square".to_string(),
            _ => format!("tile {tile}"),
        };
        match self {
            Self::Unreadable(why) => write!(f, "{why}.\nName a small text file with a board."),
            Self::OtherSize(size) => write!(f, "That board is {size}x{size}; this puzzle is 3x3."),
            Self::WrongCount(count) => write!(f, "A board has 9 squares, and that has {count}."),
            Self::UnevenRows => write!(f, "Each row of a board has 3 squares."),
            Self::NoSuchTile(word) => write!(f, "`{word}` is not a tile."),
            Self::Repeated { twice, missing } => write!(
                f,
                "In that board {} is repeated and {} is missing.",
                name(twice),
                name(missing)
            ),
        }?;
        write!(
            f,
            "\nWrite 1 to 8 once each and 0 for the empty square, like 1 2 3/4 0 6/7 5 8."
        )
    }
}

impl std::error::Error for NotABoard {}
