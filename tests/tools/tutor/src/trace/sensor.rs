//! The places in a student's code at which the recording copy reports.

/// Stands on each side of a sensor's number, in a subject that is to hold that sensor's value.
const SLOT: char = '\u{1}';

pub struct Sensor {
    pub line: usize,
    pub purpose: Purpose,
    /// What to call its value beside the code. A [`slot`] in it is filled in, as in `board[1][2]`.
    pub subject: String,
    /// What to call its column in a table, such as `board[r][c]`. Empty if it gets no column.
    pub heading: String,
    /// The sensor that reads the same place before it is changed.
    pub old: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A call of a function starts.
    Function,
    /// A call of a closure starts.
    Closure,
    /// A whole loop starts.
    Loop,
    /// One turn of a loop starts. A turn of a `while` includes its test.
    Turn,
    /// The test of a `while` was false, so what started as a turn was none.
    LastTest,
    /// A loop ended without a turn.
    NoTurns,
    /// The line was reached.
    Statement,
    /// A `break`, a `continue` or a bare `return`.
    Jump,
    /// The call panicked.
    Panic,
    /// A function's parameter gets its value.
    Parameter,
    /// A variable that tells one turn of a loop, or one call of a closure, from the others.
    LoopVariable,
    /// Any other variable gets its first value.
    Binding,
    /// A variable or a field is assigned to.
    Store,
    /// A field, after a call of another step. It is shown only if it has changed.
    FieldAfterACall,
    /// What a `write!` wrote, or what was added to a string.
    Writing,
    /// A variable that is an index, an argument, or a side of a sum or a comparison.
    Variable,
    /// Any other index, argument or side.
    Operand,
    /// An element, a comparison or a flag is looked at.
    Reading,
    /// The whole condition of an `if` or a `while`.
    Condition,
    /// What a function or a closure gives back.
    Answer,
    OwnCall,
    LibraryCall,
}

impl Purpose {
    /// Whether other events happen inside an event of this purpose.
    pub fn is_a_scope(self) -> bool {
        self.is_a_turn() || matches!(self, Purpose::Function | Purpose::Closure | Purpose::Loop)
    }

    pub fn is_a_turn(self) -> bool {
        matches!(self, Purpose::Turn | Purpose::LastTest)
    }

    /// Whether it gives a variable its first value.
    pub fn binds(self) -> bool {
        matches!(
            self,
            Purpose::Parameter | Purpose::LoopVariable | Purpose::Binding
        )
    }

    /// Whether it gives a new value to something that had one.
    pub fn stores(self) -> bool {
        matches!(self, Purpose::Store | Purpose::FieldAfterACall)
    }
}

/// Text for a subject, which stands for the latest value of this sensor.
pub fn slot(sensor: usize) -> String {
    format!("{SLOT}{sensor}{SLOT}")
}

impl Sensor {
    /// Its subject, with each slot filled in from the `latest` value of that sensor.
    pub fn filled(&self, latest: impl Fn(usize) -> Option<String>) -> String {
        let value = |number: &str| latest(number.parse().ok()?).filter(|it| !it.is_empty());
        let pieces = self.subject.split(SLOT).enumerate();
        let filled = pieces.map(|(index, piece)| match index % 2 {
            0 => piece.into(),
            _ => value(piece).unwrap_or("..".into()),
        });
        filled.collect()
    }
}
