//! Reads the roster, which lists the students who should have handed in. It is either a plain list
//! of names and ids, or a course site's gradebook export.

use crate::lms::export::{Export, SiteRow};
use crate::lms::{self, Lms};
use crate::people::identity::{Identity, bare_id, is_rounded};
use crate::spreadsheet::{Record, Spreadsheet, has_any};
use crate::text::{LazyRegex, regex};
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Titles that a column of whole names may have, the likeliest first and parted by spaces.
const FULL_NAMES: &str = "name fullname studentname student names sortablename vollstandigername";
const FIRST_NAMES: &str = "firstname first givenname forename";
const LAST_NAMES: &str = "lastname last surname familyname";
const IDS: &str = "id ids identifier userid username studentid idnumber studentnumber \
    sisuserid sisloginid sid login studentno idno orgdefinedid netid githubusername github";
const EMAILS: &str = "email emailaddress emailadresse";
const GROUPS: &str = "group team groupname teamname";

/// Matches a cell such as `Total`, `Points Possible` or `30 students`, which marks a summary row
/// and not a student.
static SUMMING_UP: LazyRegex =
    regex!(r"(?i)^(?:(?:grand )?totals?|count|average|points possible|\d+ students)\b|:");

/// One student on the roster.
pub struct Enrolment {
    /// The student's name and ids. In a course site's export, the main id is the site's own id for
    /// them.
    pub identity: Identity,
    /// The name of the student's team, or empty if the roster has no column for teams.
    pub group: String,
    pub on_the_site: SiteRow,
    /// The index of the student's row in `Roster::sheet`'s records.
    record: usize,
}

pub struct Roster {
    pub people: Vec<Enrolment>,
    /// The ids of accounts that are not real students, such as Canvas's Test Student.
    pub test_accounts: Vec<String>,
    pub sheet: Spreadsheet,
    /// The course site that exported the roster, or `None` for a plain list.
    pub lms: Option<&'static Lms>,
    /// Which columns of the course site's export hold what. For a plain list, this is the empty
    /// default.
    pub export: Export,
}

impl Roster {
    pub fn read(path: &Path) -> anyhow::Result<Roster> {
        let shown = path.display();
        Roster::read_any(path).with_context(|| {
            format!("The roster {shown} must be a CSV file with columns titled `name` and `id`")
        })
    }

    /// Reads a plain list or a course site's export. An error does not name the file, so that the
    /// caller can say whether a roster or a gradebook was wanted.
    pub(super) fn read_any(path: &Path) -> anyhow::Result<Roster> {
        let sheet = Spreadsheet::read(path, |cells| {
            has_any(cells, FULL_NAMES)
                || has_any(cells, IDS)
                || (has_any(cells, FIRST_NAMES) && has_any(cells, LAST_NAMES))
                || lms::has_titles(cells)
        })?;
        let (lms, export) = lms::export(&sheet).unzip();
        let mut roster = Roster {
            people: Vec::new(),
            test_accounts: Vec::new(),
            sheet,
            lms,
            export: export.unwrap_or_default(),
        };
        let mut seen = HashSet::new();
        for record in 0..roster.sheet.records.len() {
            let Some(person) = roster.enrolment(record) else {
                continue;
            };
            let Identity { name, id, .. } = person.identity.clone();
            ensure!(
                !name.contains('\n'),
                "the name at line {} runs over several lines. Look for a missing quote",
                roster.record_of(&person).line
            );
            if person.on_the_site.is_test_account {
                roster.test_accounts.push(id);
            } else if id.is_empty() || is_rounded(&id) || seen.insert((name, id)) {
                roster.people.push(person);
            }
        }
        ensure!(!roster.people.is_empty(), "it lists nobody");
        Ok(roster)
    }

    pub fn record_of(&self, person: &Enrolment) -> &Record {
        &self.sheet.records[person.record]
    }

    /// The student in the row with index `record`, or `None` if that row is no student's, as with a
    /// row of totals.
    fn enrolment(&self, record: usize) -> Option<Enrolment> {
        let (sheet, row) = (&self.sheet, &self.sheet.records[record]);
        let cells = |columns: Vec<usize>| -> Vec<String> {
            let cells = columns.into_iter().map(|column| &row[column]);
            let filled = cells.filter(|cell| cell.contains(char::is_alphanumeric));
            filled.map(|cell| cell.nfc().collect()).collect()
        };
        let split_name = sheet.column(FIRST_NAMES).zip(sheet.column(LAST_NAMES));
        let names = cells(match (split_name, sheet.column(FULL_NAMES)) {
            (Some((first, last)), _) => vec![first, last],
            (None, Some(full)) => vec![full],
            (None, None) => self.export.names.clone(),
        });
        let mut ids = cells(sheet.columns(IDS));
        let (mut on_the_site, mut group) = (SiteRow::default(), sheet.column(GROUPS));
        if let Some(lms) = self.lms {
            let key = &row[self.export.key];
            (on_the_site, group) = ((lms.read_row)(sheet, row, key)?, self.export.group);
            ids.splice(..0, [on_the_site.key.clone(), key.into()]);
        }
        let mut ids = ids.iter().map(|id| bare_id(id).to_string());
        let (name, id) = (names.join(" "), ids.next().unwrap_or_default());
        let is_nobody = match (name.as_str(), id.as_str()) {
            (_, "") => name.is_empty() || SUMMING_UP.is_match(&name),
            ("", id) => SUMMING_UP.is_match(id),
            (name, _) => name.trim_end_matches(':').eq_ignore_ascii_case("total"),
        };
        (!is_nobody).then(|| Enrolment {
            identity: Identity {
                other_ids: ids.chain(cells(sheet.columns(EMAILS))).collect(),
                ..Identity::new(&name, &id)
            },
            group: group.map_or("", |column| &row[column]).into(),
            on_the_site,
            record,
        })
    }
}
