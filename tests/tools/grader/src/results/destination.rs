//! The site that a run's marks are for: what its export says of each row, and `--replace-marks`.

use super::gate::Site;
use super::staging::Student;
use crate::intake::gradebook::Gradebook;
use crate::lms::export::Cell;
use crate::people::identity::Identity;
use crate::people::matcher::Matcher;
use anyhow::Context;
use engine::Score;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::time::{Duration, SystemTime};

/// One export serves for this long, so that an instructor can adjust and grade again at once.
const FRESH_FOR: Duration = Duration::from_secs(60 * 60);
/// Shells differ in their quotes, so anything else in an id is written as in a URL, such as `%20`.
const UNSAFE_IN_A_SHELL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub struct Destination<'a> {
    pub gradebook: &'a Gradebook,
    /// The export was saved before the folder's last run, and an upload may have followed it.
    pub is_stale: bool,
    /// The students whose marks may be replaced.
    replaced: Vec<Identity>,
}

impl<'a> Destination<'a> {
    /// `ids` are those of `--replace-marks`, which with none covers everyone.
    pub fn new(
        gradebook: &'a Gradebook,
        last_run: Option<SystemTime>,
        ids: Option<&[String]>,
        students: &[Student],
    ) -> anyhow::Result<Destination<'a>> {
        let members = students.iter().map(|student| &student.member);
        let enrolled = members.filter(|member| member.place.is_some());
        let class = Matcher::of(enrolled.map(|member| &member.identity));
        let mut replaced = Vec::new();
        for id in ids.unwrap_or_default() {
            let who = Identity::new("", percent_decode_str(id).decode_utf8_lossy().trim());
            let place = class.only_one(&who, "in the export");
            let place = place.context("Correct --replace-marks. Nothing was written")?;
            replaced.push(class.people[place].clone());
        }
        if let Some([]) = ids {
            replaced = class.people.into_iter().cloned().collect();
        }
        let is_old = gradebook.saved.elapsed().is_ok_and(|age| age > FRESH_FOR);
        Ok(Destination {
            gradebook,
            is_stale: is_old && last_run.is_some_and(|run| gradebook.saved < run),
            replaced,
        })
    }

    /// The teammates are left for the caller to fill in, once every row has its facts.
    pub fn facts(&self, student: &Student, score: Score) -> Site {
        let (gradebook, member) = (self.gradebook, &student.member);
        let person = member.place.map(|place| &gradebook.roster.people[place]);
        let mark = gradebook.mark_for(score);
        Site {
            exemption: person.and_then(|person| gradebook.exemption(person)),
            has_altered_id: member.has_an_altered_id,
            mark,
            maximum: gradebook.maximum(),
            cell: person.map_or(Cell::Empty, |person| gradebook.compare(person, mark)),
            may_replace: self.replaced.contains(&member.identity),
            may_be_a_teammate: member.may_be_a_teammate
                && student.file.is_err()
                && gradebook.lms.files_a_team_under_one_member,
            teammates: Vec::new(),
            is_stale: self.is_stale,
        }
    }
}

/// The flag that replaces these students' marks, as one word that any shell leaves alone.
pub fn flag_to_replace(students: &[&Identity]) -> String {
    let id = |who: &&Identity| utf8_percent_encode(who.key(), UNSAFE_IN_A_SHELL).to_string();
    let ids: Vec<String> = students.iter().map(id).collect();
    format!("--replace-marks={}", ids.join(","))
}
