//! The class, as the download and the roster make it up together: one member for each person.

use super::handin::Handin;
use super::roster::{Enrolment, Roster};
use super::search::NoFile;
use crate::concern::{Concern, Remedy};
use crate::lateness::Lateness;
use crate::lms::label::Naming;
use crate::people::identity::{Identity, is_rounded, spellings};
use crate::people::matcher::{IdTrust, Matcher};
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

/// How one person was given a hand-in, which is known by its index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Link {
    ByHand(usize),
    Team(usize),
    Own(usize),
}

/// `same_as` holds, for some places on the roster, the hand-in that the instructor says is theirs.
pub fn take(roster: &Roster, handins: &[Handin], same_as: &HashMap<usize, usize>) -> Vec<Member> {
    let by_hand = |place| same_as.get(&place).copied().map(Link::ByHand);
    let mut links: Vec<Option<Link>> = (0..roster.people.len()).map(by_hand).collect();
    link_teams(roster, handins, &mut links);
    let loose = link_individuals(roster, handins, &mut links);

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
        let names = listed(
            fits.iter()
                .map(|&place| roster.people[place].identity.title()),
        );
        member.concerns.extend(
            match handins[index].naming {
                Naming::Anonymous => None,
                Naming::Pooled => Some("any of the students in no team may have sent this".into()),
                _ if fits.is_empty() => Some("not on the roster".into()),
                _ => Some(format!(
                    "not matched, though it may be the work of: {names}"
                )),
            }
            .map(|why: String| Remedy::Join.because(why)),
        );
        class.push(member);
    }
    class
}

/// This comes first, since a team's number may be some student's id by chance.
fn link_teams(roster: &Roster, handins: &[Handin], links: &mut [Option<Link>]) {
    let people = Matcher::of(roster.people.iter().map(|person| &person.identity));
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, handin) in handins.iter().enumerate() {
        let Handin {
            owner, naming, lms, ..
        } = handin;
        let name = Identity::new(&owner.name, "");
        let is_a_persons = !people.find(&name, IdTrust::Doubtful).is_empty();
        // A site's own export knows its teams, even one that is named after a member.
        let is_from_that_site = lms.is_some() && *lms == roster.lms;
        if *naming != Naming::Pooled && (is_from_that_site || !is_a_persons) {
            by_name
                .entry(squeezed(&owner.name))
                .or_default()
                .push(index);
        }
    }
    by_name.remove("");
    for (person, link) in roster.people.iter().zip(links) {
        if let Some(&[only]) = by_name.get(&squeezed(&person.group)).map(Vec::as_slice) {
            link.get_or_insert(Link::Team(only));
        }
    }
}

/// A hand-in that is nobody's yet.
struct Loose {
    index: usize,
    /// Those whose it may well be.
    fits: Vec<usize>,
    /// False if its id shows that it is an outsider's.
    may_be_anybodys: bool,
}

/// A hand-in and a person are linked only if neither fits any other.
fn link_individuals(roster: &Roster, handins: &[Handin], links: &mut [Option<Link>]) -> Vec<Loose> {
    let is_one_site = roster.lms.is_some() && handins.iter().any(|one| one.lms == roster.lms);
    let mut people = Vec::from_iter(roster.people.iter().map(|person| person.identity.clone()));
    if is_one_site && handins.iter().any(|one| one.naming == Naming::Key) {
        // One student's number at the registry may be another's key on the site.
        people
            .iter_mut()
            .for_each(|person| person.other_ids.clear());
    }
    let people = Matcher::of(&people);
    let has_teams = links.iter().any(|link| matches!(link, Some(Link::Team(_))));
    let owners = owners(handins, &people, has_teams);
    let needs_names = handins.iter().any(|one| one.naming == Naming::KeyOrTeam);
    let has_names = people.people.iter().any(|person| !person.name.is_empty());
    let trust = match people.weigh_ids(&owners) {
        _ if is_one_site && !(needs_names && has_names) => IdTrust::Proven,
        Some(trust) => trust,
        None if !needs_names && people.knows_most_ids(&owners) => IdTrust::Proven,
        None => IdTrust::Doubtful,
    };

    let mut is_linked = vec![false; handins.len()];
    links
        .iter()
        .flatten()
        .for_each(|link| is_linked[link.index()] = true);
    let (mut loose, mut claims) = (Vec::new(), vec![0; links.len()]);
    for (index, owner) in owners
        .iter()
        .enumerate()
        .filter(|(index, _)| !is_linked[*index])
    {
        let mut fits = people.find(owner, trust);
        fits.retain(|&place| links[place].is_none());
        fits.iter().for_each(|&place| claims[place] += 1);
        loose.push(Loose {
            index,
            fits,
            may_be_anybodys: trust == IdTrust::Doubtful || owner.id.is_empty(),
        });
    }
    let is_sure = |one: &mut Loose| matches!(one.fits[..], [only] if claims[only] == 1);
    for sure in loose.extract_if(.., is_sure) {
        links[sure.fits[0]] = Some(Link::Own(sure.index));
    }
    for one in loose.iter_mut().filter(|one| one.fits.is_empty()) {
        // An id can be mistyped, so a namesake under another one gets no 0 either.
        one.fits = people.find(&Identity::new(&owners[one.index].name, ""), trust);
        one.fits.retain(|&place| links[place].is_none());
    }
    loose
}

/// What of each hand-in's label can be looked for on the roster.
fn owners(handins: &[Handin], people: &Matcher, has_teams: bool) -> Vec<Identity> {
    let plain = handins.iter().filter(|handin| handin.lms.is_none());
    let start = people.start_of_repositories(&Vec::from_iter(plain.map(|one| &*one.owner.name)));
    let owner = |Handin { owner, naming, .. }: &Handin| match naming {
        Naming::Anonymous | Naming::Pooled => Identity::default(),
        Naming::NameOnly => Identity::new(&owner.name, ""),
        Naming::KeyOrTeam if has_teams => Identity::new(&owner.name, ""),
        Naming::Key | Naming::KeyOrTeam => {
            let username = start.and_then(|start| owner.name.strip_prefix(start));
            Identity {
                other_names: Vec::from_iter(username.map(String::from)),
                ..owner.clone()
            }
        }
    };
    handins.iter().map(owner).collect()
}

impl Link {
    fn index(self) -> usize {
        let (Link::ByHand(index) | Link::Team(index) | Link::Own(index)) = self;
        index
    }
}

/// They have the roster's name, and the download's id where that is of use to a person.
fn present(roster: &Roster, place: usize, link: Link, handins: &[Handin]) -> Member {
    let (person, handin) = (&roster.people[place], &handins[link.index()]);
    let (mut identity, owner) = (person.identity.clone(), &handin.owner);
    let mut concerns = Vec::new();
    let is_own = matches!(link, Link::Own(_));
    let lost_zeros = is_own
        && handin.lms == roster.lms
        && owner.id != identity.id
        && owner.id.trim_start_matches('0') == identity.id;
    concerns.extend(altered_id(roster, person, lost_zeros));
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
        concern: Remedy::AskTheStudent.because(format!("may be a teammate of: {}", listed(teams))),
        forbids_a_zero: teams.len() * 2 > handins.len(),
    })
}

fn absent(roster: &Roster, place: usize, doubt: Option<Doubt>) -> Member {
    let person = &roster.people[place];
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
        identity: person.identity.clone(),
        place: Some(place),
        handin: Err(reason),
        is_teamwork: false,
        lateness: Lateness::Unknown,
        concerns: altered
            .into_iter()
            .chain(doubt.map(|doubt| doubt.concern))
            .collect(),
    }
}
