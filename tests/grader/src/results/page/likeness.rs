//! Which files are the same as each other, or as the reference solution.

use super::fingerprint::{Fingerprint, LEAST_WORK};
use super::student;
use super::work::given_steps;
use crate::results::row::Row;
use engine::{Course, Source, signals};
use minijinja::{Value, context};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::Path;

#[derive(Default)]
pub struct Likeness<'a> {
    has_the_reference: bool,
    like_the_reference: Vec<&'a Row>,
    /// The largest first.
    groups: Vec<Vec<&'a Row>>,
    with_little_work: usize,
}

impl<'a> Likeness<'a> {
    pub fn of(
        rows: &'a [Row],
        reference: Option<&Source>,
        course: &Course,
        staged: &Path,
    ) -> io::Result<Likeness<'a>> {
        let mut likeness = Likeness {
            has_the_reference: reference.is_some(),
            ..Likeness::default()
        };
        let mut groups: HashMap<Fingerprint, Vec<&'a Row>> = HashMap::new();
        // The reference is compared without the steps that this student was given.
        let mut references = HashMap::new();
        for row in rows {
            signals::check()?;
            let Some(source) = student::source(row, staged)? else {
                continue;
            };
            let given = given_steps(course);
            let Some(fingerprint) = Fingerprint::of(&source.outline, &given) else {
                likeness.with_little_work += 1;
                continue;
            };
            let of_the_reference = references
                .entry(given)
                .or_insert_with_key(|given| Fingerprint::of(&reference?.outline, given));
            if *of_the_reference == Some(fingerprint) {
                likeness.like_the_reference.push(row);
            } else {
                groups.entry(fingerprint).or_default().push(row);
            }
        }
        likeness.groups = groups.into_values().collect();
        likeness.groups.retain(|group| group.len() > 1);
        likeness
            .groups
            .sort_by_key(|group| (Reverse(group.len()), &group[0].stem));
        Ok(likeness)
    }

    pub fn facts(&self) -> Value {
        let links =
            |group: &Vec<&Row>| -> Value { group.iter().copied().map(student::link).collect() };
        context! {
            has_the_reference => self.has_the_reference,
            like_the_reference => links(&self.like_the_reference),
            groups => Value::from_iter(self.groups.iter().map(links)),
            with_little_work => self.with_little_work,
            least_work => LEAST_WORK,
        }
    }
}
