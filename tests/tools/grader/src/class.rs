//! `cargo grade`: download, export and adjustments -> people -> a mark each -> the results folder.

mod cautions;
mod pool;
pub mod request;

use crate::intake::Tables;
use crate::intake::attendance::{self, Member};
use crate::intake::download::Download;
use crate::mark::{Assessment, Feedback};
use crate::people::matcher::Matcher;
use crate::results::file_names::{BLANK_SHEET, GRADES, REPORT, STUDENTS, feedback_name};
use crate::results::folder::ResultsFolder;
use crate::results::history::{Comparison, Run};
use crate::results::row::{GradeRow, settle_teams};
use crate::results::staging::{Staging, Student};
use crate::results::{grades, older, pages, summary, upload};
use engine::Course;
use fs_err as fs;
use request::{GradeRequest, ROSTER_FLAGS};
use std::path::Path;

/// Marks each file with `assess`, and writes the results. Gives the rows, and what to tell.
pub fn grade(
    request: &GradeRequest,
    out: &Path,
    course: &Course,
    assess: impl Fn(&str) -> (Assessment, Feedback) + Sync,
) -> anyhow::Result<(Vec<GradeRow>, String)> {
    let mut download = Download::open(&request.path, course)?;
    let tables = request.tables()?;
    let gradebook = tables.gradebook.as_ref();
    let mut staging = Staging::new()?;
    let students = students(&mut download, &tables, &mut staging, course)?;
    let staged = staging.path();

    let (output, mut flags) = (ResultsFolder::open(out, &request.path)?, request.flags());
    let last = output.last_run().cloned().unwrap_or_default();
    if !request.fresh {
        last.insist_on_flags(&flags)?;
    }
    output.reserve_for(&students, gradebook.is_some())?;

    let marks = pool::mark_all(&students, staged, assess)?;
    let people = Matcher::of(students.iter().map(|one| &one.member.identity));
    let comparison = Comparison::of(&last, &people);
    let uploaded_to = gradebook.filter(|_| output.had_an_upload());
    let as_uploaded = |score| Some(uploaded_to?.mark_for(score, course.max_score()));
    let mut rows = Vec::new();
    for (place, (student, mark)) in students.into_iter().zip(marks).enumerate() {
        let past = comparison.past_of(place);
        let past = past.map(|past| older::brought_up_to_date(past, &student, as_uploaded));
        rows.push(GradeRow::new(
            student,
            mark,
            past.as_ref(),
            &tables,
            course,
        )?);
    }
    settle_teams(&mut rows, &tables);
    for row in &rows {
        let feedback = staged.join(feedback_name(&row.student.stem));
        fs::write(feedback, row.feedback().text(course, gradebook))?;
    }
    fs::write(staged.join(GRADES), grades::table(&rows, course)?)?;
    fs::write(staged.join(BLANK_SHEET), grades::blank_adjustments(&rows)?)?;
    pages::write(&rows, course, staged)?;
    let mut parts = vec![summary::of(&rows, &download.strays, course)];
    let upload = gradebook.map(|gradebook| upload::write(gradebook, &rows, course, staged, out));
    let (details, clicks) = upload
        .transpose()?
        .map(|told| (told.details, told.clicks))
        .unzip();
    parts.extend(details);

    let mut notices = cautions::on(&rows, &tables, course);
    if request.adjust.is_none() && output.is_foreign(BLANK_SHEET) {
        notices.push(format!(
            "{BLANK_SHEET} has been edited, but only --adjust reads it."
        ));
    }
    let students = rows.iter().map(|row| row.memory.clone()).collect();
    // Only through lateness does a mark hang on a roster.
    if !(tables.tell_of_lateness() && course.deducts_for_lateness()) {
        flags.retain(|flag| flag != ROSTER_FLAGS);
    }
    let run = Run { flags, students };
    notices.extend(output.publish(staged, &comparison.changes(&run), run)?);
    parts.extend(notices.into_iter().map(|notice| notice + "\n"));
    parts.push(format!(
        "Wrote {GRADES} and the rest to {}. Open {STUDENTS} there in a browser.\n\
         {REPORT} names nobody, and can be shown to the class.\n{}\n",
        out.display(),
        request.scheme.in_words(course)
    ));
    parts.push(summary::readiness(&rows) + &clicks.unwrap_or_default());
    Ok((rows, parts.join("\n").trim_end().into()))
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
    let shares = adjustments.share_out(&Matcher::of(members.iter().map(|one| &one.identity)))?;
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
