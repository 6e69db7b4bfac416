//! Files with the steps that each must lose, for testing marks.

use crate::edited;
use common::Step;

/// Every method that can lean on another does.
const ENTANGLED: &str = "\
empty: if !on_board(row, column) || self.get_tile(row, column).is_some() { return false; }
  (self.empty_row, self.empty_column) = (row as usize, column as usize); true
swap: self.moves += 1; => self.moves = self.get_moves() + 1;
game_won: self.get_tile(2, 2).is_none() && format!(\"{self}\").replace(['+', '-', '|', '\\n', ' '], \"\") == \"12345678\"
reset: *self = Self::new(tiles); for place in 0..9 { self.empty(place / 3, place % 3); }
display: for r in 0..3 { write!(f, \"+---+---+---+\\n|\")?;
  for c in 0..3 { match self.get_tile(r, c) { Some(n) => write!(f, \" {n} |\")?, None => write!(f, \"   |\")? } }
  writeln!(f)?; }
  write!(f, \"+---+---+---+\")";

pub struct Slip {
    pub title: String,
    /// As `grades.csv` gives it.
    pub status: String,
    pub lost: Vec<Step>,
    pub text: String,
}

pub fn entangled() -> String {
    edited(ENTANGLED)
}

pub fn all() -> Vec<Slip> {
    let slip = |(heading, edits): (String, String)| {
        let [title, status, lost] = heading.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("`{heading}` should be TITLE | STATUS | STEPS");
        };
        let lost = lost.split(' ').filter(|name| *name != "-");
        Slip {
            title: title.into(),
            status: status.into(),
            lost: lost
                .map(|name| Step::named(name).expect("a step's name"))
                .collect(),
            text: edited(&edits),
        }
    };
    crate::table(include_str!("slips.txt"))
        .into_iter()
        .map(slip)
        .collect()
}
