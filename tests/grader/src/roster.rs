//! The list of who should have handed in, and who on it did.

use crate::download::Student;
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
fn squeezed(text: &str) -> String {
    text.nfd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A name from each of its words on, so that `Doe, Jane`, `Jane Doe` and `doejane` meet.
fn spellings(name: &str) -> Vec<String> {
    let words: Vec<String> = name
        .split([' ', ',', '_'])
        .map(squeezed)
        .filter(|word| !word.is_empty())
        .collect();
    (0..words.len())
        .map(|start| words[start..].concat() + &words[..start].concat())
        .collect()
}

/// Spreadsheets drop an id's leading zeros.
fn plain_id(id: &str) -> String {
    id.to_lowercase().trim_start_matches('0').into()
}

/// How a name and its ids are compared.
struct Keys {
    spellings: Vec<String>,
    ids: Vec<String>,
}

impl Keys {
    fn of(name: &str, ids: &[String]) -> Keys {
        let ids = ids
            .iter()
            .filter(|id| !id.is_empty())
            .map(|id| plain_id(id));
        Keys {
            spellings: spellings(name),
            ids: ids.collect(),
        }
    }

    fn same_name(&self, other: &Keys) -> bool {
        self.spellings
            .iter()
            .any(|name| other.spellings.contains(name))
    }

    fn same_id(&self, other: &Keys) -> bool {
        self.ids.iter().any(|id| other.ids.contains(id))
    }
}

pub struct Attendance {
    /// For each student, whether the roster has them.
    pub listed: Vec<bool>,
    /// Who handed in nothing, and whether a namesake makes that uncertain.
    pub absent: Vec<(Student, bool)>,
}

/// Matches by id, then by name. A student without an id is given the roster's.
pub fn call(roster: &[Person], students: &mut [Student]) -> Attendance {
    let people: Vec<Keys> = roster
        .iter()
        .map(|person| Keys::of(&person.name, &person.ids))
        .collect();
    let keys: Vec<Keys> = students
        .iter()
        .map(|student| Keys::of(&student.name, std::slice::from_ref(&student.id)))
        .collect();
    // A platform's ids are often not the registry's, and may then match by chance.
    let (mut agree, mut differ) = (0, 0);
    for student in keys.iter().filter(|student| !student.ids.is_empty()) {
        let namesakes: Vec<&Keys> = people
            .iter()
            .filter(|person| person.same_name(student))
            .collect();
        match namesakes.iter().any(|person| person.same_id(student)) {
            true => agree += 1,
            false => differ += usize::from(!namesakes.is_empty()),
        }
    }
    let trust_ids = agree >= differ;
    let by_id = |student: usize, person: usize| match keys[student].ids[..] {
        // A folder may be named by its student's id.
        [] => people[person]
            .ids
            .contains(&plain_id(&students[student].name)),
        _ => {
            people[person].same_id(&keys[student])
                && (trust_ids || people[person].same_name(&keys[student]))
        }
    };
    let by_name = |student: usize, person: usize| {
        let ids_differ =
            trust_ids && !keys[student].ids.is_empty() && !people[person].ids.is_empty();
        people[person].same_name(&keys[student]) && !ids_differ
    };

    let mut partners: Vec<Option<usize>> = vec![None; students.len()];
    let (mut present, mut in_doubt) = (vec![false; roster.len()], vec![false; roster.len()]);
    for matches in [&by_id as &dyn Fn(usize, usize) -> bool, &by_name] {
        for (student, partner) in partners
            .iter_mut()
            .enumerate()
            .filter(|(_, partner)| partner.is_none())
        {
            let open: Vec<usize> = (0..roster.len())
                .filter(|&person| !present[person] && matches(student, person))
                .collect();
            if let Some(&first) = open.first() {
                open.iter()
                    .for_each(|&person| in_doubt[person] |= open.len() > 1);
                (*partner, present[first]) = (Some(first), true);
            }
        }
    }
    for (student, partner) in students.iter_mut().zip(&partners) {
        if let Some(person) = partner
            .filter(|&person| !in_doubt[person])
            .map(|person| &roster[person])
            && student.id.is_empty()
        {
            student.id = person.ids.first().cloned().unwrap_or_default();
        }
    }
    let absent = (0..roster.len())
        .filter(|&person| !present[person])
        .map(|index| {
            let Person { name, ids } = &roster[index];
            let (name, id) = (name.clone(), ids.first().cloned().unwrap_or_default());
            (
                Student {
                    name,
                    id,
                    ..Student::default()
                },
                in_doubt[index],
            )
        });
    Attendance {
        absent: absent.collect(),
        listed: partners.iter().map(Option::is_some).collect(),
    }
}
