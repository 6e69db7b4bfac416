//! A student's names and ids, as found in a submission's file name, the roster, the instructor's
//! adjustments or the last run's results.

use crate::text::{LazyRegex, normalised, regex};
use common::text::excerpt;
use serde::{Deserialize, Serialize};

/// The names and ids of one student. `name` and `id` are the ones to show, and either may be empty.
/// The others, such as an email address, serve only for matching.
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

    /// The student's ids, without any that is empty or that a spreadsheet has rounded, since such
    /// an id cannot tell students apart.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let all = [&self.id].into_iter().chain(&self.other_ids);
        all.map(String::as_str)
            .filter(|id| !id.is_empty() && !is_rounded(id))
    }

    /// The student's id, or their name if they have no id.
    pub fn key(&self) -> &str {
        match self.id.as_str() {
            "" => &self.name,
            id => id,
        }
    }

    /// How a message names the student, such as `Student A (101)`.
    pub fn title(&self) -> String {
        if self.name.is_empty() || self.name == self.key() {
            excerpt(self.key(), 100)
        } else {
            format!("{} ({})", excerpt(&self.name, 100), excerpt(&self.id, 50))
        }
    }

    /// Whether a name of this identity could be a name of `person`. Two words in common are enough
    /// (one, for a name of one word), so a middle name may be added or missing.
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

/// An id without what sites and spreadsheets add to it. `#123`, `'123`, `Participant 123` and
/// `123.0` all give `123`.
pub fn bare_id(cell: &str) -> &str {
    static WITH_DECIMALS: LazyRegex = regex!(r"^(\d+)[.,]0+$");
    let id = cell.trim_start_matches(['#', '\'']);
    let id = id.trim_start_matches("Participant ");
    let whole = WITH_DECIMALS.captures(id).and_then(|found| found.get(1));
    whole.map_or(id, |whole| whole.as_str())
}

/// Whether a spreadsheet has rounded a long id to a number such as `2.02601E+11`.
pub fn is_rounded(id: &str) -> bool {
    static ROUNDED: LazyRegex = regex!(r"(?i)^\d(?:[.,]\d+)?E\+\d+$");
    ROUNDED.is_match(id)
}

/// The spellings by which a name is matched: its words run together in lower case, starting from
/// each word in turn. `Student, A` gives `studenta` and `astudent`, and so matches `A Student`.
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
