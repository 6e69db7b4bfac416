//! The text that `rustc` is given: the student's file, or what is kept of it, joined to the probe.
//!
//! Every line of the student's keeps its number, so a panic names the right one.

use super::diagnostic::{Diagnostic, Span};
use crate::source::Source;
use crate::source::interface::{arguments, in_its_block};
use crate::source::item::Block;
use crate::source::item::Item;
use crate::source::item::PUZZLE;
use crate::source::item::Role;
use crate::source::splice::Splice;
use crate::source::tokens::{self, Token};
use common::Step;
use common::Steps;
use std::hash::{BuildHasher, RandomState};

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

/// What of a file goes into a program.
#[derive(Default)]
pub struct Selection {
    /// Items, by their place in the outline.
    pub set_aside: Vec<usize>,
    /// The steps that have only their stand-ins.
    pub broken: Steps,
    pub struct_is_put_back: bool,
}

pub struct Assembly<'a> {
    source: &'a Source,
    splice: Splice<'a, Owner>,
    /// Ends each name that the engine adds. It is random, so a student's code cannot use them.
    suffix: String,
}

impl<'a> Assembly<'a> {
    fn blank(source: &'a Source) -> Assembly<'a> {
        Assembly {
            source,
            splice: Splice::of(&source.text),
            suffix: format!("_{:016x}", RandomState::new().hash_one(())),
        }
    }

    pub fn alone(source: &'a Source) -> Assembly<'a> {
        let mut assembly = Assembly::blank(source);
        assembly.splice.keep(0..source.text.len(), Owner::Nobody);
        assembly
    }

    /// The whole file, with a switch in front of each of the `switched` methods.
    pub fn as_it_is(source: &'a Source, switched: &Steps) -> Assembly<'a> {
        let mut assembly = Assembly::blank(source);
        assembly.write("#![no_main] ");
        if source.text.starts_with("#!/") {
            assembly.write("//");
        }
        let mut kept_to = 0;
        for item in &source.outline.items {
            if matches!(item.role, Role::Method(step) if switched.contains(&step))
                && let Some((at, added)) = assembly.addition_to(item)
            {
                assembly.splice.keep(kept_to..at, Owner::Nobody);
                assembly.write(&added);
                kept_to = at;
            }
        }
        assembly
            .splice
            .keep(kept_to..source.text.len(), Owner::Nobody);
        assembly.add_probe(switched, &Steps::new());
        assembly
    }

    pub fn of_sound_file(source: &'a Source) -> Assembly<'a> {
        let items = source.outline.items.iter().enumerate();
        // Only a `#!/` line can be stray here.
        let set_aside = items
            .filter(|(_, item)| item.role == Role::Stray)
            .map(|(index, _)| index)
            .collect();
        Assembly::with_stand_ins(
            source,
            &Selection {
                set_aside,
                ..Selection::default()
            },
        )
    }

    /// Each method gets a new name, and its old one goes to a switch between it and its stand-in.
    /// So a caller meets the right header, whatever the student did to theirs.
    pub fn with_stand_ins(source: &'a Source, selection: &Selection) -> Assembly<'a> {
        let mut assembly = Assembly::blank(source);
        assembly.write("#![no_main] ");
        for (index, item) in source.outline.items.iter().enumerate() {
            if !selection.set_aside.contains(&index) {
                assembly.add_item(item, Owner::Item(index));
            }
        }
        if selection.struct_is_put_back {
            assembly.write(&format!("\n{}", source.outline.struct_put_back()));
        }
        assembly.add_probe(&Step::ALL.into(), &selection.broken);
        assembly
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
        let range = outline.range_of(item);
        let (at, added) = self.addition_to(item).unwrap_or((range.end, String::new()));
        self.splice.keep(range.start..at, owner);
        self.splice.write(&added, owner);
        self.splice.keep(at..range.end, owner);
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

    /// What goes into a step's method, and at which byte.
    fn addition_to(&self, item: &Item) -> Option<(usize, String)> {
        let (outline, harness) = (&self.source.outline, self.harness_name());
        let after = |token: usize| outline.tokens[token].range().end;
        match item.role {
            // A trait's method cannot be renamed, so its switch goes inside it.
            Role::Method(Step::Display) => {
                let header = outline.header_of(item);
                let parameter = &header[tokens::find(header, &[","])?..];
                let formatter = &parameter[tokens::find(parameter, &[":"])? - 1].text;
                let stand_in = format!("::{harness}::stand_in::fmt(self, {formatter})");
                let switch = format!(
                    "if let ::std::option::Option::Some(answer) = {stand_in} {{ return answer; }}"
                );
                (formatter != "_").then_some((after(item.body?), switch))
            }
            Role::Method(_) => Some((after(item.name?), self.suffix.clone())),
            _ => None,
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

    fn add_probe(&mut self, switched: &Steps, broken: &Steps) {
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
        for step in switched {
            self.add_switch(*step, broken.contains(step));
        }
        self.write("}");
    }

    pub fn harness_name(&self) -> String {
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
