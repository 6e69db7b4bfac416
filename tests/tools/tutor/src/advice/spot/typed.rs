//! Questions about what the student typed, asked with the patterns of [`pattern`].

use super::Spot;
use crate::advice::pattern;
use engine::item::PUZZLE;
use std::ops::Range;

impl Spot<'_> {
    /// The tokens of the first match that starts among these.
    pub fn find(&self, mut among: Range<usize>, pattern: &str) -> Option<Range<usize>> {
        among.find_map(|start| Some(start..pattern::end_of(pattern, self.tokens(), start)?))
    }

    /// The first match on its line, of the first of these patterns that has one.
    pub fn on_the_line(&self, patterns: &[&str]) -> Option<Range<usize>> {
        let line = self.line();
        let mut patterns = patterns.iter();
        patterns.find_map(|pattern| self.find(line.clone(), pattern))
    }

    /// The lines of its function, below its own, where one of these patterns matches.
    pub fn lines_with(&self, patterns: &[&str]) -> Vec<usize> {
        let matches = |&start: &usize| patterns.iter().any(|it| self.matches_from(start, it));
        let starts = (self.line().end..self.body().end).filter(matches);
        starts.map(|start| self.tokens()[start].line).collect()
    }

    pub fn line_has(&self, pattern: &str) -> bool {
        self.find(self.line(), pattern).is_some()
    }

    pub fn header_has(&self, pattern: &str) -> bool {
        self.find(self.header(), pattern).is_some()
    }

    pub fn body_has(&self, pattern: &str) -> bool {
        self.find(self.body(), pattern).is_some()
    }

    /// Whether an item of the file, such as a `use`, starts so, with or without `pub`.
    pub fn file_has(&self, pattern: &str) -> bool {
        let mut items = self.source.outline.items.iter();
        items.any(|item| self.find(item.start..item.start + 2, pattern).is_some())
    }

    pub fn lacks_the_impl(&self) -> bool {
        !self.source.outline.has(&["impl", PUZZLE])
    }

    /// Whether a match starts in the marked code.
    pub fn holds(&self, pattern: &str) -> bool {
        self.find(self.marked.clone(), pattern).is_some()
    }

    pub fn starts_with(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.start, pattern)
    }

    /// Whether the marked code is one such token.
    pub fn is_only(&self, pattern: &str) -> bool {
        self.marked.len() == 1 && self.starts_with(pattern)
    }

    pub fn precedes(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.end, pattern)
    }

    /// Each part of the pattern must be one token, here and in `follows`.
    pub fn ends_with(&self, pattern: &str) -> bool {
        self.matches_up_to(self.marked.end, pattern)
    }

    pub fn follows(&self, pattern: &str) -> bool {
        self.matches_up_to(self.marked.start, pattern)
    }

    fn matches_from(&self, start: usize, pattern: &str) -> bool {
        pattern::end_of(pattern, self.tokens(), start).is_some()
    }

    fn matches_up_to(&self, end: usize, pattern: &str) -> bool {
        let start = end.checked_sub(pattern.split(' ').count());
        start.is_some_and(|start| self.matches_from(start, pattern))
    }
}
