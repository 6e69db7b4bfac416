//! Finds how the squares of a wrong board differ from the right one: by symbol, or by place.

use super::phrase::{Phrase, Squares, in_one_word, listed, unanimous};
use crate::causes::evidence::Observation;
use common::{Square, Step};

/// One square of a board that a call left, drew or reported.
pub struct Cell {
    place: usize,
    found: char,
    /// What the square held before the call, unless the call made the puzzle.
    old: Option<char>,
    right_board: [char; 9],
}

impl Cell {
    pub fn new(call: &Observation, place: usize, found: char) -> Cell {
        let is_new = call.case.call.step() == Step::New;
        Cell {
            place,
            found,
            old: (!is_new).then_some(call.case.before.board[place]),
            right_board: call.expected.after.board,
        }
    }

    fn right(&self) -> char {
        self.right_board[self.place]
    }

    fn is_wrong(&self) -> bool {
        self.found != self.right()
    }
}

pub fn describe(cells: &[Cell]) -> Option<Phrase> {
    let wrong = || cells.iter().filter(|cell| cell.is_wrong());
    let squares = Squares::of(&mut wrong().map(|cell| Square::at(cell.place)));
    let there = || {
        let is_there = move |cell: &&Cell| squares.contains(Square::at(cell.place));
        cells.iter().filter(is_there)
    };
    let each_square = match squares.count() {
        1 => squares.phrase().after("the square "),
        9 => "every square".to_string().into(),
        _ => squares.phrase().after("a square "),
    };
    if let Some(symbol) = unanimous(there().map(|cell| cell.found)) {
        return Some(each_square.followed_by(&format!(" always comes out as {symbol:?}")));
    }
    if there().all(|cell| Some(cell.found) == cell.old) {
        return Some(each_square.followed_by(" keeps what it held before"));
    }
    let by_rule = fixed_symbols(cells)
        .or_else(|| replaced_symbols(cells))
        .or_else(|| moved_tiles(cells));
    if by_rule.is_some() {
        return by_rule;
    }
    if wrong().all(|cell| cell.right() == ' ') {
        return Some(
            "only the square that should be empty goes wrong"
                .to_string()
                .into(),
        );
    }
    if wrong().all(|cell| cell.right_board[..=cell.place].contains(&' ')) {
        return Some(
            "only the empty square and those after it go wrong"
                .to_string()
                .into(),
        );
    }
    (squares.count() < 9).then(|| each_square.after("only ").followed_by(" goes wrong"))
}

/// That each square shows one symbol, whichever tile belongs there.
fn fixed_symbols(cells: &[Cell]) -> Option<Phrase> {
    let mut map = ['?'; 9];
    for (place, symbol) in map.iter_mut().enumerate() {
        let here = cells
            .iter()
            .filter(|cell| cell.place == place && cell.right() != ' ');
        let found = unanimous(here.map(|cell| cell.found))?;
        *symbol = if found == ' ' { '_' } else { found };
    }
    map.iter().all(char::is_ascii_graphic).then(|| Phrase {
        words: format!(
            "the squares come out as {}, whichever tiles belong there",
            in_one_word(&map)
        ),
        maps: vec![map],
    })
}

/// That some symbols always turn into certain others, wherever they are.
fn replaced_symbols(cells: &[Cell]) -> Option<Phrase> {
    let mut changes = Vec::new();
    for right in "12345678 ".chars() {
        let alike = cells.iter().filter(|cell| cell.right() == right);
        if alike.clone().any(Cell::is_wrong) {
            let found = unanimous(alike.map(|cell| cell.found))?;
            changes.push(format!("{right:?} comes out as {found:?}"));
        }
    }
    if changes.len() > 3 {
        let others = changes.split_off(2).len();
        changes.push(format!("{others} more symbols are changed too"));
    }
    Some(listed(&changes, "and").into())
}

/// That each square always gets the tile that belongs on one particular square.
fn moved_tiles(cells: &[Cell]) -> Option<Phrase> {
    let source_of = |place: usize| {
        let here = || cells.iter().filter(move |cell| cell.place == place);
        (0..9).find(|&source| {
            // What stands for the gap may be wrong as well, so only tiles are followed.
            let mut tiles = here()
                .filter(|cell| cell.right_board[source] != ' ')
                .peekable();
            tiles.peek().is_some() && tiles.all(|cell| cell.found == cell.right_board[source])
        })
    };
    let sources: [Option<usize>; 9] = std::array::from_fn(source_of);
    let some_move = (0..9).any(|place| sources[place].is_some_and(|source| source != place));
    let digit = |source: usize| char::from(b'0' + source as u8);
    let map = sources.map(|source| source.map_or('?', digit));
    let most_are_known = sources.iter().flatten().count() > 4;
    (some_move && most_are_known).then(|| Phrase {
        words: format!(
            "the squares get their tiles from places {}, not 012/345/678",
            in_one_word(&map)
        ),
        maps: vec![map],
    })
}
