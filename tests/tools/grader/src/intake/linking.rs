//! Decides which hand-in (downloaded submission) belongs to each person on the roster. A hand-in
//! that could be either of two people's is given to neither.

use super::handin::Handin;
use super::roster::Roster;
use crate::lms::label::Naming;
use crate::people::identity::Identity;
use crate::people::matcher::{IdTrust, Matcher};
use crate::text::normalised;
use std::collections::{HashMap, HashSet};

/// The reason why a hand-in was matched to a person on the roster. The number is the hand-in's
/// index among all the class's hand-ins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Link {
    /// The instructor matched the hand-in to the person, in the `same_as` column of the adjustments
    /// file.
    ByHand(usize),
    /// The hand-in is named for the person's group.
    Team(usize),
    /// The hand-in has the person's own name or id.
    Own(usize),
}

/// A hand-in that could not be matched to exactly one person on the roster.
pub struct Unmatched {
    /// The hand-in's index among all the class's hand-ins.
    pub index: usize,
    /// The roster indexes of the people whose name or id fits the hand-in.
    pub candidates: Vec<usize>,
    /// Whether the hand-in could be the work of anyone on the roster. This is false when it has the
    /// same kind of id as the roster, since that id would have matched its owner if they were on
    /// the roster.
    pub may_be_anybodys: bool,
}

/// Fills in `links`, which has one element for each person on the roster, and returns the hand-ins
/// that were matched to nobody. A link that is already filled in is kept.
pub fn link(roster: &Roster, handins: &[Handin], links: &mut [Option<Link>]) -> Vec<Unmatched> {
    let is_one_site = roster.lms.is_some() && handins.iter().any(|one| one.lms == roster.lms);
    let is_named = |naming| handins.iter().any(|one| one.naming == naming);
    let identities = roster.people.iter().map(|person| person.identity.clone());
    let mut people: Vec<Identity> = identities.collect();
    if is_one_site && is_named(Naming::Key) {
        // Match by the site's own id alone, since one student's registry number may equal another
        // student's id on the site.
        people.iter_mut().for_each(|one| one.other_ids.clear());
    }
    let people = Matcher::new(&people);
    // Teams are linked before individuals, since a team's number may equal a student's id by
    // chance.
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

/// Gives each person the hand-in that is named for their group, if there is exactly one. Returns
/// whether any person has such a hand-in.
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
        // A hand-in that has a person's name is taken as that person's own. But if the roster and
        // the download are from one site, a group of that name wins: a team may be named after a
        // member.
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

/// For each hand-in, the name and id to look for on the roster. A name or id that cannot identify a
/// student, such as a made-up name or a team's number, is left out.
fn owners(handins: &[Handin], people: &Matcher, has_teams: bool) -> Vec<Identity> {
    let plain = handins.iter().filter(|handin| handin.lms.is_none());
    let names: Vec<&str> = plain.map(|one| one.owner.name.as_str()).collect();
    let start = people.start_of_repositories(&names);
    let owner = |Handin { owner, naming, .. }: &Handin| match naming {
        Naming::Anonymous | Naming::Pooled => Identity::default(),
        Naming::NameOnly => Identity::new(&owner.name, ""),
        Naming::KeyOrTeam if has_teams => Identity::new(&owner.name, ""),
        Naming::Key | Naming::KeyOrTeam => {
            let username = start.and_then(|start| owner.name.strip_prefix(start));
            Identity {
                other_names: username.into_iter().map(String::from).collect(),
                ..owner.clone()
            }
        }
    };
    handins.iter().map(owner).collect()
}

/// Links a hand-in to a person only if the hand-in fits no other person, and the person fits no
/// other hand-in. Returns the hand-ins that are left over.
fn link_individuals(
    owners: &[Identity],
    people: &Matcher,
    trust: IdTrust,
    links: &mut [Option<Link>],
) -> Vec<Unmatched> {
    let made: HashSet<Link> = links.iter().flatten().copied().collect();
    let (mut unmatched, mut claims) = (Vec::new(), vec![0; links.len()]);
    for (index, owner) in owners.iter().enumerate() {
        let mut candidates = people.find(owner, trust);
        // The instructor can give a hand-in to a student by hand, with `same_as`. That ends the
        // search only if the hand-in's name or id fits that student. If the student is a teammate,
        // the one whom it does fit still gets it too.
        let is_settled = candidates
            .iter()
            .any(|&at| links[at] == Some(Link::ByHand(index)));
        if !is_settled && !made.contains(&Link::Team(index)) {
            candidates.retain(|&place| links[place].is_none());
            candidates.iter().for_each(|&place| claims[place] += 1);
            let may_be_anybodys = trust == IdTrust::Doubtful || owner.id.is_empty();
            unmatched.push(Unmatched {
                index,
                candidates,
                may_be_anybodys,
            });
        }
    }
    let is_sure = |one: &mut Unmatched| matches!(one.candidates[..], [only] if claims[only] == 1);
    for sure in unmatched.extract_if(.., is_sure) {
        links[sure.candidates[0]] = Some(Link::Own(sure.index));
    }
    unmatched.retain(|one| !made.contains(&Link::ByHand(one.index)));
    for one in unmatched.iter_mut().filter(|one| one.candidates.is_empty()) {
        // An id can be mistyped, so a student with the same name and another id is a possible owner
        // too. That student then waits for the instructor, and does not get a 0.
        one.candidates = people.find(&Identity::new(&owners[one.index].name, ""), trust);
        one.candidates.retain(|&place| links[place].is_none());
    }
    unmatched
}
