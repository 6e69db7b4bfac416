//! Things that a file defines twice, as when work is pasted under the starter.

use super::item::{Block, Item};
use super::outline::Outline;
use super::tokens::one_line;
use std::collections::BTreeMap;

/// Its numbers are places in the outline.
pub struct Double {
    pub name: String,
    pub spare: usize,
    pub counted: usize,
}

impl Outline {
    /// The copy with work in it counts, or the last if both have.
    pub fn doubles(&self) -> Vec<Double> {
        let mut copies: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, item) in self.items.iter().enumerate() {
            if let Some(identity) = self.identity(item) {
                copies.entry(identity).or_default().push(index);
            }
        }
        let mut doubles = Vec::new();
        for mut copies in copies.into_values() {
            copies.sort_by_key(|&index| self.has_work(&self.items[index]));
            let counted = copies.pop().expect("there is at least one");
            let name = self.name_of(&self.items[counted]).unwrap_or_default();
            doubles.extend(copies.into_iter().map(|spare| Double {
                name: name.into(),
                spare,
                counted,
            }));
        }
        doubles
    }

    /// What two items must share to clash. `None` for one that may rightly be there twice.
    fn identity(&self, item: &Item) -> Option<String> {
        let (keyword, name) = (&self.tokens[item.name? - 1].text, self.name_of(item)?);
        let block = match &item.block {
            None => String::new(),
            Some(Block::Puzzle) => "the puzzle".into(),
            Some(Block::Display(_)) => "its picture".into(),
            Some(Block::OtherType(header)) => one_line(&self.tokens[header.clone()]),
        };
        let may_repeat = keyword == "!" || name == "_" || self.has_a_cfg(item);
        (!may_repeat).then(|| format!("{block} {keyword} {name}"))
    }
}
