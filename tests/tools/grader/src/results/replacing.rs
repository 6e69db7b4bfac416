//! Reads the ids that `--replace-marks` is given, and writes that flag out for the instructor to
//! paste into the next command.

use super::staging::Student;
use crate::people::identity::Identity;
use crate::people::matcher::Matcher;
use anyhow::Context;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The characters of an id that are percent-encoded in `--replace-marks`, as a space becomes `%20`.
/// Quoting the id would not do, because shells differ in their quotes.
const UNSAFE_IN_A_SHELL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Sets `may_replace_mark` on the students who have these ids, or on everyone on the roster if
/// `ids` is empty. Fails if an id does not match exactly one student.
pub fn allow(ids: &[String], students: &mut [Student]) -> anyhow::Result<()> {
    let is_enrolled = |student: &&mut Student| student.member.place.is_some();
    let mut enrolled: Vec<&mut Student> = students.iter_mut().filter(is_enrolled).collect();
    let class = Matcher::new(enrolled.iter().map(|student| &student.member.identity));
    let mut named = Vec::new();
    for id in ids {
        let who = Identity::new("", percent_decode_str(id).decode_utf8_lossy().trim());
        let index = class.only_one(&who, "in the export");
        named.push(index.context("Correct --replace-marks. Nothing was written")?);
    }
    for (index, student) in enrolled.iter_mut().enumerate() {
        student.may_replace_mark = ids.is_empty() || named.contains(&index);
    }
    Ok(())
}

/// The flag that replaces these students' marks, as one word that any shell leaves alone.
pub fn flag_for(students: &[&Identity]) -> String {
    let id = |who: &&Identity| utf8_percent_encode(who.key(), UNSAFE_IN_A_SHELL).to_string();
    let ids: Vec<String> = students.iter().map(id).collect();
    format!("--replace-marks={}", ids.join(","))
}
