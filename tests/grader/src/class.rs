//! `cargo grade`: download, export and adjustments -> people -> a mark each -> the results folder.

mod cautions;
mod pool;
pub mod request;

use crate::intake::adjustments::Adjustments;
use crate::intake::attendance::{self, Member};
use crate::intake::download::Download;
use crate::intake::gradebook::Gradebook;
use crate::intake::roster::Roster;
use crate::lms::label::Naming;
use crate::mark::{Assessment, Feedback};
use crate::people::matcher::Matcher;
use crate::results::file_names::{self as names, feedback_name};
use crate::results::folder::Output;
use crate::results::history::{Comparison, Run};
use crate::results::row::GradeRow;
use crate::results::staging::{Dossier, Staging};
use crate::results::{grades, pages, summary, upload};
use engine::Course;
use fs_err as fs;
use request::GradeRequest;
use std::path::Path;

/// A class that has been read and checked, and waits to be marked.
pub struct Class<'a> {
    request: &'a GradeRequest,
    course: &'a Course,
    gradebook: Option<Gradebook>,
    adjustments: Adjustments,
    strays: Vec<String>,
    staging: Staging,
    pub dossiers: Vec<Dossier>,
}

impl<'a> Class<'a> {
    pub fn read(request: &'a GradeRequest, course: &'a Course) -> anyhow::Result<Class<'a>> {
        let mut download = Download::open(&request.path, course)?;
        let read_gradebook = |path| Gradebook::read(path, request.column.as_deref());
        let gradebook = request
            .gradebook
            .as_deref()
            .map(read_gradebook)
            .transpose()?;
        let list = request.roster.as_deref().map(Roster::read).transpose()?;
        let roster = list
            .as_ref()
            .or(gradebook.as_ref().map(|gradebook| &gradebook.roster));
        let adjustments = request
            .adjust
            .as_deref()
            .map(Adjustments::read)
            .transpose()?;
        let adjustments = adjustments.unwrap_or_default();

        download.set_aside(roster.map_or(&[], |roster| &roster.test_accounts));
        let same_as = adjustments.same_as(roster, &download.handins)?;
        let members = match roster {
            Some(roster) => attendance::take(roster, &download.handins, &same_as),
            None => download
                .handins
                .iter()
                .map(Member::off_the_roster)
                .collect(),
        };
        let shares =
            adjustments.share_out(&Matcher::of(members.iter().map(|one| &one.identity)))?;

        // Everyone on the roster is among an anonymous download's rows already.
        let is_anonymous = download
            .handins
            .iter()
            .any(|one| one.naming == Naming::Anonymous);
        let (mut staging, mut dossiers) = (Staging::new()?, Vec::new());
        for (member, adjustment) in members.into_iter().zip(shares) {
            if member.handin.is_ok() || !is_anonymous || adjustment.gives_a_mark() {
                let store = &mut download.store;
                let mut dossier = staging.add(member, adjustment, store, &adjustments, course)?;
                let listed = gradebook.as_ref().zip(dossier.member.place);
                let mark =
                    listed.and_then(|(book, at)| book.existing_mark(&book.roster.people[at]));
                dossier.has_a_mark_on_the_site = mark.is_some();
                dossiers.push(dossier);
            }
        }
        dossiers.sort_by_cached_key(|dossier| dossier.member.identity.name.to_lowercase());
        let strays = download.strays;
        Ok(Class {
            request,
            course,
            gradebook,
            adjustments,
            strays,
            staging,
            dossiers,
        })
    }

    /// Marks each file with `assess`, and writes the results. Gives the rows, and what to tell.
    pub fn grade(
        self,
        out: &Path,
        assess: impl Fn(&str) -> (Assessment, Feedback) + Sync,
    ) -> anyhow::Result<(Vec<GradeRow>, String)> {
        let (course, staged, gradebook) =
            (self.course, self.staging.path(), self.gradebook.as_ref());
        let (output, flags) = (Output::open(out, &self.request.path)?, self.request.flags());
        let last = output.last_run().cloned().unwrap_or_default();
        if !self.request.fresh {
            last.insist_on_flags(&flags)?;
        }
        output.reserve_for(&self.dossiers, gradebook.is_some())?;

        let marks = pool::mark_all(&self.dossiers, staged, assess)?;
        let people = Matcher::of(self.dossiers.iter().map(|one| &one.member.identity));
        let comparison = Comparison::of(&last, &people);
        let mut rows = Vec::new();
        for (place, (dossier, mark)) in self.dossiers.into_iter().zip(marks).enumerate() {
            let row = GradeRow::settle(dossier, mark, comparison.past_of(place), course);
            let feedback = staged.join(feedback_name(&row.dossier.stem));
            fs::write(feedback, row.letter().text(course, gradebook))?;
            rows.push(row);
        }
        fs::write(staged.join(names::GRADES), grades::table(&rows, course)?)?;
        fs::write(
            staged.join(names::BLANK_SHEET),
            grades::blank_adjustments(&rows)?,
        )?;
        pages::write(&rows, course, staged)?;
        let mut parts = vec![summary::of(&rows, &self.strays, course)];
        if let Some(gradebook) = gradebook {
            parts.push(upload::write(gradebook, &rows, course, staged, out)?);
        }

        let mut notices = cautions::on(&rows, self.request, &self.adjustments, course, &output);
        let students = rows.iter().map(|row| row.memory.clone()).collect();
        let run = Run { flags, students };
        notices.extend(output.publish(staged, &comparison.changes(&run), run)?);
        parts.extend(notices.into_iter().map(|notice| notice + "\n"));
        let [grades, students, report] =
            [names::GRADES, names::STUDENTS, names::REPORT].map(|name| out.join(name));
        parts.push(format!(
            "Wrote {}, with feedback/ and sources/ beside it.\nOpen {} in a browser. {} names nobody, and can be shown to the class.",
            grades.display(),
            students.display(),
            report.display()
        ));
        Ok((rows, parts.join("\n")))
    }
}
