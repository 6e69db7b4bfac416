//! Which files are the same as each other, or as the reference solution.

use super::fingerprint::{Fingerprint, LEAST_WORK};
use super::student::links;
use crate::results::row::GradeRow;
use engine::{Course, Source};
use minijinja::{Value, context};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;

/// A row names this many of its group, and links to the group for the rest.
const OTHERS_SHOWN: usize = 8;

pub struct Likeness<'a> {
    has_the_reference: bool,
    /// The first is those like the reference, and may be empty. The largest comes next.
    groups: Vec<Vec<&'a GradeRow>>,
    with_little_work: usize,
}

impl<'a> Likeness<'a> {
    pub fn of(
        rows: &'a [GradeRow],
        reference: Option<&Source>,
        course: &Course,
        source_of: impl Fn(&GradeRow) -> io::Result<Option<Source>>,
    ) -> io::Result<Likeness<'a>> {
        let fingerprint = |source: &Source| Fingerprint::of(&source.outline, &course.given);
        let mut by_fingerprint: HashMap<_, Vec<&GradeRow>> = HashMap::new();
        for row in rows {
            if let Some(source) = source_of(row)? {
                by_fingerprint
                    .entry(fingerprint(&source))
                    .or_default()
                    .push(row);
            }
        }
        let mut take = |key| by_fingerprint.remove(&key).unwrap_or_default();
        let with_little_work = take(None).len();
        let like_the_reference = take(reference.and_then(fingerprint));
        let mut groups = Vec::from_iter(by_fingerprint.into_values());
        groups.retain(|group| group.len() > 1);
        groups.sort_by_key(|group| (Reverse(group.len()), &group[0].dossier.stem));
        groups.insert(0, like_the_reference);
        Ok(Likeness {
            has_the_reference: reference.is_some(),
            groups,
            with_little_work,
        })
    }

    pub fn facts(&self) -> Value {
        context! {
            has_the_reference => self.has_the_reference,
            groups => Value::from_iter(self.groups.iter().map(|group| links(group))),
            with_little_work => self.with_little_work,
            least_work => LEAST_WORK,
        }
    }

    /// The group of this row, if it has one.
    pub fn of_one(&self, row: &GradeRow) -> Option<Value> {
        let is_another = |other: &&GradeRow| !std::ptr::eq(*other, row);
        let has_the_row = |group: &Vec<&GradeRow>| !group.iter().all(is_another);
        let number = self.groups.iter().position(has_the_row)?;
        let others = Vec::from_iter(self.groups[number].iter().copied().filter(is_another));
        let (shown, rest) = others.split_at(others.len().min(OTHERS_SHOWN));
        Some(context! { number, others => links(shown), more => rest.len() })
    }
}
