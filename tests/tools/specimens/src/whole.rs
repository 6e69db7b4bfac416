//! Right files whose items are labelled with the steps that use them.

use common::{Step, Steps};
use std::ops::Range;

pub struct Labelled {
    pub title: String,
    pub text: String,
    pub items: Vec<LabelledItem>,
}

pub struct LabelledItem {
    pub bytes: Range<usize>,
    pub users: Steps,
    /// Whether the starter gave all of it.
    pub is_frame: bool,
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
                is_frame: label.contains("frame"),
            });
        }
        Labelled { title, text, items }
    };
    let files = crate::table(include_str!("whole.txt"));
    files.into_iter().map(file).collect()
}
