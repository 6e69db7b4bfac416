//! Finds whom a line means, by any id or name that the download or the roster has for them.

use super::line::Line;
use crate::intake::attendance::Attendee;
use crate::intake::directory::Directory;
use crate::intake::listed;
use crate::intake::roster::Roster;
use anyhow::{bail, ensure};
use common::text::excerpt;

pub struct Finder<'a> {
    class: &'a [Attendee],
    directory: Directory,
    has_roster: bool,
}

impl<'a> Finder<'a> {
    pub fn of(class: &'a [Attendee], roster: Option<&Roster>) -> Finder<'a> {
        let mut directory = Directory::default();
        for (index, attendee) in class.iter().enumerate() {
            let student = &attendee.student;
            directory.add_name(index, &student.name);
            // Where there is no id, the folder's name as it is spelt serves for one.
            let id = if student.id.is_empty() {
                &student.name
            } else {
                &student.id
            };
            directory.add_id(index, id);
            student
                .aliases
                .iter()
                .for_each(|id| directory.add_id(index, id));
            if let Some((roster, place)) = roster.zip(attendee.person) {
                let person = &roster.people[place];
                directory.add_name(index, &person.name);
                person.ids().for_each(|id| directory.add_id(index, id));
            }
        }
        Finder {
            class,
            directory,
            has_roster: roster.is_some(),
        }
    }

    pub fn find(&self, line: &Line) -> anyhow::Result<usize> {
        let directory = &self.directory;
        let by_name = directory.named(&line.student);
        // Either column may hold what belongs in the other.
        let (written, mut found, second_choice) = match line.id.as_str() {
            "" => (
                &line.student,
                by_name.clone(),
                directory.with_id(&line.student),
            ),
            id => (&line.id, directory.with_id(id), directory.named(id)),
        };
        if found.is_empty() {
            found = second_choice;
        }
        let shown = excerpt(written, 100);
        if !by_name.is_empty() && !found.is_empty() {
            let of_the_id = self.titles(&found);
            found.retain(|index| by_name.contains(index));
            ensure!(
                !found.is_empty(),
                "`{shown}` is {of_the_id}, but the name is that of {}",
                self.titles(&by_name)
            );
        }
        match found[..] {
            [only] => Ok(only),
            [] if self.has_roster => {
                bail!("`{shown}` matches nobody in the download or on the roster")
            }
            [] => bail!(
                "`{shown}` matches nobody in the download. For someone who handed in nothing, \
                 add --roster or --gradebook"
            ),
            _ => bail!(
                "`{shown}` matches more than one student: {}. Give an `id` that only one has",
                self.titles(&found)
            ),
        }
    }

    fn titles(&self, indexes: &[usize]) -> String {
        let title = |&index: &usize| self.class[index].student.title();
        listed(&indexes.iter().map(title).collect::<Vec<_>>())
    }
}
