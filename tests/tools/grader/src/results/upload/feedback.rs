//! `feedback.zip`: one file for each audience, which holds only what is true of all its readers.

use crate::intake::gradebook::Gradebook;
use crate::lms::export::Exemption;
use crate::lms::label::ReturnAddress;
use crate::results::feedback_text::{FeedbackText, ScoreShown};
use crate::results::file_names::{FEEDBACK_ZIP, feedback_name};
use crate::results::gate::Hold;
use crate::results::row::GradeRow;
use crate::terminal::Lists;
use engine::Course;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// False if nobody's feedback can be sent, and so there is no zip.
pub fn write(
    gradebook: &Gradebook,
    rows: &[GradeRow],
    course: &Course,
    staged: &Path,
    lists: &mut Lists,
) -> anyhow::Result<bool> {
    let (mut audiences, mut by_hand) = (BTreeMap::new(), Vec::new());
    for row in rows {
        match address(gradebook, row) {
            Some(at) => audiences
                .entry(&at.audience)
                .or_insert((at, Vec::new()))
                .1
                .push(row),
            None => by_hand.push(row),
        }
    }
    let is_excused_and_unseen = |row: &GradeRow| {
        row.student.member.handin.is_err() && row.hold() == Some(Hold::Exempt(Exemption::Excused))
    };
    let may_hide_the_excused = rows.iter().any(is_excused_and_unseen);
    let mut files = Vec::new();
    for (address, readers) in audiences.into_values() {
        let first = &readers[0].student.member;
        let feedback = match readers[..] {
            _ if readers.iter().any(|row| row.hold().is_some()) => None,
            _ if first.hides_teammates() && may_hide_the_excused => None,
            [only] if !first.is_teamwork => Some(only.feedback()),
            _ => team_feedback(&readers),
        };
        if feedback
            .as_ref()
            .is_none_or(|feedback| matches!(feedback.score, ScoreShown::InTheGradebook))
        {
            by_hand.extend(&readers);
        }
        let Some(feedback) = feedback else { continue };
        files.push((address, feedback.text(course, Some(gradebook))));
        if let Some(upload) = address.upload.as_ref().filter(|_| !opens_as_text(address)) {
            let heading = "Feedback that will not open under the name of the student's upload";
            lists.add(heading, format!("{}: {upload}", readers[0].title()));
        }
    }
    by_hand.retain(|row| row.hold().is_none() && !gradebook.assignment.takes_comments());
    for row in by_hand {
        let heading =
            "Send their own feedback by hand, since the site cannot take it to them alone";
        lists.add(
            heading,
            format!("{}: {}", row.title(), feedback_name(&row.student.stem)),
        );
    }
    if files.is_empty() {
        return Ok(false);
    }
    let mut zip = ZipWriter::new(BufWriter::new(fs_err::File::create(
        staged.join(FEEDBACK_ZIP),
    )?));
    for (address, text) in files {
        zip.start_file(&address.name_in_zip, SimpleFileOptions::DEFAULT)?;
        zip.write_all(text.as_bytes())?;
    }
    zip.finish()?.flush()?;
    Ok(true)
}

/// `None` if the team was not marked on one shared file.
fn team_feedback<'a>(team: &[&'a GradeRow]) -> Option<FeedbackText<'a>> {
    let first = team[0];
    let shares_the_file = |row: &&GradeRow| {
        !row.student.adjustment.replaces_the_mark() && row.student.source == first.student.source
    };
    let shares_the_score = |row: &&GradeRow| {
        let adjustment = &row.student.adjustment;
        let is_personal = adjustment.changes_points() || !adjustment.reasons.is_empty();
        !is_personal && row.final_score == first.final_score
    };
    let final_score = first
        .final_score
        .as_ref()
        .filter(|_| team.iter().all(shares_the_score));
    (first.student.source.is_some() && team.iter().all(shares_the_file)).then(|| FeedbackText {
        to: "your team".into(),
        score: final_score.map_or(ScoreShown::InTheGradebook, ScoreShown::Final),
        reasons: &[],
        findings: &first.findings,
    })
}

fn address<'a>(gradebook: &'a Gradebook, row: &'a GradeRow) -> Option<&'a ReturnAddress> {
    let member = &row.student.member;
    let person = member.place.map(|place| &gradebook.roster.people[place]);
    person
        .and_then(|person| person.on_the_site.return_address.as_ref())
        .or_else(|| {
            let handin = member.handin.as_ref().ok();
            let handin = handin.filter(|handin| handin.lms == Some(gradebook.lms))?;
            let graded = row.student.file.as_deref().unwrap_or_default();
            handin.return_addresses.iter().max_by_key(|address| {
                let is_graded = address
                    .upload
                    .as_ref()
                    .is_some_and(|name| graded.contains(name));
                (opens_as_text(address), is_graded)
            })
        })
}

fn opens_as_text(address: &ReturnAddress) -> bool {
    let name = address.upload.as_ref().unwrap_or(&address.name_in_zip);
    [".rs", ".txt", ".md"]
        .iter()
        .any(|end| name.to_lowercase().ends_with(end))
}
