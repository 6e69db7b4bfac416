//! Turns a file into a program. Whatever does not compile is set aside, so that the rest can be judged.

mod assemble;
mod boundaries;
pub mod broken_part;
pub mod diagnostic;
pub mod recipe;
pub mod rustc;
mod salvage;
pub mod unpaired;
pub mod unsure;

use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::scratch::Scratch;
use crate::source::Source;
use crate::source::interface::skeleton;
use crate::source::item::Role;
use assemble::Assembly;
use broken_part::{BrokenPart, FileState, Part, WhyBroken};
use common::{Step, Steps};
use diagnostic::Diagnostic;
use recipe::{Insertion, Recipe};
use rustc::{Compiled, Compiler, Lints, Target};
use salvage::Salvage;
use std::io;
use unsure::Unsure;

/// Some errors hide all the others, so a file may need a compile for each.
const MOST_COMPILES: usize = 20;

pub struct Build<'a> {
    pub source: &'a Source,
    pub file_state: FileState,
    /// In the order to mend them.
    pub broken_parts: Vec<BrokenPart>,
    pub warnings: Vec<Diagnostic>,
    /// `None` if setting things aside did not help.
    pub program: Option<Program<'a>>,
    pub unsure: Option<Unsure>,
    recipe: Recipe,
    compiler: &'a Compiler,
    host: &'a dyn Host,
}

impl Compiler {
    /// An error is a fault of the machine, never of the file.
    pub fn build<'a>(&'a self, source: &'a Source, host: &'a dyn Host) -> io::Result<Build<'a>> {
        let mut build = Build {
            source,
            file_state: FileState::Intact,
            broken_parts: Vec::new(),
            warnings: Vec::new(),
            program: None,
            unsure: None,
            recipe: Recipe::whole(&source.outline),
            compiler: self,
            host,
        };
        build.make()?;
        if build.program.is_none() {
            self.check_itself(host)?;
            build.unsure.get_or_insert(Unsure::NoProgram);
        }
        Ok(build)
    }

    /// The errors that Cargo would give for the file. It is not linked, and nothing is set aside.
    pub fn errors_in(&self, source: &Source, host: &dyn Host) -> io::Result<Vec<Diagnostic>> {
        Ok(match self.alone(&source.text, host)? {
            Compiled::No(errors) => errors,
            _ => Vec::new(),
        })
    }

    fn alone(&self, text: &str, host: &dyn Host) -> io::Result<Compiled> {
        self.compile(text, Target::Library, host, &Scratch::new()?)
    }

    /// Makes every kind of compile on a file that is known to be right, so that a broken machine
    /// is not blamed on a student.
    pub fn check_itself(&self, host: &dyn Host) -> io::Result<()> {
        let source = Source::new("a trial", &skeleton("panic!()"));
        let assembly = Assembly::new(&source, &Recipe::whole(&source.outline));
        let target = assembly.target(Lints::Allowed);
        self.compile(assembly.text(), target, host, &Scratch::new()?)?
            .or_blame_the_machine()?;
        self.alone(&source.text, host)?.or_blame_the_machine()
    }
}

impl<'a> Build<'a> {
    fn make(&mut self) -> io::Result<()> {
        let (source, outline) = (self.source, &self.source.outline);
        let keeps_visibility = !Role::interface().any(|role| outline.has_other_visibility(role));
        // A right file pays for one compile.
        if keeps_visibility && ends_with_an_item(source) {
            match self.follow_the_recipe(Lints::AsUsual)?.1 {
                Compiled::Yes(_) => return Ok(()),
                Compiled::GaveUp => return self.give_up(),
                Compiled::No(_) => {}
            }
        }
        // Alone, the file gives the errors that Cargo would, and none about the probe.
        let own_errors = match self.compiler.alone(&source.lenient_text, self.host)? {
            Compiled::Yes(_) => Vec::new(),
            Compiled::No(errors) if errors.iter().any(points_at_code) => errors,
            _ => return self.give_up(),
        };
        if own_errors.is_empty() && keeps_visibility {
            // A file that is laid out so oddly as to refuse the switches may still be right.
            for recipe in [Recipe::whole(outline), Recipe::default()] {
                self.recipe = recipe;
                if let Compiled::Yes(_) = self.follow_the_recipe(Lints::Allowed)?.1 {
                    return Ok(());
                }
            }
        }
        self.salvage(&own_errors)
    }

