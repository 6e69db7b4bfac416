//! Reads the list of who should have handed in.

use anyhow::{Context, bail};
use common::text::{decode, read_limited};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const SIZE_LIMIT: u64 = 4 << 20;
/// Column titles as [`squeezed`] leaves them, the likeliest first.
const FULL_NAMES: [&str; 6] = [
    "name",
    "fullname",
    "studentname",
    "student",
    "names",
    "sortablename",
];
const FIRST_NAMES: [&str; 4] = ["firstname", "first", "givenname", "forename"];
const LAST_NAMES: [&str; 4] = ["lastname", "last", "surname", "familyname"];
const IDS: [&str; 12] = [
    "id",
    "ids",
    "identifier",
    "userid",
    "username",
    "studentid",
    "idnumber",
    "studentnumber",
    "sisuserid",
    "sisloginid",
    "sid",
    "login",
];

#[derive(Debug, PartialEq)]
pub struct Person {
    pub name: String,
    pub ids: Vec<String>,
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Person>> {
    let advice = || {
        format!(
            "The roster {} must be a CSV file with columns titled `name` and `id`",
            path.display()
        )
    };
    let bytes = read_limited(path, SIZE_LIMIT).with_context(advice)?;
    if bytes.starts_with(b"PK\x03\x04") {
        bail!(
            "{}. This is a workbook: use Save As, and choose CSV.",
            advice()
        );
    }
    let text = decode(&bytes);
    let by_divider = [b',', b';', b'\t'].map(|divider| people(&text, divider));
    // With the wrong divider the titles are not found, or only a lone `name` is.
    let best = by_divider
        .into_iter()
        .rev()
        .flatten()
        .max_by_key(|people| people.iter().any(|person| !person.ids.is_empty()));
    match best {
        Some(people) if people.iter().any(|person| person.name.contains('\n')) => bail!(
            "{}. A name runs over several lines: look for a missing quote.",
            advice()
        ),
        Some(people) if !people.is_empty() => Ok(people),
        Some(_) => bail!("{}. It lists nobody.", advice()),
        None => bail!("{}. Add those titles as its first row.", advice()),
    }
}

fn people(text: &str, divider: u8) -> Option<Vec<Person>> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(divider)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    // A title or Excel's `sep=` line may come before the columns' titles.
    let (names, ids) = rows.by_ref().take(10).find_map(|row| {
        let titles: Vec<String> = row.iter().map(squeezed).collect();
        let column = |known: &&str| titles.iter().position(|title| title == known);
        let any = |known: &[&str]| known.iter().find_map(column);
        let names = match (any(&FULL_NAMES), any(&FIRST_NAMES), any(&LAST_NAMES)) {
            (_, Some(first), Some(last)) => vec![first, last],
            (full, _, _) => vec![full?],
        };
        Some((names, IDS.iter().filter_map(column).collect::<Vec<_>>()))
    })?;
    let mut people = Vec::new();
    for row in rows {
        let cells = |columns: &[usize]| -> Vec<String> {
            let cells = columns.iter().filter_map(|&column| row.get(column));
            // Moodle writes an id as `Participant 123`, and some exports as `123.0`.
            let cells = cells.map(|cell| {
                cell.trim_start_matches("Participant ")
                    .trim_end_matches(".0")
            });
            cells
                .filter(|cell| cell.contains(char::is_alphanumeric))
                .map(|cell| cell.nfc().collect())
                .collect()
        };
        let person = Person {
            name: cells(&names).join(" "),
            ids: cells(&ids),
        };
        // Canvas's gradebook has a row of maximum scores.
        let is_nobody = person.ids.is_empty() && matches!(&*person.name, "" | "Points Possible");
        if !is_nobody && (person.ids.is_empty() || !people.contains(&person)) {
            people.push(person);
        }
    }
    Some(people)
}

/// Only the letters and digits, in lower case and without accents.
pub fn squeezed(text: &str) -> String {
    text.nfd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
