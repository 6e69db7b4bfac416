//! The items that a student's file is cut into, such as methods, helpers and the struct.

use common::Step;
use std::ops::Range;

pub const PUZZLE: &str = "EightPuzzle";

/// What an item is to the assignment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Method(Step),
    /// A function that is not one of the nine steps' methods.
    Helper,
    /// The definition of the `EightPuzzle` struct.
    Struct,
    /// An item that is neither a function nor the puzzle's struct, such as a `use`, a constant or a
    /// module.
    Other,
    /// Text that is not a Rust item at all, such as a statement outside any function.
    Stray,
}

impl Role {
    /// The roles of the nine methods and the struct, whose headers and fields a student must not
    /// change.
    pub fn interface() -> impl Iterator<Item = Role> {
        Step::ALL
            .map(Role::Method)
            .into_iter()
            .chain([Role::Struct])
    }
}

/// The kind of `impl` block that an item is in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// The block is `impl EightPuzzle`.
    Puzzle,
    /// The block implements `Display` for the puzzle. The range holds the token indices of the
    /// block's header.
    Display(Range<usize>),
    /// The block is for a type of the student's own. The range holds the token indices of the
    /// block's header.
    OtherType(Range<usize>),
}

/// A piece of the file, such as one method, that can be compiled or left out by itself. Its
/// positions are indices into `Outline::tokens`.
#[derive(Debug, Clone)]
pub struct Item {
    pub role: Role,
    pub block: Option<Block>,
    pub tokens: Range<usize>,
    /// The index of the item's first token after any attributes.
    pub start: usize,
    pub name: Option<usize>,
    /// The index of the token that is the item's opening brace, if it has one.
    pub body: Option<usize>,
    /// Whether faulty brackets made it necessary to guess if the item is in an `impl` block, from
    /// its indentation or from how it is called.
    pub is_placed_by_a_guess: bool,
    /// Whether the item is complete. This is false if a bracket or a quote in the item has no
    /// partner, or if the item has no clear end.
    pub is_whole: bool,
}
