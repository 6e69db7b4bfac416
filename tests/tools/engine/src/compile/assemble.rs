//! Builds the text that `rustc` is given: the student's file, or what is kept of it, followed by
//! the probe, which makes the test calls. Every line of the student's keeps its number, so a panic
//! names the right line.
//!
//! # How a stand-in takes a method's place
//!
//! A stand-in is the kit's own right version of a method. Each of the student's methods is renamed,
//! and its old name goes to a *switch*: a new method that runs either the stand-in or the student's
//! code. Suppose that the student wrote this:
//!
//! ```text
//! pub fn get_moves(&self) -> u32 { 7 }
//! ```
//!
//! Slightly simplified, and with `_3fa9` for the random suffix, `rustc` is given this:
//!
//! ```text
//! pub fn get_moves_3fa9(&self) -> u32 { 7 }      // still on its own line
//!
//! pub fn get_moves(&self) -> u32 {               // the switch, after the end of the file
//!     match stand_in::get_moves(self) {
//!         Some(answer) => answer,                // the stand-in is switched on
//!         None => Self::get_moves_3fa9(self),    // the stand-in is switched off
//!     }
//! }
//! ```
//!
//! Every call of `get_moves` in the student's other methods reaches the switch. The engine chooses
//! for each run which stand-ins are on, so one compile serves every run.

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
/// The attributes that replace `println!` and the other print macros with faster ones from the
/// kit's `harness` crate.
const QUICK_PRINTS: &str =
    "#[allow(unused_imports)] #[macro_use(print, println, eprint, eprintln, dbg)]";

/// Which part of the student's file is blamed for a compile error in a piece of the assembled text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The text is the kit's test code that uses the puzzle's fields, so an error means that the
    /// struct has changed.
    Fields,
    /// The text is the engine's call of this step's method, so an error means that the method's
    /// header has changed.
    Header(Step),
    /// The text is one of the student's items. The number is its index in `Outline::items`.
    Item(usize),
    /// No single part of the student's file is blamed for an error in the text.
    Nobody,
}

/// The text to compile, with a map from each piece of it back to the student's file.
pub struct Assembly<'a> {
    source: &'a Source,
    splice: Splice<'a, Owner>,
    /// A random ending for each name that the engine adds, so that a student's code cannot use
    /// those names.
    suffix: String,
    /// The text to insert into the student's file, sorted by byte offset.
    insertions: Vec<Insertion>,
}

impl<'a> Assembly<'a> {
    /// Assembles the text that `recipe` describes. Each method is renamed, and a new method with
    /// the old name chooses between it and its stand-in, the kit's own right version. So callers
    /// always meet the right header, even if the student has changed theirs.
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
                Role::Method(Step::Display) => _ = self.switch_inside(item),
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

    /// Inserts code at the top of the student's `fmt` that lets the kit's own right `fmt` answer in
    /// its place. The other methods are renamed and wrapped for this, but a trait's method cannot
    /// be renamed. Gives `None` if the header cannot be understood.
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
        // A shebang is legal only at the very start of a file, where `#![no_main]` already stands,
        // so comment it out.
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
        // Put back `use std::fmt;` as a glob import, which does not clash with the student's own
        // import if they still have it.
        let given = format!("given{}", self.suffix);
        self.write(&format!(
            "\nmod {given} {{ pub use std::fmt; }} use {given}::*;\n"
        ));
        if selection.struct_is_put_back {
            self.write(&outline.struct_put_back());
        }
    }

    /// Copies a range of the student's file into the text to compile, with any insertions that fall
    /// inside it.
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

    /// Adds one of the student's items on its original line. A method gets an `impl` block to
    /// itself, so that a syntax error in it cannot spread to the next method.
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

    /// Adds the method that has the step's real name, and runs either the kit's own right version
    /// (the stand-in) or the student's renamed method.
    fn add_switch(&mut self, step: Step, is_broken: bool) {
        let (name, arguments, suffix) = (step.method(), arguments(step), &self.suffix);
        let otherwise = match self.source.outline.method(step) {
            _ if is_broken => format!("panic!(\"`{}` does not compile\")", step.name()),
            // Putting both functions in one array makes `rustc` check that the student's header has
            // the right type, since an array's elements must have the same type.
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

    /// The part of the student's file to blame for a compile error. If the error points both at the
    /// engine's own text and at the student's, as with a clash of names, the student's is blamed.
    pub fn owner_of(&self, error: &Diagnostic) -> Owner {
        let spans = error.place().into_iter().chain(&error.spans);
        let mut owners = spans.filter_map(|span| self.splice.owner_at(span.range.start));
        owners
            .find(|&owner| owner != Owner::Nobody)
            .unwrap_or(Owner::Nobody)
    }

    /// Translates diagnostics about the assembled text into diagnostics about the student's file.
    /// Positions are mapped back, and the random suffix is removed from names.
    pub fn map_to_the_file(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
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
                children: self.map_to_the_file(said.children),
                ..said
            }
        };
        diagnostics.into_iter().map(translated).collect()
    }
}

/// Whether the file has an import such as `use std::*`. Such a file keeps the standard print
/// macros, because the kit's faster `println!` would be ambiguous beside the imported one.
fn imports_all_of_a_std_module(source: &Source) -> bool {
    let mut statements = source.outline.tokens.split(|token| token.text == ";");
    statements.any(|statement| {
        ["use", "std", "*"]
            .iter()
            .all(|word| tokens::find(statement, &[word]).is_some())
    })
}
