//! `upload/`: the marks and the feedback as the site takes them, and what to know before uploading.

mod feedback;
mod marks;

use super::file_names::feedback_name;
use super::folder::UPLOAD;
use super::row::Row;
use crate::intake::gradebook::Gradebook;
use crate::intake::roster::Person;
use crate::intake::title;
use crate::lms::export::number;
use common::text::excerpt;
use engine::Score;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

pub const MARKS: &str = "upload/marks.csv";
pub const FEEDBACK_ZIP: &str = "upload/feedback.zip";

/// A row of `marks.csv`.
struct Entry<'a> {
    person: &'a Person,
    mark: Score,
    feedback: PathBuf,
}

/// Lists of students for the terminal, each under its heading.
#[derive(Default)]
struct Lists(BTreeMap<String, Vec<String>>);

impl Lists {
    fn add(&mut self, heading: impl Into<String>, line: impl Into<String>) {
        self.0.entry(heading.into()).or_default().push(line.into());
    }

    fn leave_out(&mut self, why: &str, student: &str) {
        self.add(format!("Left out of the marks: {why}"), student);
    }
}

/// Stages the upload for scores out of `total`, and gives what to tell the instructor.
pub fn write(
    gradebook: &Gradebook,
    rows: &[Row],
    total: Score,
    staged: &Path,
    out: &Path,
) -> anyhow::Result<String> {
    let (site, uploading) = (gradebook.site.name(), gradebook.site.uploading());
    let mut lists = Lists::default();
    fs::create_dir(staged.join(UPLOAD))?;
    let entries = entries(gradebook, rows, total, staged, &mut lists);
    marks::write(gradebook, &entries, &staged.join(MARKS))?;

    let name = excerpt(&gradebook.assignment.name, 100);
    let mut text = format!("Marks for {site}, under \"{name}\": {}\n", entries.len());
    text += &match gradebook.assignment.maximum {
        Some(most) if most == total => String::new(),
        Some(most) => format!("They are scaled from {total} to the column's maximum of {most}.\n"),
        None => format!("The export states no maximum, so they are out of {total}.\n"),
    };
    if uploading.clicks_for_feedback.is_none() && !gradebook.assignment.takes_comments() {
        text += "They go without feedback, since the export has no columns for comments.\n";
    }
    let mut clicks = Vec::new();
    if !entries.is_empty() {
        clicks.push((MARKS, uploading.clicks_for_marks));
    }
    if let Some(for_feedback) = uploading.clicks_for_feedback
        && feedback::write(gradebook, rows, staged, &mut lists)?
    {
        clicks.push((FEEDBACK_ZIP, for_feedback));
    }
    for (heading, lines) in lists.0 {
        text += &format!("\n{heading}\n  {}\n", lines.join("\n  "));
    }
    if !clicks.is_empty() {
        text += &format!("\nTo upload to {site}\n");
        for (file, clicks) in clicks {
            text += &format!("  {}\n    {clicks}\n", out.join(file).display());
        }
        text += &format!("  {}\n", uploading.caution);
        text += "  No live site was tried with these files, so check a few students afterwards.\n";
    }
    Ok(text)
}

/// An empty cell can erase a mark, so whoever has none to give gets no row.
fn entries<'a>(
    gradebook: &'a Gradebook,
    rows: &'a [Row],
    total: Score,
    staged: &Path,
    lists: &mut Lists,
) -> Vec<Entry<'a>> {
    let mut by_person = HashMap::new();
    for row in rows {
        match row.person {
            Some(place) => drop(by_person.insert(place, row)),
            None => lists.leave_out(
                "work that is matched to nobody in the gradebook",
                &row.title(),
            ),
        }
    }
    let mut entries = Vec::new();
    for (place, person) in gradebook.roster.people.iter().enumerate() {
        let student = title(person.name_or_id(), &person.id);
        let (score, row) = match score_of(gradebook, person, by_person.get(&place).copied()) {
            Ok(found) => found,
            Err(why) => {
                lists.leave_out(why, &student);
                continue;
            }
        };
        let most = gradebook.assignment.maximum.unwrap_or(total);
        let mut mark = if total == Score::ZERO {
            score
        } else {
            score.scaled(most, total)
        };
        if mark > most && gradebook.site.uploading().skips_marks_above_the_maximum {
            lists.add(
                "Cut to the maximum, since the site would skip them",
                format!("{student}: {mark} -> {most}"),
            );
            mark = most;
        }
        if let Some(old) = gradebook
            .existing_mark(person)
            .filter(|old| number(old) != Some(mark))
        {
            lists.add(
                "Existing marks that would change",
                format!("{student}: {} -> {mark}", excerpt(old, 20)),
            );
        }
        entries.push(Entry {
            person,
            mark,
            feedback: staged.join(feedback_name(&row.stem)),
        });
    }
    entries
}

/// The error is why this person is left out.
fn score_of<'a>(
    gradebook: &Gradebook,
    person: &Person,
    row: Option<&'a Row>,
) -> Result<(Score, &'a Row), &'static str> {
    if let Some(exemption) = gradebook.exemption(person) {
        return Err(exemption);
    }
    let row = row.ok_or("could not be matched to the download")?;
    let score = row.score().ok_or("no score yet")?;
    match row.is_absent() {
        true => Err("nothing was handed in to grade (--adjust can give a 0)"),
        false => Ok((score, row)),
    }
}
