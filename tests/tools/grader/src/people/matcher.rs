//! Finds a student in a list. The download, the adjustments and the last run are all joined by this.

use super::identity::{Identity, bare_id, is_rounded, spellings};
use crate::text::first_few;
use anyhow::bail;
use common::text::excerpt;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Whether two sides number their students in the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IdTrust {
    /// An id is enough, and the same name under another id is another person.
    Proven,
    /// Ids may match by chance, so one counts only with a name that fits.
    Doubtful,
}

/// People are known by their places in the list.
pub struct Matcher<'a> {
    pub people: Vec<&'a Identity>,
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Matcher<'a> {
    pub fn new(people: impl IntoIterator<Item = &'a Identity>) -> Matcher<'a> {
        let people = Vec::from_iter(people);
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

    /// Everyone whom the surest evidence fits. If that is several, only a person can choose.
    pub fn find(&self, who: &Identity, trust: IdTrust) -> Vec<usize> {
        let has_id = |one: &Identity| one.ids().next() == Some(&one.id);
        let may_be =
            |person: &Identity| trust == IdTrust::Doubtful || !has_id(who) || !has_id(person);
        // A folder may be named by an id, or have a student number beside the name.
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
        let to_the_letter = self.only(found.clone(), |person| person.key() == who.key());
        match to_the_letter.len() {
            1 if trust == IdTrust::Proven || !has_id(who) => to_the_letter,
            _ => found,
        }
    }

    /// The one person whom the instructor means. `whose` says where they were looked for.
    pub fn only_one(&self, who: &Identity, whose: &str) -> anyhow::Result<usize> {
        let by_word = |word: &str| self.find(&Identity::new(word, ""), IdTrust::Proven);
        let mut found = self.find(who, IdTrust::Proven);
        // The column of ids may hold a name.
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
            [] => bail!("`{written}` matches nobody {whose}"),
            _ => bail!(
                "`{written}` matches more than one student: {}. Give an id that only one has",
                titles(&found)
            ),
        }
    }

    /// Tests the other side's ids by the names that go with them. `None` if no name tells.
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

    /// Whether at least half of these have an id of the list's.
    pub fn knows_most_ids(&self, others: &[Identity]) -> bool {
        let is_known = |other: &&Identity| !self.with_ids(other.ids()).is_empty();
        others.iter().filter(is_known).count() * 2 >= others.len()
    }

    /// The `assignment-` of cloned repositories named `assignment-username`. A username may hold a
    /// hyphen too, so it is the start that leaves most of them in the list.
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
        // Of equals this takes the last, so backwards it takes the shortest.
        let (start, _) = votes.into_iter().rev().max_by_key(|(_, count)| *count)?;
        Some(start)
    }

    fn with_id_and_name(&self, who: &Identity) -> Vec<usize> {
        self.only(self.with_ids(who.ids()), |person| who.resembles(person))
    }

    fn with_ids<'i>(&self, ids: impl Iterator<Item = &'i str>) -> Vec<usize> {
        under(&self.by_id, ids.filter(|id| !id.is_empty()).map(plain_id))
    }

    fn named(&self, who: &Identity) -> Vec<usize> {
        under(&self.by_name, who.names().flat_map(spellings))
    }

    fn only(&self, mut places: Vec<usize>, fits: impl Fn(&Identity) -> bool) -> Vec<usize> {
        places.retain(|&place| fits(self.people[place]));
        places
    }
}

fn under(index: &HashMap<String, Vec<usize>>, keys: impl Iterator<Item = String>) -> Vec<usize> {
    let found = keys.filter_map(|key| index.get(&key)).flatten();
    Vec::from_iter(BTreeSet::from_iter(found.copied()))
}

/// Spreadsheets drop an id's leading zeros.
fn plain_id(id: &str) -> String {
    bare_id(id).trim_start_matches('0').to_lowercase()
}
