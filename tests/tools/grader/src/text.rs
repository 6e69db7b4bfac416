//! Small helpers for matching and showing names and other text that comes from outside the grader.

use common::text::excerpt;
use regex_lite::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

pub type LazyRegex = LazyLock<Regex>;

/// Makes a [`LazyRegex`], which compiles its pattern when it is first used.
macro_rules! regex {
    ($pattern:literal) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).unwrap())
    };
}
pub(crate) use regex;

/// Lists the first five items on one line and counts the rest, as in `a; b; c; d; e; and 2 more`.
pub fn first_few(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(5);
    let mut shown: Vec<String> = shown.map(|item| excerpt(item.as_ref(), 300)).collect();
    let rest = items.count();
    shown.extend((rest > 0).then(|| format!("and {rest} more")));
    shown.join("; ")
}

/// The text's letters and digits, in lower case and without accents. `Élève A` gives `elevea`.
pub fn normalised(text: &str) -> String {
    let kept = text.nfkd().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}
