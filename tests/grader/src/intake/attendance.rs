//! Matches the students in a download with the people on a roster.

use crate::intake::Student;
use crate::intake::roster::{Person, squeezed};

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
pub fn take(roster: &[Person], students: &mut [Student]) -> Attendance {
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
