//! Reads a board in any of the ways people write one. Whether it can be solved is not asked here.

use crate::board::Board;
use crate::text::{decode, excerpt, read_limited};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

const FILE_LIMIT: u64 = 64 * 1024;
const SEPARATORS: &str = ",;|[](){}\"'/";
const GAP_SIGNS: &str = "0_-.xXbB";

/// Why some text is not a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NotABoard {
    Unreadable(String),
    OtherSize(usize),
    WrongCount(usize),
    UnevenRows,
    NoSuchTile(String),
    Repeated { twice: u8, missing: u8 },
}

impl Board {
    /// Reads a board from a file of at most 64 KiB.
    pub fn from_file(path: &Path) -> Result<Board, NotABoard> {
        let bytes = read_limited(path, FILE_LIMIT).map_err(|error| {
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
        // Every call that is judged asks this, so the usual answer comes first.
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
        // Rust prints the empty square of a board as ' '.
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

/// The rows of `text`, without titles, comments, blank lines or a picture's borders.
fn rows(text: &str) -> Vec<&str> {
    let lines = text.split(['\n', '\r']).filter(|line| {
        let is_border = line.contains("--") && line.chars().all(|c| "+-|= ".contains(c));
        !is_border && !line.trim_start().starts_with('#') && !words(line).is_empty()
    });
    let lines: Vec<&str> = lines.collect();
    let is_title = |line: &str| {
        let mut runs = line.split(|c: char| !c.is_alphabetic());
        runs.any(|letters| letters.chars().count() > 1)
    };
    let titles = lines.iter().position(|line| !is_title(line)).unwrap_or(0);
    let rows = lines[titles..].iter().flat_map(|line| line.split('/'));
    rows.filter(|row| !words(row).is_empty()).collect()
}

/// Drops a first row that only gives the size of the board.
fn without_size(rows: Vec<&str>) -> Result<Vec<&str>, NotABoard> {
    let [first, rest @ ..] = &rows[..] else {
        return Ok(rows);
    };
    let size = match words(first)[..] {
        [word] if word.len() <= 2 => word.parse::<usize>().ok(),
        _ => None,
    };
    match size {
        // Nine rows of one square each are a board, even if the first is tile 3.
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

/// Reads a picture or a spreadsheet, where the empty square is a cell with nothing in it.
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

/// One entry a square, with `123` taken apart.
fn squares(rows: Vec<Vec<&str>>) -> Result<Vec<String>, NotABoard> {
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let size = count.isqrt();
    if size > 1 && size != 3 && size * size == count && [1, size].contains(&rows.len()) {
        return Err(NotABoard::OtherSize(size));
    }
    let split = |word: &&str| -> Vec<String> {
        let is_run = word
            .chars()
            .all(|c| c.is_ascii_digit() || GAP_SIGNS.contains(c));
        // Among other words, `12` is more likely a tile of a larger puzzle than two tiles.
        match is_run && count < 9 && (word.len() > 2 || count <= 3) {
            true => word.chars().map(String::from).collect(),
            false => vec![word.to_string()],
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

fn tile(word: &str) -> Result<u8, NotABoard> {
    match word.as_bytes() {
        [digit @ b'1'..=b'8'] => Ok(digit - b'0'),
        [sign] if GAP_SIGNS.as_bytes().contains(sign) => Ok(0),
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
            Self::Unreadable(cause) => write!(f, "{cause}.\nName a small text file with a board."),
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
