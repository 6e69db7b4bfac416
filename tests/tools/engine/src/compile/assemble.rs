//! The text that `rustc` is given: the student's file, or what is kept of it, joined to the probe.
//!
//! Every line of the student's keeps its number, so a panic names the right one.

use super::diagnostic::{Diagnostic, Span};
use super::recipe::{Insertion, Recipe, Selection};
use super::rustc::{Lints, Target};
use crate::source::Source;
use crate::source::interface::{arguments, in_its_block};
use crate::source::item::{Block, Item, PUZZLE, Role};
use crate::source::splice::Splice;
use crate::source::tokens::{self, Token};
use common::Step;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

const PROBE: &str = include_str!("../run/probe.rs");
const QUICK_PRINTS: &str =
    "#[allow(unused_imports)] #[macro_use(print, println, eprint, eprintln, dbg)]";

/// Who answers for an error in a piece of the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The probe's use of the struct.
    Fields,
    /// The probe's use of a method, which fails only if the header has changed.
    Header(Step),
    /// By its place in the outline.
    Item(usize),
    Nobody,
}

pub struct Assembly<'a> {
    source: &'a Source,
    splice: Splice<'a, Owner>,
    /// Ends each name that the engine adds. It is random, so a student's code cannot use them.
    suffix: String,
    /// In the order of their places.
    insertions: Vec<Insertion>,
}

