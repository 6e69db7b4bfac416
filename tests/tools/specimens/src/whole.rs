//! Correct solutions in which each function or other item is labelled with the steps that use it. A
//! test deletes a token from an item, and checks that no other step loses points.

use common::{Step, Steps};
use std::ops::Range;

/// A right file from `whole.txt`, with its text divided into labelled items.
pub struct Labelled {
    pub title: String,
    pub text: String,
    pub items: Vec<LabelledItem>,
}

/// A stretch of a right file, such as one function or constant, and the steps that depend on it.
pub struct LabelledItem {
    pub bytes: Range<usize>,
    /// The steps that use this item. Damage to the item may cost only these steps.
    pub users: Steps,
    /// Whether students are given all of this item ready-written, as they are the struct. Such an
    /// item is labelled `frame` in `whole.txt`.
    pub is_from_the_starter: bool,
}

pub fn files() -> Vec<Labelled> {
    let file = |(title, lines): (String, String)| {
        let (mut text, mut items) = (String::new(), Vec::new());
        for item in format!("\n{lines}").split("\n@").skip(1) {
            let (label, code) = item.split_once('\n').expect("a label and code");
            let start = text.len();
            text += &format!("{code}\n");
            items.push(LabelledItem {
                bytes: start..text.len(),
                users: label.split(' ').filter_map(Step::named).collect(),
                is_from_the_starter: label.contains("frame"),
            });
        }
        Labelled { title, text, items }
    };
    let files = crate::table(include_str!("whole.txt"));
    files.into_iter().map(file).collect()
}
