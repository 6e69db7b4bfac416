//! Finds a student in a list by name or id. Submissions, the instructor's changes to marks and the
//! last run's results are all matched to the class in this way.

use super::identity::{Identity, bare_id, is_rounded, spellings};
use crate::text::first_few;
use anyhow::bail;
use common::text::excerpt;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Whether two lists of students, such as a roster and a download, use the same kind of id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IdTrust {
    /// Two lists of students, such as a roster and a gradebook, use the same kind of id. So an
    /// equal id is a match, and the same name under another id is another person.
    Proven,
    /// Two lists of students may use different kinds of id, which could be equal by chance. So an
    /// equal id is a match only if the name fits too.
    Doubtful,
}

/// A list of people that can be searched by name or id. A search returns indexes into `people`.
pub struct Matcher<'a> {
    pub people: Vec<&'a Identity>,
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Matcher<'a> {
    pub fn new(people: impl IntoIterator<Item = &'a Identity>) -> Matcher<'a> {
        let people: Vec<&Identity> = people.into_iter().collect();
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        for (place, person) in people.iter().enumerate() {
            for id in person.ids().map(plain_id) {
                by_id.entry(id).or_insert_with(Vec::new).push(place);
            }
            for name in person.names().flat_map(spellings) {
                by_name.entry(name).or_insert_with(Vec::new).push(place);
            }
        }
        Matcher {
            people,
            by_id,
            by_name,
        }
    }

    /// The indexes of the people whom `who` could be. The surest evidence that fits anyone decides:
    /// id and name together, then the id, then an id inside the name, then the name. If several
    /// people are returned, the instructor must choose.
    pub fn find(&self, who: &Identity, trust: IdTrust) -> Vec<usize> {
        let has_id = |one: &Identity| one.ids().next() == Some(&one.id);
        let may_be =
            |person: &Identity| trust == IdTrust::Doubtful || !has_id(who) || !has_id(person);
        // A folder's name may hold a student number, as in `Student A - 555002`. A word with six or
        // more digits is tried as an id.
        let words = who.name.split(|c: char| !c.is_alphanumeric());
        let numbers = words.filter(|word| word.matches(char::is_numeric).count() >= 6);
        let evidence = [
            self.with_id_and_name(who),
            self.only(self.with_ids(who.ids()), |_| trust == IdTrust::Proven),
            self.only(self.with_ids(who.names().chain(numbers)), may_be),
            self.only(self.named(who), may_be),
        ];
        let surest = evidence.into_iter().find(|places| !places.is_empty());
        let found = surest.unwrap_or_default();
        let exact = self.only(found.clone(), |person| person.key() == who.key());
        match exact.len() {
            1 if trust == IdTrust::Proven || !has_id(who) => exact,
            _ => found,
        }
    }

    /// The index of the one person whom the instructor means by `who`, or an error that says what
    /// to correct. `where_looked` ends the message "... matches nobody", as in "on the roster".
    pub fn only_one(&self, who: &Identity, where_looked: &str) -> anyhow::Result<usize> {
        let by_word = |word: &str| self.find(&Identity::new(word, ""), IdTrust::Proven);
        let mut found = self.find(who, IdTrust::Proven);
        // The instructor may have typed a name in the `id` column.
        if found.is_empty() {
            found = by_word(&who.id);
        }
        let titles = |places: &[usize]| first_few(places.iter().map(|&at| self.people[at].title()));
        let (written, by_name) = (excerpt(who.key(), 100), by_word(&who.name));
        match found[..] {
            [only] if by_name.is_empty() || who.resembles(self.people[only]) => Ok(only),
            [only] if by_name.contains(&only) => Ok(only),
            [_] => bail!(
                "`{written}` is {}, but the name is that of {}",
                titles(&found),
                titles(&by_name)
            ),
            _ if is_rounded(&who.id) => {
                bail!(
                    "a spreadsheet has rounded the id to `{written}`. Type it again, with ' in front"
                )
            }
            [] => bail!("`{written}` matches nobody {where_looked}"),
            _ => bail!(
                "`{written}` matches more than one student: {}. Give an id that only one has",
                titles(&found)
            ),
        }
    }

    /// Decides whether `others` use the same ids as this list, by whether people with the same name
    /// mostly have the same id. Returns `None` if no one with an id has a name from this list.
    pub fn weigh_ids(&self, others: &[Identity]) -> Option<IdTrust> {
        let (mut agree, mut differ) = (0, 0);
        for other in others.iter().filter(|other| other.ids().next().is_some()) {
            if !self.with_id_and_name(other).is_empty() {
                agree += 1;
            } else if !self.named(other).is_empty() {
                differ += 1;
            }
        }
        match (agree, differ) {
            (0, 0) => None,
            _ if agree >= differ => Some(IdTrust::Proven),
            _ => Some(IdTrust::Doubtful),
        }
    }

    /// Whether at least half of `others` have an id that someone in this list has.
    pub fn knows_most_ids(&self, others: &[Identity]) -> bool {
        let is_known = |other: &&Identity| !self.with_ids(other.ids()).is_empty();
        others.iter().filter(is_known).count() * 2 >= others.len()
    }

    /// Finds the prefix of repositories that are named like `lab-9-username`, here `lab-9-`. A
    /// username may hold a hyphen too, so the prefix chosen is the one that leaves the most
    /// usernames which are ids in this list.
    pub fn start_of_repositories<'n>(&self, names: &[&'n str]) -> Option<&'n str> {
        let mut votes = BTreeMap::new();
        for name in names {
            for (hyphen, _) in name.match_indices(['-', '_']) {
                let (start, username) = name.split_at(hyphen + 1);
                if self.by_id.contains_key(&plain_id(username)) {
                    *votes.entry(start).or_insert(0) += 1;
                }
            }
        }
        // `max_by_key` takes the last of equal counts, so going backwards makes the shorter prefix
        // win.
        let (start, _) = votes.into_iter().rev().max_by_key(|(_, count)| *count)?;
        Some(start)
    }

    fn with_id_and_name(&self, who: &Identity) -> Vec<usize> {
        self.only(self.with_ids(who.ids()), |person| who.resembles(person))
    }

    fn with_ids<'i>(&self, ids: impl Iterator<Item = &'i str>) -> Vec<usize> {
        look_up(&self.by_id, ids.filter(|id| !id.is_empty()).map(plain_id))
    }

    fn named(&self, who: &Identity) -> Vec<usize> {
        look_up(&self.by_name, who.names().flat_map(spellings))
    }

    fn only(&self, mut places: Vec<usize>, fits: impl Fn(&Identity) -> bool) -> Vec<usize> {
        places.retain(|&place| fits(self.people[place]));
        places
    }
}

/// The indexes that `index` has under any of the `keys`, in order and without repeats.
fn look_up(index: &HashMap<String, Vec<usize>>, keys: impl Iterator<Item = String>) -> Vec<usize> {
    let found = keys.filter_map(|key| index.get(&key)).flatten();
    let places: BTreeSet<usize> = found.copied().collect();
    places.into_iter().collect()
}

/// The form in which ids are compared: in lower case, and without leading zeros, which spreadsheets
/// drop.
fn plain_id(id: &str) -> String {
    bare_id(id).trim_start_matches('0').to_lowercase()
}
