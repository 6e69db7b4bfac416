//! The things that a player can ask the game to do, and how a typed line is read as one of them.

use crate::solver::solvable;
use common::text::excerpt;
use common::{Board, Square};
use std::num::IntErrorKind;
use std::str::FromStr;

pub const HELP: &str = "\
Slide the tiles until the rows read 1 2 3, 4 5 6 and 7 8.
  5          slide tile 5 into the empty square
  2 1        slide the tile at row 2, column 1 (counting from 0)
  hint       name a tile on a shortest way to the goal
  solve      list a whole shortest way, without moving
  undo       take back a move
  restart    go back to the start of this board
  new        deal another board
  new BOARD  play your own, like new 1 2 3/4 0 6/7 5 8
  help       show this
  quit       leave";

/// The commands that are typed as a single word. The Tab key completes these words.
pub const WORDS: [(&str, Action); 7] = [
    ("help", Action::Help),
    ("hint", Action::Hint),
    ("new", Action::New(None)),
    ("quit", Action::Quit),
    ("restart", Action::Restart),
    ("solve", Action::Solve),
    ("undo", Action::Undo),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Slide the tile that has this number. The number is as typed, so there may be no such tile.
    SlideTile(i32),
    /// Slide the tile at this row and column.
    Slide(Square),
    Hint,
    Solve,
    Undo,
    Restart,
    /// Start a new game on the given board, or on a random board if none is given.
    New(Option<Board>),
    Help,
    Quit,
}

impl FromStr for Action {
    type Err = String;

    fn from_str(line: &str) -> Result<Action, String> {
        let lower = line.to_lowercase();
        if let Some((_, action)) = WORDS.iter().find(|(word, _)| *word == lower) {
            return Ok(*action);
        }
        if let Some(("new", board)) = lower.split_once(char::is_whitespace) {
            let board = board.parse::<Board>().map_err(|error| error.to_string())?;
            return Ok(Action::New(Some(solvable(board)?)));
        }
        let words = line.split(|c: char| c.is_whitespace() || "(),".contains(c));
        let numbers = words.filter(|word| !word.is_empty()).map(str::parse);
        let complaint = match numbers.collect::<Result<Vec<i32>, _>>().as_deref() {
            Ok(&[tile]) => return Ok(Action::SlideTile(tile)),
            Ok(&[row, column]) => return Ok(Action::Slide(Square(row, column))),
            _ if lower == "q" || lower == "exit" => return Ok(Action::Quit),
            _ if lower == "?" => return Ok(Action::Help),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => "is too large a number",
            _ => "is not a move or a command",
        };
        Err(format!(
            "`{}` {complaint}.\nType a tile (5), a row and a column (2 1), or `help`.",
            excerpt(line, 30)
        ))
    }
}
