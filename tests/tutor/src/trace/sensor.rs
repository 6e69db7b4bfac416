//! The places in a student's code at which the recording copy reports.

/// Stands on each side of a sensor's number, in words that are to hold that sensor's latest value.
const SLOT: char = '\u{1}';

pub struct Sensor {
    pub line: usize,
    pub purpose: Purpose,
    /// What to say when it reports. See [`slot`].
    pub words: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A value for another sensor's words.
    Operand,
    /// Arithmetic, which is worth a word only if it is the last thing before a panic.
    Sum,
    /// A variable, a comparison, an index or an answer.
    Point,
    /// A call of the student's own function.
    OwnCall,
    /// Worth a word where there is room.
    LibraryCall,
    /// What a `write!` wrote.
    Writing,
    /// The line was reached.
    Statement,
    Function,
    Closure,
    /// Its words are the variables that its condition reads, with a space between.
    Loop,
}

pub fn slot(sensor: usize) -> String {
    format!("{SLOT}{sensor}{SLOT}")
}

impl Sensor {
    /// Its words, with each slot filled in.
    pub fn filled(&self, latest: &[String]) -> String {
        let pieces = self.words.split(SLOT).enumerate();
        let value = |number: &str| {
            let value = latest.get(number.parse::<usize>().ok()?)?;
            (!value.is_empty()).then_some(value.as_str())
        };
        let filled = pieces.map(|(index, piece)| match index % 2 {
            0 => piece,
            _ => value(piece).unwrap_or(".."),
        });
        filled.collect()
    }
}
