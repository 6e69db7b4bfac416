//! Pairs the students in a download with the people on a roster, the surest evidence first.

use super::Student;
use super::directory::{Directory, resembles};
use super::roster::Roster;
use super::table::squeezed;
use crate::lms::{Site, moodle};
use std::collections::{BTreeMap, HashMap};

/// What one entry of the download turned out to be. People are places on the roster.
#[derive(Clone, PartialEq, Eq)]
pub enum Match {
    Nobody,
    Person(usize),
    Team(Vec<usize>),
    /// It fits several people, or another entry fits the same person.
    Contested(Vec<usize>),
}

pub struct Matching {
    /// One for each student.
    pub matches: Vec<Match>,
    /// So many ids were found that one which was not must be somebody else's.
    pub ids_are_proven: bool,
}

/// What the download's ids are, as far as the roster can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ids {
    OfTheSameSite,
    /// The names that go with them agree.
    Confirmed,
    /// The names say nothing either way.
    Untested,
    OfAnotherSystem,
    OfTeams,
}

struct Matcher<'a> {
    roster: &'a Roster,
    students: &'a [Student],
    people: Directory,
    matches: Vec<Match>,
    taken: Vec<bool>,
}

pub fn pair(roster: &Roster, students: &[Student]) -> Matching {
    let mut people = Directory::default();
    for (place, person) in roster.people.iter().enumerate() {
        people.add_name(place, &person.name);
        person.ids().for_each(|id| people.add_id(place, id));
    }
    let mut matcher = Matcher {
        roster,
        students,
        people,
        matches: vec![Match::Nobody; students.len()],
        taken: vec![false; roster.people.len()],
    };
    matcher.pair_teams();

    let ids = matcher.weigh_ids();
    let by_id = matcher.pair_by(|matcher, student| match ids {
        Ids::OfTeams => Vec::new(),
        _ => matcher.with_id(student, ids != Ids::OfAnotherSystem),
    });
    let ids_are_proven = match ids {
        Ids::OfTheSameSite | Ids::Confirmed => by_id > 0,
        Ids::Untested => by_id * 2 >= students.len(),
        Ids::OfAnotherSystem | Ids::OfTeams => false,
    };
    // Under another id of the same system, the same name is another person.
    let may_be = |student: &Student, place: &usize| {
        let has_ids = !student.id.is_empty() && !roster.people[*place].id.is_empty();
        !(has_ids && (ids_are_proven || ids == Ids::OfTheSameSite))
    };
    // A folder may be named by its student's id.
    matcher.pair_by(|matcher, student| {
        let places = matcher.people.with_id(&student.name).into_iter();
        places.filter(|place| may_be(student, place)).collect()
    });
    matcher.pair_by(|matcher, student| {
        let places = matcher.people.named(&student.name).into_iter();
        places.filter(|place| may_be(student, place)).collect()
    });
    if let Some(assignment) = matcher.start_of_repositories() {
        matcher.pair_by(
            |matcher, student| match student.name.strip_prefix(assignment) {
                Some(username) if student.site.is_none() => matcher.people.with_id(username),
                _ => Vec::new(),
            },
        );
    }
    // Some sites, and some students, put a student number beside the name.
    matcher.pair_by(|matcher, student| {
        let words = student.name.split(|c: char| !c.is_alphanumeric());
        let numbers = words.filter(|word| word.matches(char::is_numeric).count() >= 6);
        let places = numbers.flat_map(|number| matcher.people.with_id(number));
        places.filter(|place| may_be(student, place)).collect()
    });
    Matching {
        matches: matcher.matches,
        ids_are_proven,
    }
}

impl<'a> Matcher<'a> {
    fn unmatched(&self) -> impl Iterator<Item = (usize, &'a Student)> {
        let students = self.students.iter().enumerate();
        students.filter(|(index, student)| {
            self.matches[*index] == Match::Nobody && !student.is_anonymous
        })
    }

