//! Changes to a file's text.

use super::Source;
use super::item::{Item, Role};
use common::Step;
use std::ops::Range;

const GIVEN: &str = "// This method is given. Read it, but leave it as it is.";

impl Source {
    pub fn replacing(&self, range: Range<usize>, new: &str) -> Source {
        let mut text = self.text.clone();
        text.replace_range(range, new);
        Source::new(&self.name, &text)
    }

    pub fn start_of_line(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn end_of_line(&self, offset: usize) -> usize {
        self.text[offset..]
            .find('\n')
            .map_or(self.text.len(), |end| offset + end)
    }

    /// An item's bytes, from the start of the comment lines straight above it.
    pub fn with_comments(&self, item: &Item) -> Range<usize> {
        let range = self.outline.range_of(item);
        if !self.outline.tokens[item.tokens.start].starts_line {
            return range;
        }
        let start = self.start_of_line(range.start);
        let above = self.text[..start].split_inclusive('\n').rev();
        let comments = above
            .take_while(|line| line.trim_start().starts_with("//") && !line.starts_with("//!"));
        start - comments.map(str::len).sum::<usize>()..range.end
    }

    /// This file, with the `donor`'s bodies for these steps. The helpers that a body uses go
    /// inside it, so that nothing else in the file changes or can lean on them.
    pub fn with_given(&self, donor: &Source, steps: &[Step]) -> String {
        let mut text = self.text.clone();
        for item in self.outline.items.iter().rev() {
            if let Role::Method(step) = item.role
                && steps.contains(&step)
                && let Some(old) = self.inside_braces(item)
                && let Some(new) = donor.whole_body(step)
            {
                text.replace_range(old, &new);
            }
        }
        text
    }

    fn inside_braces(&self, item: &Item) -> Option<Range<usize>> {
        let open = &self.outline.tokens[item.body.filter(|_| item.is_whole)?];
        Some(open.range().end..self.outline.range_of(item).end - 1)
    }

    fn whole_body(&self, step: Step) -> Option<String> {
        let mut body = format!("\n        {GIVEN}");
        for helper in self.outline.helpers_of(step) {
            for line in self.text[self.outline.range_of(helper)].lines() {
                body += format!("\n        {line}").trim_end_matches(' ');
            }
            body += "\n";
        }
        Some(body + &self.text[self.inside_braces(self.outline.method(step)?)?])
    }
}
