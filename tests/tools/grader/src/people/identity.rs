//! A student, as the download, the roster, the adjustments or the last run knows them.

use crate::text::{LazyRegex, normalised, regex};
use common::text::excerpt;
use serde::{Deserialize, Serialize};

/// `name` and `id` are the ones to show. Either may be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub id: String,
    pub other_names: Vec<String>,
    pub other_ids: Vec<String>,
}

impl Identity {
    pub fn new(name: &str, id: &str) -> Identity {
        Identity {
            name: name.into(),
            id: id.into(),
            ..Identity::default()
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let all = [&self.name].into_iter().chain(&self.other_names);
        all.map(String::as_str)
    }

    /// The ids that can still tell one student from another.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let all = [&self.id].into_iter().chain(&self.other_ids);
        all.map(String::as_str)
            .filter(|id| !id.is_empty() && !is_rounded(id))
    }

    /// The id, or for want of one the name.
    pub fn key(&self) -> &str {
        match self.id.as_str() {
            "" => &self.name,
            id => id,
        }
    }

    pub fn title(&self) -> String {
        match self.name.is_empty() || self.name == self.key() {
            true => excerpt(self.key(), 100),
            false => format!("{} ({})", excerpt(&self.name, 100), excerpt(&self.id, 50)),
        }
    }

    /// Whether a name of theirs could be that person's, with a middle name more or less.
    pub fn resembles(&self, person: &Identity) -> bool {
        let fits = |own: &str, name: &str| {
            let (whole, words) = (normalised(own), words(name));
            let shared = words.iter().filter(|word| whole.contains(*word)).count();
            shared >= words.len().clamp(1, 2)
        };
        let mut own = self.names();
        own.any(|own| person.names().any(|name| fits(own, name)))
    }
}

/// Without what sites and spreadsheets add: `#S001`, `'007`, `Participant 123` or `123.0`.
pub fn bare_id(cell: &str) -> &str {
    static WITH_DECIMALS: LazyRegex = regex!(r"^(\d+)[.,]0+$");
    let id = cell.trim_start_matches(['#', '\'']);
    let id = id.trim_start_matches("Participant ");
    let whole = WITH_DECIMALS.captures(id).and_then(|found| found.get(1));
    whole.map_or(id, |whole| whole.as_str())
}

/// Whether a spreadsheet has made the like of `2.02601E+11` of an id.
pub fn is_rounded(id: &str) -> bool {
    static ROUNDED: LazyRegex = regex!(r"(?i)^\d(?:[.,]\d+)?E\+\d+$");
    ROUNDED.is_match(id)
}

/// A name from each of its words on, so that `Student, A`, `A Student` and `studenta` meet.
pub fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len().min(12)).map(from).collect()
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',' || c == '_');
    let words = words.map(normalised);
    words.filter(|word| !word.is_empty()).collect()
}