    /// Settles every student for whom `fitting` gives someone who is still free, and counts them.
    fn pair_by(&mut self, fitting: impl Fn(&Self, &Student) -> Vec<usize>) -> usize {
        let mut claims = Vec::new();
        let mut claims_on = vec![0; self.taken.len()];
        for (index, student) in self.unmatched() {
            let mut places = fitting(self, student);
            places.retain(|&place| !self.taken[place]);
            places.iter().for_each(|&place| claims_on[place] += 1);
            claims.extend((!places.is_empty()).then_some((index, places)));
        }
        for (index, places) in &claims {
            places.iter().for_each(|&place| self.taken[place] = true);
            self.matches[*index] = match places[..] {
                [only] if claims_on[only] == 1 => Match::Person(only),
                _ => Match::Contested(places.clone()),
            };
        }
        claims.len()
    }

    /// This comes first, since a team's id may be some student's by chance.
    fn pair_teams(&mut self) {
        let mut teams: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, person) in self.roster.people.iter().enumerate() {
            teams
                .entry(squeezed(&person.group))
                .or_default()
                .push(place);
        }
        teams.remove("");
        let mut entries: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, student) in self.unmatched() {
            let name = &student.name;
            if self.people.named(name).is_empty() && self.people.with_id(name).is_empty() {
                entries.entry(squeezed(name)).or_default().push(index);
            }
        }
        for (name, members) in teams {
            for &index in entries.get(&name).into_iter().flatten() {
                members.iter().for_each(|&place| self.taken[place] = true);
                self.matches[index] = match entries[&name].len() {
                    1 => Match::Team(members.clone()),
                    _ => Match::Contested(members.clone()),
                };
            }
        }
    }

    /// A site's ids are often not the roster's, and may then match by chance. Names tell.
    fn weigh_ids(&self) -> Ids {
        let (mut agree, mut differ) = (0, 0);
        for (_, student) in self
            .unmatched()
            .filter(|(_, student)| !student.id.is_empty())
        {
            if !self.with_id(student, false).is_empty() {
                agree += 1;
            } else if !self.people.named(&student.name).is_empty() {
                differ += 1;
            }
        }
        let has_teams = self.matches.iter().any(|found| *found != Match::Nobody);
        match self.students.iter().find_map(|student| student.site) {
            Some(Site::Brightspace) => Ids::OfAnotherSystem,
            Some(Site::Moodle) if has_teams => Ids::OfTeams,
            // Nothing shows them to be participants' ids, so they may be teams'.
            Some(Site::Moodle) if agree == 0 && !self.is_blind() => Ids::OfAnotherSystem,
            // Moodle's ids differ from one assignment to the next.
            Some(site) if site != Site::Moodle && Some(site) == self.roster.site() => {
                Ids::OfTheSameSite
            }
            _ if differ > agree => Ids::OfAnotherSystem,
            _ if agree > 0 => Ids::Confirmed,
            _ => Ids::Untested,
        }
    }

    fn is_blind(&self) -> bool {
        let first = self.roster.record_of(&self.roster.people[0]);
        let identifier = self
            .roster
            .export
            .as_ref()
            .map_or("", |export| &first[export.key]);
        let have_one_name = |pair: &[Student]| pair[0].name == pair[1].name;
        moodle::is_blind(&self.students[0].name, identifier)
            || (self.students.len() > 1 && self.students.windows(2).all(have_one_name))
    }

    /// An id that is not trusted counts only with a name that fits it.
    fn with_id(&self, student: &Student, is_trusted: bool) -> Vec<usize> {
        let people = &self.roster.people;
        let mut places = self.people.with_id(&student.id);
        // One student's number at the registry may be another's on the site.
        if student.site.is_some() && student.site == self.roster.site() {
            places.retain(|&place| people[place].id.eq_ignore_ascii_case(&student.id));
        }
        if !is_trusted || places.len() > 1 {
            places.retain(|&place| resembles(&student.name, &people[place].name));
        }
        places
    }

    /// The `assignment-` of cloned repositories named `assignment-username`. A username may hold a
    /// hyphen too, so it is the start that leaves most of them on the roster.
    fn start_of_repositories(&self) -> Option<&'a str> {
        let mut votes = BTreeMap::new();
        for (_, student) in self.unmatched() {
            for (hyphen, _) in student.name.match_indices(['-', '_']) {
                let (start, username) = student.name.split_at(hyphen + 1);
                if !self.people.with_id(username).is_empty() {
                    *votes.entry(start).or_insert(0) += 1;
                }
            }
        }
        // Of equals this takes the last, so backwards it takes the shortest.
        let (start, _) = votes.into_iter().rev().max_by_key(|(_, count)| *count)?;
        Some(start)
    }
}