impl<'a> Assembly<'a> {
    /// Each method gets a new name, and its old one goes to a switch between it and its stand-in.
    /// So a caller meets the right header, whatever the student did to theirs.
    pub fn new(source: &'a Source, recipe: &Recipe) -> Assembly<'a> {
        let mut assembly = Assembly {
            source,
            splice: Splice::new(&source.lenient_text),
            suffix: format!("_{:016x}", RandomState::new().hash_one(())),
            insertions: Vec::new(),
        };
        assembly.plan_insertions(recipe);
        assembly.write("#![no_main] ");
        match &recipe.selection {
            Some(selection) => assembly.add_selected(selection),
            None => assembly.add_whole(),
        }
        assembly.write(&format!("\n{}", recipe.ending));
        assembly.add_probe(recipe);
        assembly
    }

    fn plan_insertions(&mut self, recipe: &Recipe) {
        for item in &self.source.outline.items {
            match item.role {
                Role::Method(step) if !recipe.switched.contains(&step) => {}
                Role::Method(Step::Display) => drop(self.switch_inside(item)),
                Role::Method(_) => {
                    self.insert_after(item.name.expect("it is named"), self.suffix.clone())
                }
                _ => {}
            }
        }
        for &at in recipe.direct_calls.keys() {
            let text = self.suffix.clone();
            self.insertions.push(Insertion { at, text });
        }
        self.insertions.extend_from_slice(&recipe.insertions);
        self.insertions.sort_by_key(|insertion| insertion.at);
    }

    fn insert_after(&mut self, token: usize, text: String) {
        let at = self.source.outline.tokens[token].range().end;
        self.insertions.push(Insertion { at, text });
    }

    /// A trait's method cannot be renamed, so its switch goes inside it.
    fn switch_inside(&mut self, method: &Item) -> Option<()> {
        let (outline, harness) = (&self.source.outline, self.harness_name());
        let header = outline.header_of(method);
        let after_self = tokens::find(header, &["self"])?;
        let comma = after_self + tokens::find(&header[after_self..], &[","])?;
        let parameter = comma + tokens::find(&header[comma..], &[":"])? - 1;
        let mut formatter = header[parameter].text.clone();
        if formatter == "_" {
            formatter += &self.suffix;
            self.insert_after(method.start + parameter, self.suffix.clone());
        }
        let stand_in = format!("::{harness}::stand_in::fmt(self, {formatter})");
        let switch =
            format!("if let ::std::option::Option::Some(answer) = {stand_in} {{ return answer; }}");
        self.insert_after(method.body?, switch);
        Some(())
    }

    fn add_whole(&mut self) {
        if self.source.text.starts_with("#!/") {
            self.write("//");
        }
        self.keep(0..self.source.text.len(), Owner::Nobody);
    }

    fn add_selected(&mut self, selection: &Selection) {
        let outline = &self.source.outline;
        for (index, item) in outline.items.iter().enumerate() {
            if !selection.set_aside.contains(&index) {
                self.add_item(item, Owner::Item(index));
            }
        }
        // What comes through a `*` gives way to the student's own `use`, if they still have it.
        let given = format!("given{}", self.suffix);
        self.write(&format!(
            "\nmod {given} {{ pub use std::fmt; }} use {given}::*;\n"
        ));
        if selection.struct_is_put_back {
            self.write(&outline.struct_put_back());
        }
    }

    /// Adds a piece of the file, with whatever is to be inserted in it.
    fn keep(&mut self, range: Range<usize>, owner: Owner) {
        let mut kept_to = range.start;
        for Insertion { at, text } in self.insertions.iter().filter(|it| range.contains(&it.at)) {
            self.splice.keep(kept_to..*at, owner);
            self.splice.write(text, owner);
            kept_to = *at;
        }
        self.splice.keep(kept_to..range.end, owner);
    }

    fn write(&mut self, text: &str) {
        self.splice.write(text, Owner::Nobody);
    }

    /// In an `impl` of its own, so that a syntax error in it cannot spread to the next.
    fn add_item(&mut self, item: &Item, owner: Owner) {
        let outline = &self.source.outline;
        self.splice
            .skip_to(outline.tokens[item.tokens.start].line, owner);
        match &item.block {
            Some(Block::Puzzle) => self.splice.write(&format!("impl {PUZZLE} {{ "), owner),
            Some(Block::Display(header) | Block::OtherType(header)) => {
                self.add_on_one_line(&outline.tokens[header.clone()], owner);
                self.splice.write(" { ", owner);
            }
            None => {}
        }
        self.keep(outline.range_of(item), owner);
        self.splice
            .write(if item.block.is_some() { " } " } else { " " }, owner);
    }

    fn add_on_one_line(&mut self, tokens: &[Token], owner: Owner) {
        for (index, token) in tokens.iter().enumerate() {
            if index > 0 && tokens[index - 1].range().end < token.offset {
                self.splice.write(" ", owner);
            }
            self.splice.keep(token.range(), owner);
        }
    }

    fn add_switch(&mut self, step: Step, is_broken: bool) {
        let (name, arguments, suffix) = (step.method(), arguments(step), &self.suffix);
        let otherwise = match self.source.outline.method(step) {
            _ if is_broken => format!("panic!(\"`{}` does not compile\")", step.name()),
            // Two functions go in one array only if their types are the same.
            Some(_) if step != Step::Display => {
                format!("[Self::{name}, Self::{name}{suffix}][1]({arguments})")
            }
            _ => return,
        };
        let body = format!(
            "match stand_in::{name}({arguments}) {{ Some(answer) => answer, None => {otherwise} }}"
        );
        let owner = if is_broken {
            Owner::Nobody
        } else {
            Owner::Header(step)
        };
        self.splice.write(&in_its_block(step, &body), owner);
    }

    fn add_probe(&mut self, recipe: &Recipe) {
        let (harness, suffix) = (self.harness_name(), &self.suffix);
        let prints = if imports_all_of_a_std_module(self.source) {
            ""
        } else {
            QUICK_PRINTS
        };
        self.write(&format!(
            "\n{prints} extern crate {harness};\n\
             mod probe{suffix} {{ ::{harness}::entry!(probe::make_call);\n\
             #[allow(unused_imports)] use {{crate::{PUZZLE}, ::{harness}::stand_in, std::fmt}};\n"
        ));
        let probe = format!("mod probe {{\n{PROBE}use ::{harness} as harness;}}\n");
        self.splice.write(&probe, Owner::Fields);
        for step in &recipe.switched {
            let is_broken = |selection: &Selection| selection.broken.contains(step);
            self.add_switch(*step, recipe.selection.as_ref().is_some_and(is_broken));
        }
        self.write("}");
    }

    pub fn target(&self, lints: Lints) -> Target {
        let harness = self.harness_name();
        Target::Program { harness, lints }
    }

    fn harness_name(&self) -> String {
        format!("harness{}", self.suffix)
    }

    pub fn text(&self) -> &str {
        self.splice.text()
    }

    /// Where the engine's text clashes with the student's, the student's is at fault.
    pub fn owner_of(&self, error: &Diagnostic) -> Owner {
        let spans = error.place().into_iter().chain(&error.spans);
        let mut owners = spans.filter_map(|span| self.splice.owner_at(span.range.start));
        owners
            .find(|&owner| owner != Owner::Nobody)
            .unwrap_or(Owner::Nobody)
    }

    /// The same diagnostics in terms of the student's file, with no trace of what was added to it.
    pub fn in_the_file(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let plain = |text: String| text.replace(&self.suffix, "");
        let translated = |said: Diagnostic| {
            let count = said.spans.len();
            let spans = said.spans.into_iter().filter_map(|span| {
                Some(Span {
                    range: self.splice.origin_of(&span.range)?,
                    label: span.label.map(plain),
                    suggestion: span.suggestion.map(plain),
                    ..span
                })
            });
            let spans: Vec<Span> = spans.collect();
            Diagnostic {
                message: plain(said.message),
                points_elsewhere: said.points_elsewhere || spans.len() < count,
                spans,
                children: self.in_the_file(said.children),
                ..said
            }
        };
        diagnostics.into_iter().map(translated).collect()
    }
}

/// After `use std::*`, a second `println!` would be ambiguous.
fn imports_all_of_a_std_module(source: &Source) -> bool {
    let mut statements = source.outline.tokens.split(|token| token.text == ";");
    statements.any(|statement| {
        ["use", "std", "*"]
            .iter()
            .all(|word| tokens::find(statement, &[word]).is_some())
    })
}
