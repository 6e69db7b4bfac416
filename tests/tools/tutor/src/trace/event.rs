//! Defines an event, which is one entry in the record of what a student's code did in a call, and
//! puts events into words.

use super::tracepoint::Purpose;

/// One thing that the student's code did, such as reading an element or starting a loop.
pub struct Event {
    /// The number of the tracepoint, the reporting call inserted into the student's code, that
    /// produced this event.
    pub point: usize,
    pub line: usize,
    pub purpose: Purpose,
    /// The name that the value is shown under, with real indices in it, such as `board[1][2]`.
    pub label: String,
    /// The heading of the event's column in the table that shows a loop's values, iteration by
    /// iteration. It is empty if the event gets no column.
    pub heading: String,
    /// For an assignment, the value that the variable or field held before.
    pub old: Option<String>,
    pub value: String,
    /// The index of the event that started the call, loop or iteration that this event happened in.
    /// It is `None` for the outermost call, and for a recursive call, whose variables must not be
    /// mixed up with its caller's.
    pub scope: Option<usize>,
    /// How many calls deep the event happened: 0 in the traced method, 1 in a helper that it calls.
    pub depth: usize,
    /// The text that the student's code printed between this event and the next.
    pub printed: String,
}

impl Event {
    /// The text of the event's cell in the table of a loop's values, which is usually just the
    /// value. A column heading such as `list[i + 1]` or `get(..)` hides the actual numbers, so
    /// under one the cell says `list[3] is 7`.
    pub fn cell(&self) -> String {
        let hides_numbers =
            self.heading.contains(['+', '-', '/', '%']) || self.heading.contains("(..)");
        let has_its_numbers = matches!(
            self.purpose,
            Purpose::Store | Purpose::Reading | Purpose::OwnCall
        );
        let words = self.words().filter(|_| hides_numbers && has_its_numbers);
        words.unwrap_or_else(|| self.value.clone())
    }

    /// The event as a phrase to show beside its line, such as `moves: 0 -> 1`. Returns `None` for
    /// an event that is recorded only for the table of a loop's values, or to supply a number, such
    /// as an index, for another event's phrase.
    fn words(&self) -> Option<String> {
        use Purpose::*;
        let Event { label, value, .. } = self;
        Some(match (self.purpose, &self.old) {
            (_, Some(old)) if old != value => format!("{label}: {old} -> {value}"),
            (purpose, _) if purpose.binds() || purpose.stores() => format!("{label} = {value}"),
            (NoTurns, _) => "the loop made no turns".into(),
            (Panic, _) => value.clone(),
            (Condition, _) if label.is_empty() => value.clone(),
            (Answer | Writing, _) => format!("{label} {value}"),
            (OwnCall, _) if value.is_empty() => label.clone(),
            (Condition | Reading | OwnCall | LibraryCall, _) => format!("{label} is {value}"),
            _ => return None,
        })
    }
}

/// Joins the phrases for the events of one line, as in `len() is 3; n = 4`. A condition or a
/// library call is left out if the phrase next to it gives the same value.
pub fn in_words(events: &[&Event]) -> String {
    let worded = events
        .iter()
        .filter_map(|event| Some((*event, event.words()?)));
    let worded: Vec<(&Event, String)> = worded.collect();
    let mut all = String::new();
    for (index, (event, words)) in worded.iter().enumerate() {
        let mut earlier = worded[..index].iter().map(|(earlier, _)| earlier);
        let before = earlier.rfind(|other| other.purpose != Purpose::FieldAfterACall);
        let is_bare_condition = event.purpose == Purpose::Condition && event.label.is_empty();
        let is_stored_next = worded.get(index + 1).is_some_and(|(next, _)| {
            next.value == event.value && (next.purpose.binds() || next.purpose.stores())
        });
        let is_repeated = is_bare_condition
            && before.is_some_and(|other| other.value == event.value)
            || event.purpose == Purpose::LibraryCall && is_stored_next;
        if is_repeated {
            continue;
        }
        if !all.is_empty() {
            all += if is_bare_condition {
                ", so the test is "
            } else {
                "; "
            };
        }
        all += words;
    }
    all
}
