//! Copies methods from one file into another, as a course does with the steps that it gives.

use super::Source;
use super::item::Item;
use super::item::Role;
use super::splice::Splice;
use common::Step;
use std::ops::Range;

const GIVEN: &str = "// This method is given. Read it, but leave it as it is.";

impl Source {
    /// This file, with the `donor`'s bodies for these steps. The functions that a body calls go
    /// inside it, so that nothing else in the file changes or can lean on them.
    pub fn with_given(&self, donor: &Source, steps: &[Step]) -> String {
        let mut splice = Splice::of(&self.text);
        let mut kept_to = 0;
        for item in &self.outline.items {
            if let Role::Method(step) = item.role
                && steps.contains(&step)
                && let Some(old) = self.inside_braces(item)
                && let Some(new) = donor.whole_body(step)
            {
                splice.keep(kept_to..old.start, ());
                splice.write(&new, ());
                kept_to = old.end;
            }
        }
        splice.keep(kept_to..self.text.len(), ());
        splice.text().into()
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
