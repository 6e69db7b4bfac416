//! Finds items that a file defines twice, as when a student pastes their work under the starter.

use super::item::{Block, Item};
use super::outline::Outline;
use super::tokens::one_line;
use std::collections::BTreeMap;

/// Two definitions of the same item, as indices into `Outline::items`. The `counted` copy is
/// graded, and the `spare` copy is left out of the build.
pub struct Duplicate {
    pub name: String,
    pub spare: usize,
    pub counted: usize,
}

impl Outline {
    /// Finds each extra copy of an item that is defined more than once. The copy that counts is the
    /// last one with real code in it, or simply the last if none has more than a `todo!()`.
    pub fn duplicates(&self) -> Vec<Duplicate> {
        let mut copies: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, item) in self.items.iter().enumerate() {
            if let Some(identity) = self.identity(item) {
                copies.entry(identity).or_default().push(index);
            }
        }
        let mut duplicates = Vec::new();
        for mut copies in copies.into_values() {
            copies.sort_by_key(|&index| self.has_work(&self.items[index]));
            let counted = copies.pop().expect("there is at least one");
            let name = self.name_of(&self.items[counted]).unwrap_or_default();
            duplicates.extend(copies.into_iter().map(|spare| Duplicate {
                name: name.into(),
                spare,
                counted,
            }));
        }
        duplicates
    }

    /// A key made of an item's `impl` block, keyword and name. Two items with the same key clash.
    /// Gives `None` for an item that may legally repeat, such as a macro or one with a `cfg`
    /// attribute.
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
