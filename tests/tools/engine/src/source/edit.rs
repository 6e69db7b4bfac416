//! Helps to edit a file's text: finds lines and comments, and copies in the methods that a course
//! gives to students.

use super::Source;
use super::item::{Item, Role};
use super::tokens::Token;
use common::Step;
use std::ops::Range;

const GIVEN: &str = "// This method is given. Read it, but leave it as it is.";

impl Source {
    pub fn start_of_line(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn end_of_line(&self, offset: usize) -> usize {
        self.text[offset..]
            .find('\n')
            .map_or(self.text.len(), |end| offset + end)
    }

    /// The byte offset at which the `//` comments directly above a token's line start. If there are
    /// none, this is the start of the token's own line.
    pub fn start_of_comments(&self, token: &Token) -> usize {
        let start = self.start_of_line(token.offset);
        let above = self.text[..start].split_inclusive('\n').rev();
        let comments = above
            .take_while(|line| line.trim_start().starts_with("//") && !line.starts_with("//!"));
        start - comments.map(str::len).sum::<usize>()
    }

    /// Each stretch of text around the tokens, with the byte offset at which it starts. These
    /// stretches hold all the file's comments and white space.
    pub fn comments(&self) -> impl Iterator<Item = (usize, &str)> {
        let tokens = self.outline.tokens.iter();
        let starts = [0]
            .into_iter()
            .chain(tokens.clone().map(|token| token.range().end));
        let ends = tokens.map(|token| token.offset).chain([self.text.len()]);
        starts
            .zip(ends)
            .map(|(start, end)| (start, &self.text[start..end]))
    }

    /// This file's text, with the bodies of `steps` replaced by their bodies in `donor`. The
    /// helpers that a body uses are copied inside it, so that the rest of the file is unchanged and
    /// cannot use them.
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
