//! The class as the download and the roster make it up together, with what is unsure about whom.

use super::directory::resembles;
use super::matching::{Match, pair};
use super::roster::{Person, Roster};
use super::{NoFile, Student, listed};
use crate::lms::Site;

const NAMESAKE: &str = "more than one student has this name, and the ids do not say who is who";

#[derive(Default)]
pub struct Attendee {
    pub student: Student,
    /// Their place on the roster, when that is certain.
    pub person: Option<usize>,
    pub presence: Presence,
    /// For the instructor.
    pub remark: Option<String>,
}

#[derive(Default)]
pub enum Presence {
    #[default]
    InDownload,
    Missing(NoFile),
    /// Some entry of the download stands for them, but not which. They get a row of their own only
    /// if an adjustment names them.
    Unidentified,
}

pub fn take(roster: Option<&Roster>, students: Vec<Student>) -> Vec<Attendee> {
    let attendee = |student| Attendee {
        student,
        ..Attendee::default()
    };
    let Some(roster) = roster else {
        return students.into_iter().map(attendee).collect();
    };
    let matching = pair(roster, &students);
    let doubts = Doubts::of(
        roster,
        &students,
        &matching.matches,
        matching.ids_are_proven,
    );
    let (mut class, mut seats) = (Vec::new(), vec![Seat::Empty; roster.people.len()]);
    for (student, found) in students.into_iter().zip(matching.matches) {
        match found {
            Match::Person(place) => {
                seats[place] = Seat::Filled;
                class.push(Attendee {
                    person: Some(place),
                    ..attendee(as_listed(student, &roster.people[place]))
                });
            }
            Match::Team(members) => {
                for place in members {
                    seats[place] = Seat::Filled;
                    class.push(Attendee {
                        person: Some(place),
                        ..attendee(member(&student, &roster.people[place]))
                    });
                }
            }
            Match::Contested(places) => {
                for &place in &places {
                    seats[place] = seats[place].max(Seat::Contested);
                }
                if let Some(&place) = places
                    .iter()
                    .find(|&&place| seats[place] == Seat::Contested)
                {
                    seats[place] = Seat::StoodFor;
                }
                class.push(Attendee {
                    remark: Some(format!("not matched to the roster: {NAMESAKE}")),
                    ..attendee(student)
                });
            }
            Match::Nobody => class.push(Attendee {
                remark: (!student.is_anonymous).then(|| "not on the roster".into()),
                ..attendee(student)
            }),
        }
    }
    for (place, seat) in seats.into_iter().enumerate() {
        let presence = match seat {
            Seat::Filled => continue,
            Seat::StoodFor => Presence::Unidentified,
            Seat::Contested => Presence::Missing(NoFile::Unclear(NAMESAKE.into())),
            Seat::Empty => doubts.presence_of_the_missing(),
        };
        class.push(Attendee {
            person: Some(place),
            presence,
            ..attendee(member(&Student::default(), &roster.people[place]))
        });
    }
    class
}

/// What the download holds for one person on the roster.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seat {
    Empty,
    Contested,
    /// Contested, and counted against one of the entries that contest it.
    StoodFor,
    Filled,
}

/// The download's own name and id stay, wherever they are of use to a person.
fn as_listed(mut student: Student, person: &Person) -> Student {
    let has_no_use = student.id.is_empty() || student.site == Some(Site::Brightspace);
    if has_no_use && !person.id.is_empty() {
        let own = std::mem::replace(&mut student.id, person.id.clone());
        student.aliases.push(own);
    }
    if student.site == Some(Site::Moodle) && !resembles(&student.name, &person.name) {
        student.name = person.name.clone();
    }
    student
}

fn member(team: &Student, person: &Person) -> Student {
    Student {
        name: person.name_or_id().into(),
        id: person.id.clone(),
        return_addresses: Vec::new(),
        ..team.clone()
    }
}

/// Why someone who was not found in the download may have handed in all the same.
struct Doubts {
    is_anonymous: bool,
    /// Entries that could be anybody's.
    unclaimed: Vec<String>,
    /// Canvas puts a team's work under the team's name, with one member's id.
    teams: Vec<String>,
    is_mostly_teams: bool,
}

impl Doubts {
    fn of(
        roster: &Roster,
        students: &[Student],
        matches: &[Match],
        ids_are_proven: bool,
    ) -> Doubts {
        let (mut unclaimed, mut teams) = (Vec::new(), Vec::new());
        for (student, found) in students.iter().zip(matches) {
            let name = &student.name;
            match found {
                Match::Nobody if !ids_are_proven || student.id.is_empty() => {
                    unclaimed.push(name.clone())
                }
                Match::Person(place)
                    if student.site == Some(Site::Canvas)
                        && name.contains(char::is_alphabetic)
                        && !resembles(name, &roster.people[*place].name) =>
                {
                    teams.push(name.clone())
                }
                _ => {}
            }
        }
        Doubts {
            is_anonymous: students.iter().any(|student| student.is_anonymous),
            is_mostly_teams: teams.len() * 2 > students.len(),
            unclaimed,
            teams,
        }
    }

    fn presence_of_the_missing(&self) -> Presence {
        let missing = "on the roster, but not in the download";
        let teammate = || {
            format!(
                "{missing}; may be a teammate in a group: {}",
                listed(&self.teams)
            )
        };
        Presence::Missing(if self.is_anonymous {
            return Presence::Unidentified;
        } else if !self.unclaimed.is_empty() {
            NoFile::Unclear(format!(
                "not found in the download, but may be the owner of work that matches nobody: {}",
                listed(&self.unclaimed)
            ))
        } else if self.is_mostly_teams {
            NoFile::Unclear(teammate())
        } else if !self.teams.is_empty() {
            NoFile::Nothing(teammate())
        } else {
            NoFile::Nothing(missing.into())
        })
    }
}
