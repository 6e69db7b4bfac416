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
        for (
            index,
            Attendee {
                student, person, ..
            },
        ) in class.iter().enumerate()
        {
            directory.add_name(index, &student.name);
            directory.add_id(index, &student.id);
            student
                .aliases
                .iter()
                .for_each(|id| directory.add_id(index, id));
            if let Some((roster, place)) = roster.zip(*person) {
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
        let (by_id, by_name) = (
            self.directory.with_id(&line.id),
            self.directory.named(&line.student),
        );
        let written = if line.id.is_empty() {
            &line.student
        } else {
            &line.id
        };
        let mut found = match line.id.is_empty() {
            true if by_name.is_empty() => self.directory.with_id(written),
            true => by_name.clone(),
            // A plain download has no ids but its folders' names.
            false if by_id.is_empty() => self.directory.named(written),
            false => by_id,
        };
        let student = |index: &usize| &self.class[*index].student;
        let titles = |found: &[usize]| {
            listed(&Vec::from_iter(
                found.iter().map(|index| student(index).title()),
            ))
        };
        let shown = excerpt(written, 100);
        if !by_name.is_empty() && !found.is_empty() {
            let of_the_id = titles(&found);
            found.retain(|index| by_name.contains(index));
            ensure!(
                !found.is_empty(),
                "`{shown}` is {of_the_id}, but the name is that of {}",
                titles(&by_name)
            );
        }
        // Folders with no ids can only be told apart by how they are spelt.
        if found
            .iter()
            .all(|index| student(index).id.is_empty() && student(index).site.is_none())
            && let Some(&exact) = found.iter().find(|index| student(index).name == *written)
            && !self.has_roster
        {
            return Ok(exact);
        }
        match found[..] {
            [only] => Ok(only),
            [] if self.has_roster => {
                bail!("`{shown}` matches nobody in the download or on the roster")
            }
            [] => bail!(
                "`{shown}` matches nobody in the download. For someone who handed in nothing, add --roster or --gradebook"
            ),
            _ => bail!(
                "`{shown}` matches more than one student: {}. Give an id that only one has",
                titles(&found)
            ),
        }
    }
}
