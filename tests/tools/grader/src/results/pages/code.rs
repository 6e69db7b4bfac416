//! The lines of a file that the student wrote, for style marks.

use common::Step;
use common::text::excerpt;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind};
use engine::{Course, Outline, Source};
use minijinja::{Value, context};
use std::collections::HashSet;

/// Several times what the assignment takes. The rest can be read in `sources/`.
const MOST_LINES: usize = 500;
const LINE_LIMIT: usize = 300;

struct CodeLine<'a> {
    number: usize,
    text: &'a str,
}

impl CodeLine<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn is_comment(&self) -> bool {
        self.text.trim_start().starts_with("//")
    }
}

/// `starter` holds the starter's lines, without their indentation.
pub fn facts(text: &str, starter: &HashSet<&str>, course: &Course) -> Value {
    let (source, given) = (Source::new(Source::AT_HOME, text), &course.given);
    let lines = own_lines(&source, starter, given);
    let shown = lines.iter().take(MOST_LINES).map(|line| {
        let text = excerpt(&line.text.replace('\t', "    "), LINE_LIMIT);
        context! { number => line.number, text }
    });
    context! {
        lines => Value::from_iter(shown),
        lines_left_out => lines.len().saturating_sub(MOST_LINES),
        given => Value::from_iter(given.iter().map(|step| step.name())),
    }
}

fn own_lines<'a>(source: &'a Source, starter: &HashSet<&str>, given: &[Step]) -> Vec<CodeLine<'a>> {
    let authors = authors_by_line(source, given);
    let mut lines: Vec<CodeLine> = Vec::new();
    for (number, text) in (1..).zip(source.text.lines()) {
        let line = CodeLine { number, text };
        // An empty `///` belongs to the comment above it.
        let parts_their_comment = ["//", "///"].contains(&text.trim())
            && lines
                .last()
                .is_some_and(|last| last.is_comment() && last.number + 1 == number);
        let is_the_starters = starter.contains(text.trim()) && !parts_their_comment;
        let is_own = match authors[number] {
            Authorship::Student => !(is_the_starters && line.is_comment()),
            Authorship::Given => false,
            Authorship::Stub => !is_the_starters && text.contains("//"),
            // One blank line parts two pieces of their work.
            Authorship::Frame if line.is_blank() => {
                lines.last().is_some_and(|last| !last.is_blank())
            }
            Authorship::Frame => !is_the_starters,
        };
        lines.extend(is_own.then_some(line));
    }
    lines.pop_if(|last| last.is_blank());
    lines
}

/// Indexed by line number. Whatever stands between items counts as the frame.
fn authors_by_line(source: &Source, given: &[Step]) -> Vec<Authorship> {
    let outline = &source.outline;
    let mut authors = vec![Authorship::Frame; source.text.lines().count() + 1];
    for item in &outline.items {
        let authorship = authorship(outline, item, given);
        let tokens = outline.tokens_of(item);
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        for line in &mut authors[first.line..=last.line] {
            // Two items can share a line.
            if *line != Authorship::Student {
                *line = authorship;
            }
        }
    }
    authors
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Authorship {
    Student,
    /// A method that the course ships written.
    Given,
    /// A method that is still one `todo!()`.
    Stub,
    /// The struct, and the starter's lines above and below the puzzle.
    Frame,
}

fn authorship(outline: &Outline, item: &Item, given: &[Step]) -> Authorship {
    let is = |words: &[&str]| tokens::start_with(outline.header_of(item), words);
    match item.role {
        Role::Method(step) if given.contains(&step) => Authorship::Given,
        Role::Method(_) if is_bare_stub(outline, item) => Authorship::Stub,
        Role::Struct => Authorship::Frame,
        Role::Other if is(&["use", "std", ":", ":", "fmt", ";"]) => Authorship::Frame,
        Role::Other if is(&["suite", ":", ":", "shared_tests"]) => Authorship::Frame,
        _ => Authorship::Student,
    }
}

/// Some students write their code between the brackets of the `todo!`, and that is work.
fn is_bare_stub(outline: &Outline, item: &Item) -> bool {
    let mut after_its_name = outline.body_of(item).iter().skip(1);
    outline.is_stub(item) && after_its_name.all(|token| token.kind != Kind::Word)
}
