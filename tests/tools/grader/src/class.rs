//! Grades a whole class: matches the downloaded submissions to students, marks each student's file,
//! and writes the results folder.

mod pool;
pub mod request;

use crate::intake::Tables;
use crate::intake::attendance::{self, Member};
use crate::intake::download::Download;
use crate::mark::{Assessment, Feedback};
use crate::people::matcher::Matcher;
use crate::results::file_names::{GRADES, REPORT, SHEET, STUDENTS, feedback_name};
use crate::results::folder::ResultsFolder;
use crate::results::history::{Comparison, SavedRun};
use crate::results::row::GradeRow;
use crate::results::staging::{StagingFolder, Student};
use crate::results::{grades, older, pages, replacing, summary, teams, upload};
use crate::text::first_few;
use engine::Course;
use fs_err as fs;
use request::GradeRequest;
use std::path::Path;

/// Marks each student's file with `assess`, and writes the results into the folder `out`. Returns a
/// row for each student, and the summary to print on the terminal.
pub fn grade(
    request: &GradeRequest,
    out: &Path,
    course: &Course,
    assess: impl Fn(&str) -> (Assessment, Feedback) + Sync,
) -> anyhow::Result<(Vec<GradeRow>, String)> {
    let mut download = Download::open(&request.path, course)?;
    let output = ResultsFolder::open(out, &request.path)?;
    let tables = request.tables(&output, course)?;
    let last_run = output.last_run().cloned().unwrap_or_default();
    if !request.fresh {
        last_run.insist_on_flags(&request.flags(&tables))?;
    }
    let mut staging = StagingFolder::new()?;
    let mut students = stage_students(&mut download, &tables, &mut staging, course)?;
    if let Some(ids) = &request.replace_marks {
        replacing::allow(ids, &mut students)?;
    }
    let (staged, gradebook) = (staging.path(), tables.gradebook.as_ref());
    let fresh_export = gradebook.filter(|export| !export.is_stale);
    output.check_room_for(&students, fresh_export.is_some())?;

    let marks = pool::mark_all(&students, staged, assess)?;
    let people = Matcher::new(students.iter().map(|one| &one.member.identity));
    let comparison = Comparison::new(&last_run, &people);
    let mut rows = Vec::new();
    for (place, (student, mark)) in students.into_iter().zip(marks).enumerate() {
        let saved = comparison.saved_student(place);
        let saved = saved.map(|saved| older::brought_up_to_date(saved, &student));
        rows.push(GradeRow::new(student, mark, saved, &tables, course)?);
    }
    if gradebook.is_some_and(|export| export.lms.files_a_team_under_one_member) {
        teams::add_teammates_marks(&mut rows);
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
    let run = SavedRun {
        flags: request.flags_to_remember(&tables, course),
        students: rows.iter().map(|row| row.saved.clone()).collect(),
    };

    let mut parts = vec![summary::text(&rows, &download.strays, course)];
    parts.extend(cautions(&rows, &tables));
    parts.extend(output.publish(staged, &comparison.changes(&run), run)?);
    let adjustments = tables.adjustments.file().unwrap_or(Path::new("none"));
    let (out, adjustments) = (out.display(), adjustments.display());
    parts.push(format!(
        "Wrote {GRADES} and the rest to {out}. Open {STUDENTS} there in a browser.\n\
         {REPORT} names nobody, and can be shown to the class.\n{}\nAdjustments: {adjustments}.",
        request.course_flags.describe(course)
    ));
    parts.push(summary::left_out(&rows, gradebook));
    parts.extend(upload);
    parts.push(summary::counts(&rows, gradebook));
    let mut paragraphs: Vec<&str> = parts.iter().map(|part| part.trim()).collect();
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Ok((rows, paragraphs.join("\n\n")))
}

/// Warnings about input that the run could not use, which the instructor would otherwise not
/// notice: a roster that anonymous submissions cannot be matched to, or unknown columns in the CSV
/// file of changes to marks.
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

/// Matches the downloaded submissions to the roster and to the instructor's changes to marks, and
/// copies each student's file into `staging`. Returns one `Student` for each person, sorted by
/// name.
fn stage_students(
    download: &mut Download,
    tables: &Tables,
    staging: &mut StagingFolder,
    course: &Course,
) -> anyhow::Result<Vec<Student>> {
    let (roster, adjustments) = (tables.roster(), &tables.adjustments);
    download.remove_test_accounts(roster.map_or(&[], |roster| &roster.test_accounts));
    let handins = &download.handins;
    let same_as = adjustments.same_as(roster, handins)?;
    let members = match roster {
        Some(roster) => attendance::take(roster, handins, &same_as)?,
        None => handins.iter().map(Member::off_the_roster).collect(),
    };
    let shares =
        adjustments.for_each_student(&Matcher::new(members.iter().map(|one| &one.identity)))?;
    // In an anonymous download, students on the roster already appear under made-up names. Adding
    // them as absent would count them twice, so they get a row only if the instructor's adjustments
    // give them a mark.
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