    /// Sets aside whatever holds an error and compiles again, until what is left is a program.
    fn salvage(&mut self, own_errors: &[Diagnostic]) -> io::Result<()> {
        let mut salvage = Salvage::by_the_outline(self.source, own_errors);
        self.recipe.switched = Step::ALL.into();
        for _ in 0..MOST_COMPILES {
            self.recipe.selection = Some(salvage.selection.clone());
            let (assembly, Compiled::No(errors)) = self.follow_the_recipe(Lints::Allowed)? else {
                break;
            };
            if !salvage.go_by_the_errors(&assembly, errors) {
                break;
            }
        }
        let set_aside = salvage.selection.set_aside.clone();
        self.broken_parts = salvage.into_broken_parts();
        let unclear = boundaries::find(self.source, &set_aside, own_errors, &self.broken_parts);
        self.unsure = Unsure::find(self.source, own_errors, &self.broken_parts).or(unclear);
        self.file_state = match own_errors {
            [] => FileState::InterfaceChanged,
            _ => FileState::CompileError,
        };
        Ok(())
    }

    /// Compiles, and keeps the program if there is one.
    fn follow_the_recipe(&mut self, lints: Lints) -> io::Result<(Assembly<'a>, Compiled)> {
        let (assembly, scratch) = (Assembly::new(self.source, &self.recipe), Scratch::new()?);
        let compiled =
            self.compiler
                .compile(assembly.text(), assembly.target(lints), self.host, &scratch)?;
        match &compiled {
            Compiled::Yes(warnings) => {
                self.warnings = assembly.in_the_file(warnings.clone());
                self.program = Some(Program::new(self.source, self.host, scratch));
            }
            Compiled::No(errors) => {
                let errors = assembly.in_the_file(errors.clone());
                if self.recipe.spare_constants(&self.source.outline, &errors) {
                    return self.follow_the_recipe(lints);
                }
            }
            Compiled::GaveUp => {}
        }
        Ok((assembly, compiled))
    }

    fn give_up(&mut self) -> io::Result<()> {
        self.file_state = FileState::CompileError;
        self.unsure = Some(Unsure::CompilerGaveUp);
        self.broken_parts.push(BrokenPart {
            part: Part::Other,
            line: None,
            why: WhyBroken::CompilerGaveUp,
        });
        Ok(())
    }

    /// The same program with more text in it, for whoever explains it. No verdict rests on this.
    pub fn again_with(
        &self,
        insertions: Vec<Insertion>,
        ending: String,
    ) -> io::Result<Option<Program<'a>>> {
        let recipe = Recipe {
            insertions,
            ending,
            ..self.recipe.clone()
        };
        let (assembly, scratch) = (Assembly::new(self.source, &recipe), Scratch::new()?);
        let target = assembly.target(Lints::Allowed);
        Ok(
            match self
                .compiler
                .compile(assembly.text(), target, self.host, &scratch)?
            {
                Compiled::Yes(_) => Some(Program::new(self.source, self.host, scratch)),
                _ => None,
            },
        )
    }

    /// The index of the fault that keeps a step from being run, if it is broken.
    pub fn broken_part_of(&self, step: Step) -> Option<usize> {
        let mut broken_parts = self.broken_parts.iter();
        broken_parts.position(|broken_part| broken_part.part == Part::Method(step))
    }

    pub fn broken(&self) -> Steps {
        let steps = Step::ALL.into_iter();
        steps
            .filter(|&step| self.broken_part_of(step).is_some())
            .collect()
    }

    /// The steps that can be called without passing a switch.
    pub fn unswitched(&self) -> Steps {
        let mut steps = &Steps::from(Step::ALL) - &self.recipe.switched;
        steps.extend(self.recipe.direct_calls.values());
        steps
    }
}

/// An attribute or a doc comment at the very end is an error, but would attach itself to the probe.
fn ends_with_an_item(source: &Source) -> bool {
    source.outline.tokens.last().is_some_and(|last| {
        let comments = &source.text[last.range().end..];
        ["}", ";"].contains(&&*last.text) && !comments.contains("///") && !comments.contains("/**")
    })
}

/// A compiler that has crashed points at none.
fn points_at_code(error: &Diagnostic) -> bool {
    error.place().is_some() || error.points_elsewhere
}
