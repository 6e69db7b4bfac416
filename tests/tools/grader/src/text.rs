//! Small tools for other people's text.

use common::text::excerpt;
use regex_lite::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

pub type LazyRegex = LazyLock<Regex>;

/// A [`LazyRegex`], compiled when it is first used.
macro_rules! regex {
    ($pattern:literal) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).unwrap())
    };
}
pub(crate) use regex;

/// The first few, on one line.
pub fn first_few(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(5);
    let mut shown: Vec<String> = shown.map(|item| excerpt(item.as_ref(), 300)).collect();
    let rest = items.count();
    shown.extend((rest > 0).then(|| format!("and {rest} more")));
    shown.join("; ")
}

/// Only the letters and digits, in lower case and without accents.
pub fn normalised(text: &str) -> String {
    let kept = text.nfkd().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}
