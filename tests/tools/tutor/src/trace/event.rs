//! One thing that the code did, and the words for it beside its line.

use super::sensor::Purpose;

pub struct Event {
    /// The number of the sensor that reported it.
    pub sensor: usize,
    pub line: usize,
    pub purpose: Purpose,
    /// The sensor's subject with its slots filled in, such as `board[1][2]`.
    pub subject: String,
    /// The heading of its column in a table. Empty if it gets no column.
    pub heading: String,
    /// What the subject held before, if it was assigned to.
    pub old: Option<String>,
    pub value: String,
    /// The index of the call, loop or turn that it happened in. A function that has called itself
    /// has none, since its variables are its own and not those of the call round it.
    pub scope: Option<usize>,
    /// How many of the student's functions were called to get here, the step's own aside.
    pub depth: usize,
    /// What the student's code printed between this event and the next.
    pub printed: String,
}

impl Event {
    /// Its cell in a table. Under `board[i / 3][i % 3]` or `empty(..)`, that names the square too.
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

    /// `None` for an event that only serves a table, or another event's subject.
    fn words(&self) -> Option<String> {
        use Purpose::*;
        let Event { subject, value, .. } = self;
        Some(match (self.purpose, &self.old) {
            (_, Some(old)) if old != value => format!("{subject}: {old} -> {value}"),
            (purpose, _) if purpose.binds() || purpose.stores() => format!("{subject} = {value}"),
            (NoTurns, _) => "the loop made no turns".into(),
            (Panic, _) => value.clone(),
            (Condition, _) if subject.is_empty() => value.clone(),
            (Answer | Writing, _) => format!("{subject} {value}"),
            (OwnCall, _) if value.is_empty() => subject.clone(),
            (Condition | Reading | OwnCall | LibraryCall, _) => format!("{subject} is {value}"),
            _ => return None,
        })
    }
}

/// The words for events on one line. A value that two in a row would give is given once.
pub fn in_words(events: &[&Event]) -> String {
    let worded = events.iter().filter_map(|it| Some((*it, it.words()?)));
    let worded: Vec<(&Event, String)> = worded.collect();
    let mut all = String::new();
    for (index, (event, words)) in worded.iter().enumerate() {
        let mut earlier = worded[..index].iter().map(|(earlier, _)| earlier);
        let before = earlier.rfind(|it| it.purpose != Purpose::FieldAfterACall);
        let is_bare_condition = event.purpose == Purpose::Condition && event.subject.is_empty();
        let is_stored_next = worded.get(index + 1).is_some_and(|(next, _)| {
            next.value == event.value && (next.purpose.binds() || next.purpose.stores())
        });
        let is_repeated = is_bare_condition && before.is_some_and(|it| it.value == event.value)
            || event.purpose == Purpose::LibraryCall && is_stored_next;
        if is_repeated {
            continue;
        }
        if !all.is_empty() {
            all += if is_bare_condition { ", so " } else { "; " };
        }
        all += words;
    }
    all
}
