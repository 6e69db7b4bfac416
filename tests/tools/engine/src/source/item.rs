//! The parts that a file is cut into.

use common::Step;
use std::ops::Range;

pub const PUZZLE: &str = "EightPuzzle";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Method(Step),
    /// Any other function.
    Helper,
    /// The puzzle's struct.
    Struct,
    /// Any other item, such as a `use`, a constant or a module.
    Other,
    /// Text that is no item at all.
    Stray,
}

impl Role {
    /// The parts of a file that a student must leave as they are.
    pub fn interface() -> impl Iterator<Item = Role> {
        Step::ALL
            .map(Role::Method)
            .into_iter()
            .chain([Role::Struct])
    }
}

/// The `impl` block that an item stands in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// One for the puzzle's own methods.
    Puzzle,
    /// With the tokens of its header.
    Display(Range<usize>),
    OtherType(Range<usize>),
}

/// A part of the file that can be kept or set aside by itself. Its numbers are indices of tokens.
#[derive(Debug, Clone)]
pub struct Item {
    pub role: Role,
    pub block: Option<Block>,
    pub tokens: Range<usize>,
    /// The first token after its attributes.
    pub start: usize,
    pub name: Option<usize>,
    /// Its opening brace.
    pub body: Option<usize>,
    /// Whether only its indentation or its callers say which block it is in.
    pub is_placed_by_a_guess: bool,
    /// False if a bracket or a quote in it has no partner.
    pub is_whole: bool,
}
