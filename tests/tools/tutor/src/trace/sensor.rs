//! The places in a student's code at which the recording copy reports.

use std::collections::HashMap;

/// Stands on each side of a sensor's number, in a subject that is to hold that sensor's value.
const SLOT: char = '\u{1}';

pub struct Sensor {
    pub line: usize,
    pub purpose: Purpose,
    /// What its value is the value of, such as `board[1][2]`. See [`slot`].
    pub subject: String,
    /// The sensor that reads the same place before it is changed.
    pub old: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A value for another sensor's subject.
    Operand,
    /// Arithmetic or indexing, which is worth a word only if it is the last thing before a panic.
    Attempt,
    /// A variable gets its first value.
    Binding,
    /// A variable is assigned to.
    Store,
    /// A field of the puzzle is.
    FieldStore,
    /// A field, after a call of another step. It is worth a word only if it has changed.
    FieldAfterACall,
    /// A variable, a comparison or an element is looked at.
    Reading,
    /// The whole condition of an `if` or a `while`.
    Condition,
    /// What a function or a closure gives back.
    Answer,
    OwnCall,
    LibraryCall,
    /// What a `write!` wrote.
    Writing,
    /// The line was reached.
    Statement,
    /// A loop's body was.
    Turn,
    Function,
    Closure,
    /// Its subject is the variables that its condition reads, with a space between.
    Loop,
}

impl Purpose {
    pub fn sets_a_field(self) -> bool {
        matches!(self, Purpose::FieldStore | Purpose::FieldAfterACall)
    }

    pub fn sets(self) -> bool {
        self.sets_a_field() || matches!(self, Purpose::Binding | Purpose::Store)
    }
}

pub fn slot(sensor: usize) -> String {
    format!("{SLOT}{sensor}{SLOT}")
}

impl Sensor {
    /// Its subject, with each slot filled in from the `latest` value of each sensor.
    pub fn filled(&self, latest: &HashMap<usize, String>) -> String {
        let value = |number: &str| {
            latest
                .get(&number.parse().ok()?)
                .filter(|it| !it.is_empty())
        };
        let pieces = self.subject.split(SLOT).enumerate();
        let filled = pieces.map(|(index, piece)| match index % 2 {
            0 => piece,
            _ => value(piece).map_or("..", String::as_str),
        });
        filled.collect()
    }
}
