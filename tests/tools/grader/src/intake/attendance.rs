//! Joins the roster and the downloaded submissions into one list of the class, which says who
//! handed in and who did not.

use super::handin::Handin;
use super::linking::{Link, Unmatched, link};
use super::roster::{Enrolment, Roster};
use super::search::NoFile;
use crate::lateness::Lateness;
use crate::lms::Lms;
use crate::lms::label::Naming;
use crate::people::identity::{Identity, bare_id, is_rounded, spellings};
use crate::text::{first_few, normalised};
use anyhow::ensure;
use std::collections::{HashMap, HashSet};

/// One member of the class, who gets one row of the results. A member is a person on the roster, or
/// the owner of a hand-in that matches nobody on the roster.
pub struct Member {
    pub identity: Identity,
    /// The member's index in `Roster::people`, or `None` if there is no roster or their work
    /// matches nobody on it.
    pub place: Option<usize>,
    pub handin: Result<Handin, NoFile>,
    /// Whether the member's work was handed in under the name of a team.
    pub is_teamwork: bool,
    pub lateness: Lateness,
    /// Whether a spreadsheet has changed the member's id in the export, such as `101` to `101.0`.
    /// The course site would not know the changed id.
    pub has_an_altered_id: bool,
    /// Whether the member has no hand-in, but could be the owner of one that was matched to nobody.
    pub may_own_unmatched_work: bool,
    /// Whether the member has no hand-in, but could belong to a team that handed in work without
    /// naming all its members.
    pub may_be_a_teammate: bool,
    /// Remarks for the instructor. A remark may name other students, so it must never reach a
    /// student's feedback.
    pub remarks: Vec<String>,
}

impl Member {
    fn new(identity: Identity, place: Option<usize>, handin: Result<Handin, NoFile>) -> Member {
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

    /// A member who is known only by a hand-in, because there is no roster or nobody on it matches.
    pub fn off_the_roster(handin: &Handin) -> Member {
        Member::new(handin.owner.clone(), None, Ok(handin.clone()))
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(&self.handin, Ok(handin) if handin.naming == Naming::Anonymous)
    }

    /// Whether the member's work is a team's, and its file names show no other member of that team.
    pub fn hides_teammates(&self) -> bool {
        self.is_teamwork && self.handin.iter().any(Handin::may_be_a_teams)
    }
}

/// Takes attendance: returns a member for each person on the roster, and one for each hand-in that
/// matches nobody. `same_as` holds the instructor's own matches, from an index on the roster to an
/// index in `handins`.
pub fn take(
    roster: &Roster,
    handins: &[Handin],
    same_as: &HashMap<usize, usize>,
) -> anyhow::Result<Vec<Member>> {
    let by_hand = |place| same_as.get(&place).copied().map(Link::ByHand);
    let mut links: Vec<Option<Link>> = (0..roster.people.len()).map(by_hand).collect();
    let unmatched = link(roster, handins, &mut links);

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
        class.push(absent(roster, place, &unmatched, &teams, handins));
    }
    for work in unmatched {
        let (handin, candidates) = (&handins[work.index], &work.candidates);
        let mut member = Member::off_the_roster(handin);
        let people = candidates.iter().map(|&place| &roster.people[place]);
        let names = first_few(people.map(|person| person.identity.title()));
        let why = match handin.naming {
            Naming::Pooled => "any of the students in no team may have sent this".into(),
            _ if candidates.is_empty() => "not on the roster".into(),
            _ => format!("not matched, though it may be the work of: {names}"),
        };
        if !member.is_anonymous() {
            member.remarks.push(why);
        }
        class.push(member);
    }
    Ok(class)
}

/// Whether the roster was exported for another assignment than the one that `handins` are for.
/// Moodle gives students new ids for each assignment, so the two then have no id in common.
fn is_another_assignments(roster: &Roster, handins: &[Handin]) -> bool {
    let is_keyed_afresh = |lms: &Lms| lms.has_new_keys_for_each_assignment;
    let from_the_site = |it: &&Handin| it.lms == roster.lms && it.lms.is_some_and(is_keyed_afresh);
    let owners = handins.iter().filter(from_the_site).map(|it| &it.owner.id);
    let ids: HashSet<&String> = owners.filter(|id| !id.is_empty()).collect();
    let is_in_the_download = |person: &Enrolment| ids.contains(&person.identity.id);
    !ids.is_empty() && !roster.people.iter().any(is_in_the_download)
}

/// Makes the class member for the person at index `place` on the roster, who handed in work. The
/// name comes from the roster. The id comes from the hand-in, if that is the person's own and has
/// an id that an instructor can look up.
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
    let mut remarks: Vec<String> = altered.iter().cloned().collect();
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
        ..Member::new(identity, Some(place), Ok(handin.clone()))
    }
}

/// A remark for the instructor, if a spreadsheet has changed the person's id in a course site's
/// export. A plain roster gets no remark, since its ids are never uploaded. `lost_zeros` says that
/// the person's submission has the same id with zeros in front.
fn altered_id(roster: &Roster, person: &Enrolment, lost_zeros: bool) -> Option<String> {
    let key = person.on_the_site.key.trim_start_matches('#');
    let is_altered = lost_zeros || is_rounded(key) || key != bare_id(key);
    let why = format!("a spreadsheet has altered this id, which the export has as {key}");
    (is_altered && roster.lms.is_some()).then_some(why)
}

/// Makes the class member for the person at index `place` on the roster, for whom no work was
/// found. If the person could own one of the `unmatched` hand-ins, or belong to one of the `teams`,
/// a remark tells the instructor so.
fn absent(
    roster: &Roster,
    place: usize,
    unmatched: &[Unmatched],
    teams: &[String],
    handins: &[Handin],
) -> Member {
    let person = &roster.people[place];
    let mut identity = person.identity.clone();
    if identity.name.is_empty() {
        identity.name = identity.id.clone();
    }
    let may_be_theirs = |one: &&Unmatched| {
        one.candidates.contains(&place) || (one.candidates.is_empty() && one.may_be_anybodys)
    };
    let unclaimed = unmatched.iter().filter(may_be_theirs);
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
        ..Member::new(identity, Some(place), Err(reason))
    }
}
