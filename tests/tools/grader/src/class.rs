//! `cargo grade`: download, export and adjustments -> people -> a mark each -> the results folder.

mod pool;
pub mod request;

use crate::intake::Tables;
use crate::intake::attendance::{self, Member};
use crate::intake::download::Download;
use crate::mark::{Assessment, Feedback};
use crate::people::matcher::Matcher;
use crate::results::file_names::{GRADES, REPORT, SHEET, STUDENTS, feedback_name};
use crate::results::folder::ResultsFolder;
use crate::results::history::{Comparison, Run};
use crate::results::row::{GradeRow, settle_teams};
use crate::results::staging::{Staging, Student};
use crate::results::{grades, older, pages, replacing, summary, upload};
use crate::text::first_few;
use engine::Course;
use fs_err as fs;
use request::GradeRequest;
use std::path::Path;

/// Marks each file with `assess`, and writes the results. Gives the rows, and what to tell.
pub fn grade(
    request: &GradeRequest,
    out: &Path,
    course: &Course,
    assess: impl Fn(&str) -> (Assessment, Feedback) + Sync,
) -> anyhow::Result<(Vec<GradeRow>, String)> {
    let mut download = Download::open(&request.path, course)?;
    let output = ResultsFolder::open(out, &request.path)?;
    let tables = request.tables(&output, course)?;
    let last = output.last_run().cloned().unwrap_or_default();
    if !request.fresh {
        last.insist_on_flags(&request.flags(&tables))?;
    }
    let mut staging = Staging::new()?;
    let mut students = students(&mut download, &tables, &mut staging, course)?;
    if let Some(ids) = &request.replace_marks {
        replacing::allow(ids, &mut students)?;
    }
    let (staged, gradebook) = (staging.path(), tables.gradebook.as_ref());
    let fresh_export = gradebook.filter(|export| !export.is_stale);
    output.reserve_for(&students, fresh_export.is_some())?;

    let marks = pool::mark_all(&students, staged, assess)?;
    let people = Matcher::new(students.iter().map(|one| &one.member.identity));
    let comparison = Comparison::new(&last, &people);
    let mut rows = Vec::new();
    for (place, (student, mark)) in students.into_iter().zip(marks).enumerate() {
        let past = comparison.past_of(place);
        let past = past.map(|past| older::brought_up_to_date(past, &student));
        rows.push(GradeRow::new(student, mark, past, &tables, course)?);
    }
    if gradebook.is_some_and(|export| export.lms.files_a_team_under_one_member) {
        settle_teams(&mut rows);
    }

    for row in &rows {
        let feedback = staged.join(feedback_name(&row.student.stem));
        fs::write(feedback, row.feedback().text(course, gradebook))?;
    }
    fs::write(staged.join(GRADES), grades::table(&rows, course)?)?;
    fs::write(staged.join(SHEET), grades::blank_adjustments(&rows)?)?;
    pages::write(&rows, course, &tables.adjustments, staged)?;
    let upload = fresh_export.map(|export| upload::write(export, &rows, course, staged, out));
    let upload = upload.transpose()?;
    let run = Run {
        flags: request.flags_to_remember(&tables, course),
        students: rows.iter().map(|row| row.memory.clone()).collect(),
    };

    let mut parts = vec![summary::text(&rows, &download.strays, course)];
    parts.extend(cautions(&rows, &tables));
    parts.extend(output.publish(staged, &comparison.changes(&run), run)?);
    let adjustments = tables.adjustments.file().unwrap_or(Path::new("none"));
    let (out, adjustments) = (out.display(), adjustments.display());
    parts.push(format!(
        "Wrote {GRADES} and the rest to {out}. Open {STUDENTS} there in a browser.\n\
         {REPORT} names nobody, and can be shown to the class.\n{}\nAdjustments: {adjustments}.",
        request.scheme.in_words(course)
    ));
    parts.push(summary::left_out(&rows, gradebook));
    parts.extend(upload);
    parts.push(summary::counts(&rows, gradebook));
    let mut paragraphs: Vec<&str> = parts.iter().map(|part| part.trim()).collect();
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Ok((rows, paragraphs.join("\n\n")))
}

/// What a run would otherwise fail to do in silence.
fn cautions(rows: &[GradeRow], tables: &Tables) -> Vec<String> {
    let mut cautions = Vec::new();
    if tables.roster().is_some() && rows.iter().any(|row| row.student.member.is_anonymous()) {
        let caution = "Anonymous work cannot be matched to the roster, so nobody was added for \
            handing in nothing.\nPost the marks, download again, and grade that.";
        cautions.push(caution.into());
    }
    if !tables.adjustments.unread.is_empty() {
        let titles = first_few(&tables.adjustments.unread);
        cautions.push(format!("Columns of the adjustments not read: {titles}."));
    }
    cautions
}

/// One for each person, in the order of their names.
fn students(
    download: &mut Download,
    tables: &Tables,
    staging: &mut Staging,
    course: &Course,
) -> anyhow::Result<Vec<Student>> {
    let (roster, adjustments) = (tables.roster(), &tables.adjustments);
    download.set_aside(roster.map_or(&[], |roster| &roster.test_accounts));
    let handins = &download.handins;
    let same_as = adjustments.same_as(roster, handins)?;
    let members = match roster {
        Some(roster) => attendance::take(roster, handins, &same_as)?,
        None => handins.iter().map(Member::off_the_roster).collect(),
    };
    let shares = adjustments.share_out(&Matcher::new(members.iter().map(|one| &one.identity)))?;
    // Everyone on the roster is among an anonymous download's rows already.
    let is_anonymous = members.iter().any(Member::is_anonymous);
    let mut students = Vec::new();
    for (member, adjustment) in members.into_iter().zip(shares) {
        if member.handin.is_ok() || !is_anonymous || adjustment.gives_a_mark() {
            students.push(staging.add(member, adjustment, &mut download.store, tables, course)?);
        }
    }
    students.sort_by_cached_key(|student| student.member.identity.name.to_lowercase());
    Ok(students)
}
