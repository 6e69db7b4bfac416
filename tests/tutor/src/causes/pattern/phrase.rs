//! The pieces that a pattern's sentence is made from.

use common::Square;

/// One character for each square, in reading order.
pub type Map = [char; 9];

/// Some words, and the maps that show the same thing.
#[derive(Clone)]
pub struct Phrase {
    pub words: String,
    pub maps: Vec<Map>,
}

impl From<String> for Phrase {
    fn from(words: String) -> Phrase {
        let maps = Vec::new();
        Phrase { words, maps }
    }
}

impl Phrase {
    pub fn after(mut self, lead: &str) -> Phrase {
        self.words.insert_str(0, lead);
        self
    }

    pub fn followed_by(mut self, words: &str) -> Phrase {
        self.words += words;
        self
    }

    pub fn joined(mut self, link: &str, other: &Phrase) -> Phrase {
        self.words += link;
        self.words += &other.words;
        self.maps.extend(&other.maps);
        // Nothing would say which map is which.
        if self.maps.len() > 1 {
            self.maps.clear();
        }
        self
    }
}

/// `1 2 3`
pub fn row_of(map: &Map, row: usize) -> String {
    format!("{} {} {}", map[row * 3], map[row * 3 + 1], map[row * 3 + 2])
}

/// `123/456/78_`, which is never split between two lines.
pub fn in_one_word(map: &Map) -> String {
    let rows = [0, 1, 2].map(|row| row_of(map, row).replace(' ', ""));
    rows.join("/")
}

/// `a, b or c`, where `link` is `or`.
pub fn listed(items: &[String], link: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {link} {last}", earlier.join(", "))
        }
        _ => items.concat(),
    }
}

/// The one value that all of `values` are, if there is one.
pub fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// Some squares of the board, each marked `x`.
#[derive(Clone, Copy)]
pub struct Squares(Map);

const NAMED_SQUARES: [(&str, &str); 15] = [
    ("xxx/.../...", "in the top row"),
    (".../xxx/...", "in the middle row"),
    (".../.../xxx", "in the bottom row"),
    ("x../x../x..", "in the left column"),
    (".x./.x./.x.", "in the middle column"),
    ("..x/..x/..x", "in the right column"),
    (".../xxx/xxx", "below the top row"),
    ("xxx/xxx/...", "above the bottom row"),
    (".xx/.xx/.xx", "outside the left column"),
    ("xx./xx./xx.", "outside the right column"),
    ("xxx/x../x..", "in the top row or the left column"),
    ("..x/..x/xxx", "in the bottom row or the right column"),
    ("xxx/x.x/xxx", "on the edge"),
    ("x.x/.../x.x", "in the corners"),
    ("xxx/xxx/xxx", "anywhere on the board"),
];

impl Squares {
    /// Those off the board are left out.
    pub fn of(squares: &mut dyn Iterator<Item = Square>) -> Squares {
        let mut map = ['.'; 9];
        for place in squares.filter_map(Square::place) {
            map[place] = 'x';
        }
        Squares(map)
    }

    pub fn contains(self, square: Square) -> bool {
        square.place().is_some_and(|place| self.0[place] == 'x')
    }

    pub fn count(self) -> usize {
        self.0.iter().filter(|&&mark| mark == 'x').count()
    }

    /// `in the top row`, or `at (0, 2) or (1, 0)`.
    pub fn phrase(self) -> Phrase {
        let coordinates = |marked: bool| {
            let squares = Square::all().filter(|&square| self.contains(square) == marked);
            let pairs = squares.map(|Square(row, column)| format!("({row}, {column})"));
            listed(&pairs.collect::<Vec<_>>(), "or")
        };
        let shape = in_one_word(&self.0);
        let words = match NAMED_SQUARES.iter().find(|(named, _)| *named == shape) {
            Some((_, name)) => name.to_string(),
            None if self.count() > 5 => format!("anywhere but {}", coordinates(false)),
            None => format!("at {}", coordinates(true)),
        };
        let maps = vec![self.0];
        Phrase { words, maps }
    }
}
