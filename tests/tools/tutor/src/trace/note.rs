//! One thing that a line did, and the words for all that it did in one pass.

use super::sensor::Purpose;
use std::fmt;

#[derive(Clone, PartialEq, Eq)]
pub struct Note {
    pub sensor: usize,
    pub purpose: Purpose,
    pub subject: String,
    /// What the subject held before, if it was assigned to.
    pub old: Option<String>,
    /// Empty if there is none to show.
    pub value: String,
}

impl Note {
    pub fn is_a_change(&self) -> bool {
        self.old.as_ref().is_some_and(|old| *old != self.value)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Note { subject, value, .. } = self;
        match (self.purpose, &self.old) {
            (_, Some(old)) if self.is_a_change() => write!(f, "{subject}: {old} -> {value}"),
            (purpose, _) if purpose.sets() => write!(f, "{subject} = {value}"),
            (Purpose::Attempt, _) => write!(f, "stops at {subject}"),
            (Purpose::Loop, _) => write!(f, "no turns"),
            (Purpose::Condition, _) => write!(f, "{value}"),
            (Purpose::Answer, _) => write!(f, "gives back {value}"),
            (Purpose::Writing, _) => write!(f, "writes {value}"),
            _ if value.is_empty() => write!(f, "{subject}"),
            _ => write!(f, "{subject} is {value}"),
        }
    }
}

/// A value that two notes in a row would give is given once.
pub fn in_words(notes: &[Note]) -> String {
    let notes = Vec::from_iter(notes.iter().filter(|note| note.purpose != Purpose::Turn));
    let mut words = String::new();
    for (index, note) in notes.iter().enumerate() {
        let before = notes[..index]
            .iter()
            .rfind(|it| it.purpose != Purpose::FieldAfterACall);
        let is_repeated = match note.purpose {
            Purpose::Condition | Purpose::Answer => before.is_some_and(|it| it.value == note.value),
            Purpose::LibraryCall => notes
                .get(index + 1)
                .is_some_and(|next| next.value == note.value && next.purpose.sets()),
            _ => false,
        };
        let link = match note.purpose {
            _ if is_repeated => continue,
            _ if words.is_empty() => "",
            Purpose::Condition => ", so ",
            _ => "; ",
        };
        words += &format!("{link}{note}");
    }
    words
}
