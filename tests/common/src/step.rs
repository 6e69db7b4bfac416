//! The nine steps of the assignment, with each one's name, points and method header.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Index, IndexMut};

/// One step of the assignment. In each step, the student writes one method of the puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Empty,
    LegalMove,
    AddAMove,
    GameWon,
    GetMoves,
    New,
    Reset,
    GetTile,
    Display,
}

/// A set of steps, which is kept in the assignment's order.
pub type Steps = BTreeSet<Step>;

struct Facts {
    name: &'static str,
    points: u32,
    header: &'static str,
}

#[rustfmt::skip]
const TABLE: PerStep<Facts> = PerStep([
    Facts { name: "empty",      points: 20, header: "pub fn empty(&mut self, row: i32, column: i32) -> bool" },
    Facts { name: "legal_move", points: 20, header: "pub fn legal_move(&mut self, row: i32, column: i32) -> bool" },
    Facts { name: "add_a_move", points: 20, header: "pub fn add_a_move(&mut self, row: i32, column: i32)" },
    Facts { name: "game_won",   points: 15, header: "pub fn game_won(&self) -> bool" },
    Facts { name: "get_moves",  points: 5,  header: "pub fn get_moves(&self) -> u32" },
    Facts { name: "new",        points: 5,  header: "pub fn new(tiles: [u32; 9]) -> Self" },
    Facts { name: "reset",      points: 5,  header: "pub fn reset(&mut self, tiles: [u32; 9])" },
    Facts { name: "get_tile",   points: 5,  header: "pub fn get_tile(&self, row: i32, column: i32) -> Option<u32>" },
    Facts { name: "display",    points: 5,  header: "fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result" },
]);

impl Step {
    pub const ALL: [Step; 9] = [
        Step::Empty,
        Step::LegalMove,
        Step::AddAMove,
        Step::GameWon,
        Step::GetMoves,
        Step::New,
        Step::Reset,
        Step::GetTile,
        Step::Display,
    ];

    /// The step's number in the assignment, from 1 for `empty` to 9 for `display`.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn name(self) -> &'static str {
        TABLE[self].name
    }

    /// The step with this name, such as `legal_move`, or `None` if no step has the name.
    pub fn named(name: &str) -> Option<Step> {
        Step::ALL.into_iter().find(|step| step.name() == name)
    }

    /// The name of the step's method in the student's file. It is the same as the step's name,
    /// except that the step `display` has the method `fmt`.
    pub fn method(self) -> &'static str {
        match self {
            Step::Display => "fmt",
            _ => self.name(),
        }
    }

    /// The first line of the step's method without the `{`, such as
    /// `pub fn game_won(&self) -> bool`.
    pub fn header(self) -> &'static str {
        TABLE[self].header
    }

    /// The points that the step is worth, unless the instructor's `course.toml` sets other points.
    pub fn usual_points(self) -> u32 {
        TABLE[self].points
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` (step {})", self.name(), self.number())
    }
}

/// An array with one value for each of the nine steps, indexed by step: `points[Step::Empty]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PerStep<T>(pub [T; 9]);

impl<T> PerStep<T> {
    pub fn from_fn(value: impl FnMut(Step) -> T) -> PerStep<T> {
        PerStep(Step::ALL.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Step, &T)> {
        Step::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<Step> for PerStep<T> {
    type Output = T;

    fn index(&self, step: Step) -> &T {
        &self.0[step as usize]
    }
}

impl<T> IndexMut<Step> for PerStep<T> {
    fn index_mut(&mut self, step: Step) -> &mut T {
        &mut self.0[step as usize]
    }
}
