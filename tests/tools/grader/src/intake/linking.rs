//! Links the download's hand-ins to the people on the roster, and guesses nothing.

use super::handin::Handin;
use super::roster::Roster;
use crate::lms::label::Naming;
use crate::people::identity::Identity;
use crate::people::matcher::{IdTrust, Matcher};
use crate::text::normalised;
use std::collections::{HashMap, HashSet};

/// How one person was given a hand-in, which is known by its index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Link {
    ByHand(usize),
    Team(usize),
    Own(usize),
}

/// A hand-in that is nobody's yet.
pub struct Loose {
    pub index: usize,
    /// The places of those whose it may well be.
    pub fits: Vec<usize>,
    /// False if its id shows that it is an outsider's.
    pub may_be_anybodys: bool,
}

/// `links` has a place for each person on the roster. Gives the hand-ins that are left over.
pub fn link(roster: &Roster, handins: &[Handin], links: &mut [Option<Link>]) -> Vec<Loose> {
    let is_one_site = roster.lms.is_some() && handins.iter().any(|one| one.lms == roster.lms);
    let is_named = |naming| handins.iter().any(|one| one.naming == naming);
    let mut people = Vec::from_iter(roster.people.iter().map(|person| person.identity.clone()));
    if is_one_site && is_named(Naming::Key) {
        // One student's number at the registry may be another's key on the site.
        people.iter_mut().for_each(|one| one.other_ids.clear());
    }
    let people = Matcher::new(&people);
    // This comes first, since a team's number may be some student's id by chance.
    let has_teams = link_teams(roster, handins, &people, links);

    let owners = owners(handins, &people, has_teams);
    let needs_names = is_named(Naming::KeyOrTeam);
    let has_names = people.people.iter().any(|person| !person.name.is_empty());
    let trust = match people.weigh_ids(&owners) {
        _ if is_one_site && !(needs_names && has_names) => IdTrust::Proven,
        Some(trust) => trust,
        None if !needs_names && people.knows_most_ids(&owners) => IdTrust::Proven,
        None => IdTrust::Doubtful,
    };
    link_individuals(&owners, &people, trust, links)
}

/// Whether any hand-in is named for a group of the roster's.
fn link_teams(
    roster: &Roster,
    handins: &[Handin],
    people: &Matcher,
    links: &mut [Option<Link>],
) -> bool {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, handin) in handins.iter().enumerate() {
        let name = Identity::new(&handin.owner.name, "");
        let is_a_persons = !people.find(&name, IdTrust::Doubtful).is_empty();
        // A site's own export knows its teams, even one that is named after a member.
        let is_from_that_site = handin.lms.is_some() && handin.lms == roster.lms;
        if handin.naming != Naming::Pooled && (is_from_that_site || !is_a_persons) {
            by_name
                .entry(normalised(&name.name))
                .or_default()
                .push(index);
        }
    }
    by_name.remove("");
    let mut has_teams = false;
    for (person, link) in roster.people.iter().zip(links) {
        if let Some(&[only]) = by_name.get(&normalised(&person.group)).map(Vec::as_slice) {
            link.get_or_insert(Link::Team(only));
            has_teams = true;
        }
    }
    has_teams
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

/// A hand-in and a person are linked only if neither fits any other.
fn link_individuals(
    owners: &[Identity],
    people: &Matcher,
    trust: IdTrust,
    links: &mut [Option<Link>],
) -> Vec<Loose> {
    let made: HashSet<Link> = links.iter().flatten().copied().collect();
    let (mut loose, mut claims) = (Vec::new(), vec![0; links.len()]);
    for (index, owner) in owners.iter().enumerate() {
        let mut fits = people.find(owner, trust);
        // Giving a hand-in to somebody else, such as a teammate, does not take it from its owner.
        let is_settled = fits
            .iter()
            .any(|&at| links[at] == Some(Link::ByHand(index)));
        if !is_settled && !made.contains(&Link::Team(index)) {
            fits.retain(|&place| links[place].is_none());
            fits.iter().for_each(|&place| claims[place] += 1);
            let may_be_anybodys = trust == IdTrust::Doubtful || owner.id.is_empty();
            loose.push(Loose {
                index,
                fits,
                may_be_anybodys,
            });
        }
    }
    let is_sure = |one: &mut Loose| matches!(one.fits[..], [only] if claims[only] == 1);
    for sure in loose.extract_if(.., is_sure) {
        links[sure.fits[0]] = Some(Link::Own(sure.index));
    }
    loose.retain(|one| !made.contains(&Link::ByHand(one.index)));
    for one in loose.iter_mut().filter(|one| one.fits.is_empty()) {
        // An id can be mistyped, so a namesake under another one gets no 0 either.
        one.fits = people.find(&Identity::new(&owners[one.index].name, ""), trust);
        one.fits.retain(|&place| links[place].is_none());
    }
    loose
}
