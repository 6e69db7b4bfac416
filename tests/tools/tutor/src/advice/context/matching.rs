//! Lets a rule of advice search the student's code around an error, with the token patterns of
//! [`pattern`].

use super::ErrorContext;
use crate::advice::pattern;
use engine::item::PUZZLE;
use std::ops::Range;

impl ErrorContext<'_> {
    /// Finds the first match of `pattern` that starts in the range of tokens `among`, and returns
    /// the range of tokens that it covers.
    pub fn find(&self, mut among: Range<usize>, pattern: &str) -> Option<Range<usize>> {
        among.find_map(|start| Some(start..pattern::end_of(pattern, self.tokens(), start)?))
    }

    /// Tries each pattern in turn on the error's line, and returns the tokens of the first match.
    pub fn on_the_line(&self, patterns: &[&str]) -> Option<Range<usize>> {
        let line = self.line();
        let mut patterns = patterns.iter();
        patterns.find_map(|pattern| self.find(line.clone(), pattern))
    }

    /// The numbers of the lines below the error, in the same function, that match any of the
    /// patterns.
    pub fn lines_with(&self, patterns: &[&str]) -> Vec<usize> {
        let matches = |&start: &usize| patterns.iter().any(|one| self.matches_from(start, one));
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

    /// Whether some item of the file starts with `pattern`, with or without `pub` in front.
    pub fn file_has(&self, pattern: &str) -> bool {
        let mut items = self.source.outline.items.iter();
        items.any(|item| self.find(item.start..item.start + 2, pattern).is_some())
    }

    pub fn lacks_the_impl(&self) -> bool {
        !self.source.outline.has(&["impl", PUZZLE])
    }

    /// Whether a match of `pattern` starts anywhere in the code that the error underlines.
    pub fn holds(&self, pattern: &str) -> bool {
        self.find(self.marked.clone(), pattern).is_some()
    }

    /// Whether `pattern` matches from the first token that `rustc` underlines. The match may run
    /// past the underline.
    pub fn starts_with(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.start, pattern)
    }

    /// Whether the error underlines exactly one token, and that token matches `pattern`.
    pub fn is_only(&self, pattern: &str) -> bool {
        self.marked.len() == 1 && self.starts_with(pattern)
    }

    /// Whether `pattern` matches the code just after the code that the error underlines.
    pub fn precedes(&self, pattern: &str) -> bool {
        self.matches_from(self.marked.end, pattern)
    }

    /// Whether the code that `rustc` underlines ends with `pattern`. Each word of the pattern must
    /// match exactly one token, so the wildcards `...` and `^` are not allowed.
    pub fn ends_with(&self, pattern: &str) -> bool {
        self.matches_up_to(self.marked.end, pattern)
    }

    /// Whether `pattern` matches just before the code that `rustc` underlines. Each word of the
    /// pattern must match exactly one token, so the wildcards `...` and `^` are not allowed.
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
