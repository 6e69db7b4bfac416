//! The class, as the download and the roster make it up together: one member for each person.

use super::handin::Handin;
use super::linking::{Link, Loose, link};
use super::roster::{Enrolment, Roster};
use super::search::NoFile;
use crate::lateness::Lateness;
use crate::lms::Lms;
use crate::lms::label::Naming;
use crate::people::identity::{Identity, bare_id, is_rounded, spellings};
use crate::text::{first_few, normalised};
use anyhow::ensure;
use std::collections::{HashMap, HashSet};

pub struct Member {
    pub identity: Identity,
    /// Their place on the roster. Work that matches nobody has none.
    pub place: Option<usize>,
    pub handin: Result<Handin, NoFile>,
    /// The download has this work under a team's name.
    pub is_teamwork: bool,
    pub lateness: Lateness,
    /// Whether a spreadsheet has changed the id under which the site knows them.
    pub has_an_altered_id: bool,
    /// They have nothing in the download, but some work in it is nobody's yet.
    pub may_own_unmatched_work: bool,
    /// They have nothing in the download, but some work in it is a team's, whose members it hides.
    pub may_be_a_teammate: bool,
    /// For the instructor. They may name other students, so nothing for a student is made of them.
    pub remarks: Vec<String>,
}

impl Member {
    fn with(identity: Identity, place: Option<usize>, handin: Result<Handin, NoFile>) -> Member {
        Member {
            identity,
            place,
            lateness: handin.as_ref().map_or(Lateness::Unknown, |it| it.lateness),
            handin,
            is_teamwork: false,
            has_an_altered_id: false,
            may_own_unmatched_work: false,
            may_be_a_teammate: false,
            remarks: Vec::new(),
        }
    }

    pub fn off_the_roster(handin: &Handin) -> Member {
        Member::with(handin.owner.clone(), None, Ok(handin.clone()))
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(&self.handin, Ok(handin) if handin.naming == Naming::Anonymous)
    }

    /// Whether the work is a team's, whose other members the download does not name.
    pub fn hides_teammates(&self) -> bool {
        self.is_teamwork && self.handin.iter().any(Handin::may_be_a_teams)
    }
}

/// `same_as` holds, for some places on the roster, the hand-in that the instructor says is theirs.
pub fn take(
    roster: &Roster,
    handins: &[Handin],
    same_as: &HashMap<usize, usize>,
) -> anyhow::Result<Vec<Member>> {
    let by_hand = |place| same_as.get(&place).copied().map(Link::ByHand);
    let mut links: Vec<Option<Link>> = (0..roster.people.len()).map(by_hand).collect();
    let loose = link(roster, handins, &mut links);

    let has_teams = links.iter().any(|link| matches!(link, Some(Link::Team(_))));
    ensure!(
        has_teams || !is_another_assignments(roster, handins),
        "None of the worksheet's participant ids is in the download, so it is another assignment's.\n\
         Download the grading worksheet of this assignment. Nothing was written."
    );

    let mut class = Vec::new();
    for (place, link) in links.iter().enumerate() {
        class.extend(link.map(|link| present(roster, place, link, handins)));
    }
    let teams = class.iter().filter(|member| member.hides_teammates());
    let teams: Vec<String> = teams.map(|member| member.identity.title()).collect();
    for place in (0..links.len()).filter(|&place| links[place].is_none()) {
        class.push(absent(roster, place, &loose, &teams, handins));
    }
    for Loose { index, fits, .. } in loose {
        let mut member = Member::off_the_roster(&handins[index]);
        let names = first_few(fits.iter().map(|&at| roster.people[at].identity.title()));
        let why = match handins[index].naming {
            Naming::Pooled => "any of the students in no team may have sent this".into(),
            _ if fits.is_empty() => "not on the roster".into(),
            _ => format!("not matched, though it may be the work of: {names}"),
        };
        if !member.is_anonymous() {
            member.remarks.push(why);
        }
        class.push(member);
    }
    Ok(class)
}

fn is_another_assignments(roster: &Roster, handins: &[Handin]) -> bool {
    let is_keyed_afresh = |lms: &Lms| lms.has_new_keys_for_each_assignment;
    let from_the_site = |it: &&Handin| it.lms == roster.lms && it.lms.is_some_and(is_keyed_afresh);
    let owners = handins.iter().filter(from_the_site).map(|it| &it.owner.id);
    let ids: HashSet<&String> = owners.filter(|id| !id.is_empty()).collect();
    let is_in_the_download = |person: &Enrolment| ids.contains(&person.identity.id);
    !ids.is_empty() && !roster.people.iter().any(is_in_the_download)
}

