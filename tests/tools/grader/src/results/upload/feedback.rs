//! Writes `feedback.zip` for the course site. The site may show one file to a whole team, so a file
//! says only what all of its readers may see.

use crate::intake::gradebook::Gradebook;
use crate::lms::export::Exemption;
use crate::lms::label::ReturnAddress;
use crate::results::feedback_text::{FeedbackText, ScoreShown};
use crate::results::file_names::{FEEDBACK_ZIP, feedback_name};
use crate::results::gate::Decision;
use crate::results::row::GradeRow;
use crate::terminal::Lists;
use engine::Course;
use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::path::Path;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const BY_HAND: &str = "Tell these students by hand. The site cannot take a feedback file to them \
    alone, and may still show one from an earlier upload";

/// Writes `feedback.zip` into `staged`, and adds to `lists` the students whom the instructor must
/// give their feedback by hand. Returns false, and writes no zip, if nobody's feedback can be sent.
pub fn write(
    gradebook: &Gradebook,
    rows: &[GradeRow],
    course: &Course,
    staged: &Path,
    lists: &mut Lists,
) -> anyhow::Result<bool> {
    let has_no_comments = !gradebook.assignment.takes_comments();
    // An audience is the students who see the same feedback file: one student, or a team.
    let mut audiences: BTreeMap<&str, (&ReturnAddress, Vec<&GradeRow>)> = BTreeMap::new();
    let mut by_hand = Vec::new();
    for row in rows {
        if let Some(at) = address(gradebook, row) {
            let (_, readers) = audiences.entry(&at.audience).or_insert((at, Vec::new()));
            readers.push(row);
        } else if row.is_sent() && has_no_comments {
            by_hand.push(row);
        }
    }
    audiences.retain(|_, (_, readers)| readers.iter().any(|row| row.is_sent()));
    let may_hide_the_excused = rows.iter().any(|row| {
        row.student.member.handin.is_err() && row.decision() == Decision::Exempt(Exemption::Excused)
    });
    let mut files = Vec::new();
    for (address, readers) in audiences.into_values() {
        let first = &readers[0].student.member;
        let feedback = match readers[..] {
            _ if !readers.iter().all(|row| row.is_sent()) => None,
            _ if first.hides_teammates() && may_hide_the_excused => None,
            [only] if !first.is_teamwork => Some(only.feedback()),
            _ => team_feedback(&readers),
        };
        // Students whose feedback file is left out of the zip must be told by hand, even if the
        // site also takes comments, because a feedback file from an earlier upload would still be
        // on show.
        let Some(feedback) = feedback else {
            by_hand.extend(readers);
            continue;
        };
        if matches!(feedback.score, ScoreShown::InTheGradebook) && has_no_comments {
            by_hand.extend(&readers);
        }
        files.push((address, feedback.text(course, Some(gradebook))));
        if let Some(upload) = address.upload.as_ref().filter(|_| !opens_as_text(address)) {
            let heading = "Feedback that will not open under the name of the student's upload";
            lists.add(heading, format!("{}: {upload}", readers[0].title()));
        }
    }
    for row in by_hand {
        let line = match row.decision() {
            Decision::Exempt(_) => continue,
            Decision::Send => feedback_name(&row.student.stem),
            _ => "no mark is sent this time".into(),
        };
        lists.add(BY_HAND, format!("{}: {line}", row.title()));
    }
    if files.is_empty() {
        return Ok(false);
    }
    let file = fs_err::File::create(staged.join(FEEDBACK_ZIP))?;
    let mut zip = ZipWriter::new(BufWriter::new(file));
    for (address, text) in files {
        zip.start_file(&address.name_in_zip, SimpleFileOptions::DEFAULT)?;
        zip.write_all(text.as_bytes())?;
    }
    zip.finish()?.flush()?;
    Ok(true)
}

/// The feedback for a whole team, which shows a score only if every member has the same one and
/// none has a personal adjustment. Returns `None` if the members were not all marked on the same
/// file.
fn team_feedback<'a>(team: &[&'a GradeRow]) -> Option<FeedbackText<'a>> {
    let first = team[0];
    let shares_the_file = |row: &&GradeRow| {
        !row.student.adjustment.replaces_the_mark()
            && row.student.checksum == first.student.checksum
    };
    let shares_the_score = |row: &&GradeRow| {
        let adjustment = &row.student.adjustment;
        let is_personal = adjustment.changes_points() || !adjustment.reasons.is_empty();
        !is_personal && row.final_score == first.final_score
    };
    let is_shared = team.iter().all(shares_the_score);
    let final_score = first.final_score.as_ref().filter(|_| is_shared);
    (first.student.checksum.is_some() && team.iter().all(shares_the_file)).then(|| FeedbackText {
        to: "your team".into(),
        score: final_score.map_or(ScoreShown::InTheGradebook, ScoreShown::Final),
        reasons: &[],
        test_feedback: &first.test_feedback,
    })
}

/// Where the course site takes feedback for this student, or `None` if it has no place for it.
/// If the site attaches feedback to one of several uploaded files, one that opens as text is
/// preferred, and then the one that was graded.
fn address<'a>(gradebook: &'a Gradebook, row: &'a GradeRow) -> Option<&'a ReturnAddress> {
    let member = &row.student.member;
    let person = member.place.map(|place| &gradebook.roster.people[place]);
    if let Some(own) = person.and_then(|person| person.on_the_site.return_address.as_ref()) {
        return Some(own);
    }
    let handin = member.handin.as_ref().ok();
    let handin = handin.filter(|handin| handin.lms == Some(gradebook.lms))?;
    let graded = row.student.file.as_deref().unwrap_or_default();
    handin.return_addresses.iter().max_by_key(|address| {
        let is_graded = address.upload.iter().any(|name| graded.contains(name));
        (opens_as_text(address), is_graded)
    })
}

/// Whether the site will show the feedback under a file name that opens as text. Canvas names the
/// feedback after the student's own upload, which may be a zip.
fn opens_as_text(address: &ReturnAddress) -> bool {
    let name = address.upload.as_ref().unwrap_or(&address.name_in_zip);
    let name = name.to_lowercase();
    name.ends_with(".rs") || name.ends_with(".txt") || name.ends_with(".md")
}
