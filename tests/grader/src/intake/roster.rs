//! Reads the list of who should have handed in: a plain one, or a site's gradebook export.

use super::directory::bare_id;
use super::table::{Record, Table, has_any};
use crate::lms::export::Export;
use crate::lms::{Pattern, Site, canvas, moodle, pattern};
use anyhow::{Context, ensure};
use std::collections::HashSet;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Titles of columns, the likeliest first.
const FULL_NAMES: [&str; 7] = [
    "name",
    "fullname",
    "studentname",
    "student",
    "names",
    "sortablename",
    "vollstandigername",
];
const FIRST_NAMES: [&str; 4] = ["firstname", "first", "givenname", "forename"];
const LAST_NAMES: [&str; 4] = ["lastname", "last", "surname", "familyname"];
const IDS: [&str; 18] = [
    "id",
    "ids",
    "identifier",
    "userid",
    "username",
    "studentid",
    "idnumber",
    "studentnumber",
    "sisuserid",
    "sisloginid",
    "sid",
    "login",
    "studentno",
    "idno",
    "orgdefinedid",
    "netid",
    "githubusername",
    "github",
];
const EMAILS: [&str; 3] = ["email", "emailaddress", "emailadresse"];
const GROUPS: [&str; 4] = ["group", "team", "groupname", "teamname"];

/// What stands under or over a list in place of a name.
static SUMMING_UP: Pattern =
    pattern!(r"(?i)^(?:(?:grand )?totals?|count|average|points possible|\d+ students)\b|:");

#[derive(Debug)]
pub struct Person {
    pub name: String,
    /// In an export, the one by which the site knows them. It may be empty.
    pub id: String,
    /// Other ids, usernames and addresses.
    pub aliases: Vec<String>,
    pub group: String,
    /// Their place among the table's records.
    pub record: usize,
}

pub struct Roster {
    pub people: Vec<Person>,
    /// The ids of accounts that are no student.
    pub test_accounts: Vec<String>,
    pub table: Table,
    /// `None` for a plain list.
    pub export: Option<Export>,
}

impl Roster {
    pub fn read(path: &Path) -> anyhow::Result<Roster> {
        Roster::read_any(path).with_context(|| {
            format!(
                "The roster {} must be a CSV file with columns titled `name` and `id`",
                path.display()
            )
        })
    }

    /// Leaves it to the caller to say what kind of file was wanted.
    pub(super) fn read_any(path: &Path) -> anyhow::Result<Roster> {
        let table = Table::read(path, |cells| {
            has_any(cells, &FULL_NAMES)
                || has_any(cells, &IDS)
                || (has_any(cells, &FIRST_NAMES) && has_any(cells, &LAST_NAMES))
                || Export::has_titles(cells)
        })?;
        let export = Export::of(&table);
        let columns = Columns::of(&table, export.as_ref());
        let (mut people, mut test_accounts, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for (place, row) in table.records.iter().enumerate() {
            let Some(person) = columns.person(row, place) else {
                continue;
            };
            ensure!(
                !person.name.contains('\n'),
                "the name at line {} runs over several lines. Look for a missing quote",
                row.line
            );
            if columns.site == Some(Site::Canvas)
                && canvas::is_test_student(&table, row, &person.name)
            {
                test_accounts.push(person.id);
            } else if person.id.is_empty() || seen.insert((person.name.clone(), person.id.clone()))
            {
                people.push(person);
            }
        }
        ensure!(!people.is_empty(), "it lists nobody");
        Ok(Roster {
            people,
            test_accounts,
            table,
            export,
        })
    }

    pub fn site(&self) -> Option<Site> {
        self.export.as_ref().map(|export| export.site)
    }

    pub fn record_of(&self, person: &Person) -> &Record {
        &self.table.records[person.record]
    }
}

impl Person {
    /// A blind worksheet has no names.
    pub fn name_or_id(&self) -> &str {
        if self.name.is_empty() {
            &self.id
        } else {
            &self.name
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.aliases)
    }
}

struct Columns {
    site: Option<Site>,
    names: Vec<usize>,
    ids: Vec<usize>,
    emails: Vec<usize>,
    group: Option<usize>,
}

impl Columns {
    fn of(table: &Table, export: Option<&Export>) -> Columns {
        let split_name = table.column(&FIRST_NAMES).zip(table.column(&LAST_NAMES));
        let names = match (split_name, table.column(&FULL_NAMES)) {
            (Some((first, last)), _) => vec![first, last],
            (None, Some(full)) => vec![full],
            (None, None) => export.map_or(Vec::new(), |export| export.names.clone()),
        };
        let key = export.map(|export| export.key);
        let other_ids = table
            .columns(&IDS)
            .into_iter()
            .filter(|&id| Some(id) != key);
        Columns {
            site: export.map(|export| export.site),
            names,
            ids: key.into_iter().chain(other_ids).collect(),
            emails: table.columns(&EMAILS),
            group: export.map_or(table.column(&GROUPS), |export| export.group),
        }
    }

    fn person(&self, row: &Record, record: usize) -> Option<Person> {
        let cells = |columns: &[usize]| {
            let cells = columns.iter().map(|&column| &row[column]);
            let filled = cells.filter(|cell| cell.contains(char::is_alphanumeric));
            filled
                .map(|cell| cell.nfc().collect())
                .collect::<Vec<String>>()
        };
        let name = cells(&self.names).join(" ");
        let mut ids: Vec<String> = cells(&self.ids)
            .iter()
            .map(|id| bare_id(id).into())
            .collect();
        match self.site {
            Some(Site::Moodle) => ids.insert(0, moodle::participant_id(&row[self.ids[0]])?.into()),
            // Brightspace alone has a second key to fall back on.
            Some(Site::Canvas | Site::Blackboard) if row[self.ids[0]].is_empty() => return None,
            _ => {}
        }
        let id = ids.first().cloned().unwrap_or_default();
        let is_nobody = match (name.as_str(), id.as_str()) {
            (_, "") => name.is_empty() || self.site.is_some() || SUMMING_UP.is_match(&name),
            ("", id) => SUMMING_UP.is_match(id),
            (name, _) => name.trim_end_matches(':').eq_ignore_ascii_case("total"),
        };
        (!is_nobody).then(|| Person {
            name,
            id,
            aliases: ids.into_iter().skip(1).chain(cells(&self.emails)).collect(),
            group: self.group.map_or("", |column| &row[column]).into(),
            record,
        })
    }
}
