//! Picks out the lines that a student wrote from those that were handed out, so that
//! `students.html` can show them to an instructor who marks style.

use common::Step;
use common::text::excerpt;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind};
use engine::{Course, Outline, Source};
use minijinja::{Value, context};
use std::collections::HashSet;

/// The page shows at most this many lines of one student's code, which is several times what the
/// assignment needs. The whole file is in `sources/`.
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

/// The template's values for the student's own lines in the file `text`. `starter` holds the lines
/// of the starter file, without their indentation.
pub fn values(text: &str, starter: &HashSet<&str>, course: &Course) -> Value {
    let (source, given) = (Source::new(Source::STARTER_PATH, text), &course.given);
    let lines = own_lines(&source, starter, given);
    let shown = lines.iter().take(MOST_LINES).map(|line| {
        let text = excerpt(&line.text.replace('\t', "    "), LINE_LIMIT);
        context! { number => line.number, text }
    });
    context! {
        lines => shown.collect::<Value>(),
        lines_left_out => lines.len().saturating_sub(MOST_LINES),
        given => given.iter().map(|step| step.name()).collect::<Value>(),
    }
}

fn own_lines<'a>(source: &'a Source, starter: &HashSet<&str>, given: &[Step]) -> Vec<CodeLine<'a>> {
    let authors = authors_by_line(source, given);
    let mut lines: Vec<CodeLine> = Vec::new();
    for (number, text) in (1..).zip(source.text.lines()) {
        let line = CodeLine { number, text };
        // An empty comment line is also in the starter, but it counts as the student's when it
        // directly follows a comment of theirs.
        let above = lines.last().filter(|last| last.number + 1 == number);
        let continues_their_comment =
            ["//", "///"].contains(&text.trim()) && above.is_some_and(CodeLine::is_comment);
        let is_the_starters = starter.contains(text.trim()) && !continues_their_comment;
        let is_own = match authors[number] {
            Authorship::Student => !(is_the_starters && line.is_comment()),
            Authorship::Given => false,
            Authorship::Stub => !is_the_starters && text.contains("//"),
            // One blank line is kept between two pieces of the student's code.
            Authorship::Boilerplate if line.is_blank() => {
                lines.last().is_some_and(|last| !last.is_blank())
            }
            Authorship::Boilerplate => !is_the_starters,
        };
        lines.extend(is_own.then_some(line));
    }
    lines.pop_if(|last| last.is_blank());
    lines
}

/// Who wrote each line of the file, indexed by line number from 1. Lines between items count as
/// `Boilerplate`, like the starter's fixed lines.
fn authors_by_line(source: &Source, given: &[Step]) -> Vec<Authorship> {
    let outline = &source.outline;
    let mut authors = vec![Authorship::Boilerplate; source.text.lines().count() + 1];
    for item in &outline.items {
        let authorship = authorship(outline, item, given);
        let tokens = outline.tokens_of(item);
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        for line in &mut authors[first.line..=last.line] {
            // A line that two items share counts as the student's if either item is theirs.
            if *line != Authorship::Student {
                *line = authorship;
            }
        }
    }
    authors
}

/// Who wrote an item, such as a method or the struct, in a student's file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Authorship {
    Student,
    /// The item is a method that the course hands out already written.
    Given,
    /// The item is a method whose body is still just a `todo!()`.
    Stub,
    /// The item is the struct, or one of the starter's fixed lines such as `use std::fmt;`.
    Boilerplate,
}

fn authorship(outline: &Outline, item: &Item, given: &[Step]) -> Authorship {
    let is = |words: &[&str]| tokens::start_with(outline.header_of(item), words);
    match item.role {
        Role::Method(step) if given.contains(&step) => Authorship::Given,
        Role::Method(_) if is_bare_stub(outline, item) => Authorship::Stub,
        Role::Struct => Authorship::Boilerplate,
        Role::Other if is(&["use", "std", ":", ":", "fmt", ";"]) => Authorship::Boilerplate,
        Role::Other if is(&["suite", ":", ":", "shared_tests"]) => Authorship::Boilerplate,
        _ => Authorship::Student,
    }
}

/// Whether a method is just a `todo!()` with no code inside. Some students write their code between
/// the brackets, as in `todo!(self.moves == 0)`, and that code should be shown.
fn is_bare_stub(outline: &Outline, item: &Item) -> bool {
    let mut after_its_name = outline.body_of(item).iter().skip(1);
    outline.is_stub(item) && after_its_name.all(|token| token.kind != Kind::Word)
}
