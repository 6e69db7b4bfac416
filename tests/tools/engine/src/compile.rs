//! Compiles a student's file into a program that the engine can test. Any item that does not
//! compile is left out, so that the other steps can still be judged.

mod assemble;
mod boundaries;
pub mod broken_part;
pub mod diagnostic;
pub mod recipe;
pub mod rustc;
mod salvage;
pub mod toolchain;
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

/// The most rounds of compiling a file and leaving out the items that have errors. Some compile
/// errors hide all the others, so a file may need one round for each error.
const MOST_COMPILES: usize = 20;

/// The result of compiling a student's file: a program to test, and what had to be left out of it.
pub struct Build<'a> {
    pub source: &'a Source,
    pub file_state: FileState,
    /// The methods and other items that do not compile or differ from what the starter requires, in
    /// the order in which the student should mend them.
    pub broken_parts: Vec<BrokenPart>,
    pub warnings: Vec<Diagnostic>,
    /// The compiled program, or `None` if none could be made even with the faulty items left out.
    pub program: Option<Program<'a>>,
    pub unsure: Option<Unsure>,
    recipe: Recipe,
    compiler: &'a Compiler,
    host: &'a dyn Host,
}

impl Compiler {
    /// Compiles a student's file, and leaves out each item that does not compile or has a changed
    /// header. An `Err` means that the machine has a problem, such as a missing linker. The file's
    /// own errors go into the `Build`.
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

    /// The compile errors that Cargo would show for the file as it stands, with no test code added
    /// and nothing left out.
    pub fn errors_in(&self, source: &Source, host: &dyn Host) -> io::Result<Vec<Diagnostic>> {
        Ok(match self.alone(&source.text, host)? {
            Compiled::No(errors) => errors,
            _ => Vec::new(),
        })
    }

    /// Compiles `text` by itself as a library, with none of the kit's test code added.
    fn alone(&self, text: &str, host: &dyn Host) -> io::Result<Compiled> {
        self.compile(text, Target::Library, host, &Scratch::new()?)
    }

    /// Checks that this machine can compile a file that is known to be valid, both as a program and
    /// as a library, so that a broken machine is not blamed on a student.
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
        // Try the whole file with the kit's test code first, so that a file with no errors needs
        // only one compile.
        if keeps_visibility && ends_with_an_item(source) {
            match self.follow_the_recipe(Lints::AsUsual)?.1 {
                Compiled::Yes(_) => return Ok(()),
                Compiled::GaveUp => return self.give_up(),
                Compiled::No(_) => {}
            }
        }
        // Compile the file by itself, to get the errors that Cargo would show and none about the
        // kit's test code.
        let own_errors = match self.compiler.alone(&source.lenient_text, self.host)? {
            Compiled::Yes(_) => Vec::new(),
            Compiled::No(errors) if errors.iter().any(points_at_code) => errors,
            _ => return self.give_up(),
        };
        if own_errors.is_empty() && keeps_visibility {
            // The file compiles by itself, so it may be right. Try it with lints off, and then
            // without the wrappers that let the kit's right methods replace the student's. An
            // unusual layout can stop those from compiling.
            for recipe in [Recipe::whole(outline), Recipe::default()] {
                self.recipe = recipe;
                if let Compiled::Yes(_) = self.follow_the_recipe(Lints::Allowed)?.1 {
                    return Ok(());
                }
            }
        }
        self.salvage(&own_errors)
    }

    /// Leaves out each item that holds an error and compiles again, until the rest makes a program.
    /// `own_errors` are the errors that the file gives when compiled by itself.
    fn salvage(&mut self, own_errors: &[Diagnostic]) -> io::Result<()> {
        let mut salvage = Salvage::new(self.source, own_errors);
        self.recipe.switched = Step::ALL.into();
        for _ in 0..MOST_COMPILES {
            self.recipe.selection = Some(salvage.selection.clone());
            let (assembly, Compiled::No(errors)) = self.follow_the_recipe(Lints::Allowed)? else {
                break;
            };
            if !salvage.set_aside_by_errors(&assembly, errors) {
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

    /// Compiles the text that `self.recipe` describes, and stores the program if that succeeds.
    fn follow_the_recipe(&mut self, lints: Lints) -> io::Result<(Assembly<'a>, Compiled)> {
        let (assembly, scratch) = (Assembly::new(self.source, &self.recipe), Scratch::new()?);
        let compiled =
            self.compiler
                .compile(assembly.text(), assembly.target(lints), self.host, &scratch)?;
        match &compiled {
            Compiled::Yes(warnings) => {
                self.warnings = assembly.map_to_the_file(warnings.clone());
                self.program = Some(Program::new(self.source, self.host, scratch));
            }
            Compiled::No(errors) => {
                let errors = assembly.map_to_the_file(errors.clone());
                if self
                    .recipe
                    .bypass_switches_in_constants(&self.source.outline, &errors)
                {
                    return self.follow_the_recipe(lints);
                }
            }
            Compiled::GaveUp => {}
        }
        Ok((assembly, compiled))
    }

    /// Records that the compiler exceeded its limits or crashed, so that the file gets no score.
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

    /// Compiles the program again with extra code: `insertions` inside the student's file, and
    /// `ending` after it. The `tutor` crate uses this copy to show a student what a call did, and
    /// no verdict depends on it. Gives `None` if the copy does not compile.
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
        let (compiler, host) = (self.compiler, self.host);
        match compiler.compile(assembly.text(), target, host, &scratch)? {
            Compiled::Yes(_) => Ok(Some(Program::new(self.source, host, scratch))),
            _ => Ok(None),
        }
    }

    /// The index in `broken_parts` of this step's method, or `None` if the method compiles and has
    /// the right header.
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

    /// The steps that the kit cannot always replace with its own right method, because some calls
    /// go straight to the student's method.
    pub fn unswitched(&self) -> Steps {
        let mut steps = &Steps::from(Step::ALL) - &self.recipe.switched;
        steps.extend(self.recipe.direct_calls.values());
        steps
    }
}

/// Whether the file ends with a complete item. An attribute or doc comment left at the very end is
/// a compile error, which appending the kit's test code would hide by giving it something to attach
/// to.
fn ends_with_an_item(source: &Source) -> bool {
    source.outline.tokens.last().is_some_and(|last| {
        let comments = &source.text[last.range().end..];
        ["}", ";"].contains(&&*last.text) && !comments.contains("///") && !comments.contains("/**")
    })
}

/// Whether an error names a place in some code. The output of a compiler that has crashed names
/// none.
fn points_at_code(error: &Diagnostic) -> bool {
    error.place().is_some() || error.points_elsewhere
}