/// They have the roster's name, and the download's id where that is of use to a person.
fn present(roster: &Roster, place: usize, link: Link, handins: &[Handin]) -> Member {
    let (Link::ByHand(index) | Link::Team(index) | Link::Own(index)) = link;
    let (person, handin) = (&roster.people[place], &handins[index]);
    let (mut identity, owner) = (person.identity.clone(), &handin.owner);
    let is_own = matches!(link, Link::Own(_));
    let lost_zeros = is_own
        && handin.lms == roster.lms
        && owner.id != identity.id
        && owner.id.trim_start_matches('0') == identity.id;
    let altered = altered_id(roster, person, lost_zeros);
    let mut remarks = Vec::from_iter(altered.clone());
    if person.on_the_site.is_draft {
        remarks.push("a draft, which was never submitted".into());
    }
    if !matches!(link, Link::Team(_)) {
        identity.other_names.push(owner.name.clone());
        identity.other_ids.push(owner.id.clone());
    }
    let has_a_use = !owner.id.is_empty() && handin.naming != Naming::NameOnly;
    if is_own && (has_a_use || identity.id.is_empty()) {
        identity.other_ids.push(identity.id);
        identity.id = owner.id.clone();
    }
    let is_named_otherwise = owner.name.contains(char::is_alphabetic)
        && !identity.name.is_empty()
        && !spellings(&identity.name).contains(&normalised(&owner.name));
    if identity.name.is_empty() {
        identity.name = owner.name.clone();
    }
    Member {
        is_teamwork: matches!(link, Link::Team(_))
            || (handin.may_be_a_teams() && is_named_otherwise),
        lateness: match handin.lateness {
            Lateness::Unknown => person.on_the_site.lateness,
            known => known,
        },
        has_an_altered_id: altered.is_some(),
        remarks,
        ..Member::with(identity, Some(place), Ok(handin.clone()))
    }
}

/// Only an export's ids go back to a site, so only there does this matter.
fn altered_id(roster: &Roster, person: &Enrolment, lost_zeros: bool) -> Option<String> {
    let key = person.on_the_site.key.trim_start_matches('#');
    let is_altered = lost_zeros || is_rounded(key) || key != bare_id(key);
    let why = format!("a spreadsheet has altered this id, which the export has as {key}");
    (is_altered && roster.lms.is_some()).then_some(why)
}

/// Someone who was not found may own some of the `loose` work, or belong to one of the `teams`.
fn absent(
    roster: &Roster,
    place: usize,
    loose: &[Loose],
    teams: &[String],
    handins: &[Handin],
) -> Member {
    let person = &roster.people[place];
    let mut identity = person.identity.clone();
    if identity.name.is_empty() {
        identity.name = identity.id.clone();
    }
    let may_be_theirs =
        |one: &&Loose| one.fits.contains(&place) || (one.fits.is_empty() && one.may_be_anybodys);
    let unclaimed = loose.iter().filter(may_be_theirs);
    let unclaimed = first_few(unclaimed.map(|one| handins[one.index].owner.title()));
    let altered = altered_id(roster, person, false);
    let doubt = match (unclaimed.as_str(), teams) {
        ("", []) => None,
        ("", _) => Some(format!("may be a teammate of: {}", first_few(teams))),
        _ => Some(format!("may be the owner of: {unclaimed}")),
    };
    let reason = if person.on_the_site.is_reopened {
        NoFile::Unclear("the attempt was reopened, so the download leaves out earlier work".into())
    } else if altered.is_some() || !unclaimed.is_empty() || teams.len() * 2 > handins.len() {
        NoFile::Unclear("no work in the download could be matched to this student".into())
    } else {
        NoFile::Nothing("on the roster, but not in the download".into())
    };
    Member {
        has_an_altered_id: altered.is_some(),
        may_own_unmatched_work: !unclaimed.is_empty(),
        may_be_a_teammate: !teams.is_empty(),
        remarks: altered.into_iter().chain(doubt).collect(),
        ..Member::with(identity, Some(place), Err(reason))
    }
}
