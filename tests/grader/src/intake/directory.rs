//! Looks people up by id or by name, however those were written.

use super::table::squeezed;
use std::collections::HashMap;

/// People are known by their places in some list.
#[derive(Default)]
pub struct Directory {
    ids: HashMap<String, Vec<usize>>,
    names: HashMap<String, Vec<usize>>,
}

impl Directory {
    pub fn add_id(&mut self, place: usize, id: &str) {
        if !id.is_empty() {
            self.ids.entry(plain_id(id)).or_default().push(place);
        }
    }

    pub fn add_name(&mut self, place: usize, name: &str) {
        for spelling in spellings(name) {
            self.names.entry(spelling).or_default().push(place);
        }
    }

    pub fn with_id(&self, id: &str) -> Vec<usize> {
        let keys = (!id.is_empty()).then(|| plain_id(id));
        under(&self.ids, keys)
    }

    pub fn named(&self, name: &str) -> Vec<usize> {
        under(&self.names, spellings(name))
    }
}

fn under(
    index: &HashMap<String, Vec<usize>>,
    keys: impl IntoIterator<Item = String>,
) -> Vec<usize> {
    let found = keys.into_iter().filter_map(|key| index.get(&key));
    let mut places: Vec<usize> = found.flatten().copied().collect();
    places.sort();
    places.dedup();
    places
}

/// Without what sites and spreadsheets add: `#S001`, `'007`, `Participant 123` or `123.0`.
pub fn bare_id(cell: &str) -> &str {
    let id = cell.trim_start_matches(['#', '\'']);
    let id = id.trim_start_matches("Participant ");
    let whole = id.strip_suffix(".0").or(id.strip_suffix(",0"));
    whole
        .filter(|whole| whole.parse::<u64>().is_ok())
        .unwrap_or(id)
}

/// Spreadsheets drop an id's leading zeros.
fn plain_id(id: &str) -> String {
    bare_id(id).trim_start_matches('0').to_lowercase()
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',' || c == '_');
    words
        .map(squeezed)
        .filter(|word| !word.is_empty())
        .collect()
}

/// A name from each of its words on, so that `Student, A`, `A Student` and `studenta` meet.
fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len().min(12)).map(from).collect()
}

/// Whether a name in a download could be this person's, with a middle name more or less.
pub fn resembles(in_download: &str, name: &str) -> bool {
    let (whole, words) = (squeezed(in_download), words(name));
    let shared = words.iter().filter(|word| whole.contains(*word)).count();
    shared >= words.len().min(2)
}
