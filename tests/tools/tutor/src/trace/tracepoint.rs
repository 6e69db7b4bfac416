//! Describes a tracepoint: a place in the student's code that reports when it is reached.

/// The character that marks a placeholder in text such as `board[_][_]`. It goes on each side of a
/// number, which says which recorded value is to fill the gap. See [`slot`].
const SLOT: char = '\u{1}';

/// A place in the student's code where an inserted call reports a value, or just that the code got
/// there. Reports name a tracepoint by its index in the list of all tracepoints.
pub struct Tracepoint {
    pub line: usize,
    pub purpose: Purpose,
    /// The name that the value is shown under beside the code. It may hold placeholders made by
    /// [`slot`], so that `board[r][c]` is shown as `board[1][2]`.
    pub label: String,
    /// The heading of the value's column in the table that shows a loop's iterations, such as
    /// `board[r][c]`. The heading is empty if the value gets no column.
    pub heading: String,
    /// For an assignment, the number of the other tracepoint (reporting call) that gives the value
    /// before the change.
    pub old: Option<usize>,
}

/// The kind of thing that happened at one place in a student's traced code, which decides how it is
/// shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A call of a function starts.
    Function,
    /// A call of a closure starts.
    Closure,
    /// A loop starts, before its first iteration.
    Loop,
    /// One turn (iteration) of a loop starts. A turn of a `while` includes testing its condition.
    Turn,
    /// The condition of a `while` was false, so the loop ends without running its body again.
    LastTest,
    /// A loop ended without ever running its body.
    NoTurns,
    /// The code reached a statement or a `match` arm. There is no value to show.
    Statement,
    /// The code reached a `break`, a `continue` or a `return` with no value.
    Jump,
    /// The student's code panicked here.
    Panic,
    /// A function's parameter gets its value.
    Parameter,
    /// An iteration of a loop, or a call of a closure, starts with this value in one of its
    /// variables, such as `i` in `for i in 0..3`.
    LoopVariable,
    /// A variable gets its first value from a `let`, an `if let` or a `match` arm.
    Binding,
    /// A variable or a field is assigned to.
    Store,
    /// A field of the puzzle is read after a call such as `self.reset(..)`. The field is shown only
    /// if the call changed it.
    FieldAfterACall,
    /// A `write!` wrote some text, or some text was appended to a string.
    Writing,
    /// A plain variable is used as an index, an argument or an operand, as `i` is in `tiles[i]`.
    Variable,
    /// A value is needed only to describe something else: an index, argument or operand such as
    /// `i + 1`, or a variable's value just before an assignment.
    Operand,
    /// The code reads an array element, makes a comparison, or tests a variable in a condition.
    Reading,
    /// The whole condition of an `if` or a `while` has been worked out.
    Condition,
    /// A function or a closure returns a value.
    Answer,
    /// A call of a function or a closure from the student's file has returned.
    OwnCall,
    /// A call of a function from outside the student's file, such as `len`, has returned.
    LibraryCall,
}

impl Purpose {
    /// Whether this is the start of a call, a loop or one iteration, inside which other events
    /// happen.
    pub fn is_a_scope(self) -> bool {
        self.is_a_turn() || matches!(self, Purpose::Function | Purpose::Closure | Purpose::Loop)
    }

    pub fn is_a_turn(self) -> bool {
        matches!(self, Purpose::Turn | Purpose::LastTest)
    }

    /// Whether the event gives a new variable its first value.
    pub fn binds(self) -> bool {
        matches!(
            self,
            Purpose::Parameter | Purpose::LoopVariable | Purpose::Binding
        )
    }

    /// Whether the event changes the value of an existing variable or field.
    pub fn stores(self) -> bool {
        matches!(self, Purpose::Store | Purpose::FieldAfterACall)
    }
}

/// A placeholder for a value that is known only at run time, such as an index in `board[1][2]`. It
/// is later replaced by the latest value that the student's code reported at the place numbered
/// `point`.
pub fn slot(point: usize) -> String {
    format!("{SLOT}{point}{SLOT}")
}

impl Tracepoint {
    /// The label with its placeholders filled in, as in `board[1][2]`. `latest` gives the last
    /// value that a tracepoint reported, and a placeholder with no value becomes `..`.
    pub fn filled_label(&self, latest: impl Fn(usize) -> Option<String>) -> String {
        let value = |number: &str| latest(number.parse().ok()?).filter(|text| !text.is_empty());
        let pieces = self.label.split(SLOT).enumerate();
        let filled = pieces.map(|(index, piece)| match index % 2 {
            0 => piece.into(),
            _ => value(piece).unwrap_or("..".into()),
        });
        filled.collect()
    }
}
