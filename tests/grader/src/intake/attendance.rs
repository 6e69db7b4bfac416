//! The class, as the download and the roster make it up together: one member for each person.

use super::handin::Handin;
use super::linking::{Link, Loose, link};
use super::roster::{Enrolment, Roster};
use super::search::NoFile;
use crate::concern::{Concern, Remedy};
use crate::lateness::Lateness;
use crate::lms::label::Naming;
use crate::people::identity::{Identity, is_rounded, spellings};
use crate::text::{listed, squeezed};
use std::collections::HashMap;

pub struct Member {
    pub identity: Identity,
    /// Their place on the roster. Work that matches nobody has none.
    pub place: Option<usize>,
    pub handin: Result<Handin, NoFile>,
    /// The download has this work under a team's name.
    pub is_teamwork: bool,
    pub lateness: Lateness,
    pub concerns: Vec<Concern>,
}

impl Member {
    pub fn off_the_roster(handin: &Handin) -> Member {
        Member {
            identity: handin.owner.clone(),
            place: None,
            handin: Ok(handin.clone()),
            is_teamwork: false,
            lateness: handin.lateness,
            concerns: Vec::new(),
        }
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(&self.handin, Ok(handin) if handin.naming == Naming::Anonymous)
    }

    /// Whether the work is a team's, whose other members the download does not name.
    pub fn hides_teammates(&self) -> bool {
        let lms = self.handin.as_ref().ok().and_then(|handin| handin.lms);
        self.is_teamwork && lms.is_some_and(|lms| lms.files_a_team_under_one_member)
    }

    /// Whether a spreadsheet has changed the id under which the site knows them.
    pub fn has_an_altered_id(&self) -> bool {
        let mut remedies = self.concerns.iter().map(|concern| concern.remedy);
        remedies.any(|remedy| remedy == Remedy::ExportAgain)
    }
}

/// `same_as` holds, for some places on the roster, the hand-in that the instructor says is theirs.
pub fn take(roster: &Roster, handins: &[Handin], same_as: &HashMap<usize, usize>) -> Vec<Member> {
    let by_hand = |place| same_as.get(&place).copied().map(Link::ByHand);
    let mut links: Vec<Option<Link>> = (0..roster.people.len()).map(by_hand).collect();
    let loose = link(roster, handins, &mut links);

    let mut class = Vec::new();
    for (place, link) in links.iter().enumerate() {
        class.extend(link.map(|link| present(roster, place, link, handins)));
    }
    let teams = class.iter().filter(|member| member.hides_teammates());
    let teams: Vec<String> = teams.map(|member| member.identity.title()).collect();
    for place in (0..links.len()).filter(|&place| links[place].is_none()) {
        let doubt = doubt(place, &loose, &teams, handins);
        class.push(absent(roster, place, doubt));
    }
    for Loose { index, fits, .. } in loose {
        let mut member = Member::off_the_roster(&handins[index]);
        let names = listed(fits.iter().map(|&at| roster.people[at].identity.title()));
        let why = match handins[index].naming {
            Naming::Pooled => "any of the students in no team may have sent this".into(),
            _ if fits.is_empty() => "not on the roster".into(),
            _ => format!("not matched, though it may be the work of: {names}"),
        };
        if !member.is_anonymous() {
            member.concerns.push(Remedy::Join.because(why));
        }
        class.push(member);
    }
    class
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
    let mut concerns = Vec::from_iter(altered_id(roster, person, lost_zeros));
    if person.on_the_site.is_draft {
        concerns.push(Remedy::Review.because("a draft, which was never submitted"));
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
        && !spellings(&identity.name).contains(&squeezed(&owner.name));
    if identity.name.is_empty() {
        identity.name = owner.name.clone();
    }
    let is_under_one_member = handin
        .lms
        .is_some_and(|lms| lms.files_a_team_under_one_member);
    Member {
        identity,
        place: Some(place),
        handin: Ok(handin.clone()),
        is_teamwork: matches!(link, Link::Team(_)) || (is_under_one_member && is_named_otherwise),
        lateness: match handin.lateness {
            Lateness::Unknown => person.on_the_site.lateness,
            known => known,
        },
        concerns,
    }
}

/// Only an export's ids go back to a site, so only there does this matter.
fn altered_id(roster: &Roster, person: &Enrolment, lost_zeros: bool) -> Option<Concern> {
    let id = &person.identity.id;
    let how = match lost_zeros {
        true => "dropped the zeros from the front of",
        false => is_rounded(id).then_some("rounded")?,
    };
    let why = format!("a spreadsheet has {how} this id, which the export has as {id}");
    roster.lms.map(|_| Remedy::ExportAgain.because(why))
}

/// Why someone who was not found in the download may have handed in all the same.
struct Doubt {
    concern: Concern,
    forbids_a_zero: bool,
}

fn doubt(place: usize, loose: &[Loose], teams: &[String], handins: &[Handin]) -> Option<Doubt> {
    let may_be_theirs =
        |one: &&Loose| one.fits.contains(&place) || (one.fits.is_empty() && one.may_be_anybodys);
    let unclaimed = loose.iter().filter(may_be_theirs);
    let unclaimed = listed(unclaimed.map(|one| handins[one.index].owner.title()));
    if !unclaimed.is_empty() {
        return Some(Doubt {
            concern: Remedy::Join.because(format!("may be the owner of: {unclaimed}")),
            forbids_a_zero: true,
        });
    }
    (!teams.is_empty()).then(|| Doubt {
        concern: Remedy::FindTheTeam.because(format!("may be a teammate of: {}", listed(teams))),
        forbids_a_zero: teams.len() * 2 > handins.len(),
    })
}

fn absent(roster: &Roster, place: usize, doubt: Option<Doubt>) -> Member {
    let person = &roster.people[place];
    let mut identity = person.identity.clone();
    if identity.name.is_empty() {
        identity.name = identity.id.clone();
    }
    let altered = altered_id(roster, person, false);
    let is_in_doubt = altered.is_some() || doubt.as_ref().is_some_and(|doubt| doubt.forbids_a_zero);
    let reason = if person.on_the_site.is_reopened {
        NoFile::Unclear("the attempt was reopened, so the download leaves out earlier work".into())
    } else if is_in_doubt {
        NoFile::Unclear("no work in the download could be matched to this student".into())
    } else {
        NoFile::Nothing("on the roster, but not in the download".into())
    };
    Member {
        identity,
        place: Some(place),
        handin: Err(reason),
        is_teamwork: false,
        lateness: Lateness::Unknown,
        concerns: Vec::from_iter(altered.into_iter().chain(doubt.map(|one| one.concern))),
    }
}
