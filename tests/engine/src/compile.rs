//! Turns a file into a program. Whatever does not compile is set aside, so that the rest can be judged.

mod assemble;
pub mod diagnostic;
pub mod fault;
pub mod rustc;
mod salvage;
pub mod unpaired;

use crate::compile::rustc::Compiler;
use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::scratch::Scratch;
use crate::source::Source;
use crate::source::interface::skeleton;
use crate::source::item::Role;
use assemble::Assembly;
use common::Step;
use common::Steps;
use diagnostic::Diagnostic;
use fault::{Cause, Fault, Part, Soundness};
use rustc::{Compiled, Target};
use std::io;

pub struct Build<'a> {
    pub soundness: Soundness,
    /// In the order to mend them.
    pub faults: Vec<Fault>,
    pub warnings: Vec<Diagnostic>,
    /// `None` if setting things aside did not help.
    pub program: Option<Program<'a>>,
    /// The methods that the program can give stand-ins.
    pub switched: Steps,
}

impl Build<'_> {
    /// Which of the faults keeps a step from being run, if it is broken.
    pub fn fault_of(&self, step: Step) -> Option<usize> {
        let mut faults = self.faults.iter();
        let own = faults.position(|fault| fault.part == Part::Method(step));
        own.or(self.program.is_none().then_some(0))
    }
}

impl Compiler {
    /// An error is a fault of the machine, never of the file.
    pub fn build<'a>(&self, source: &'a Source, host: &'a dyn Host) -> io::Result<Build<'a>> {
        let outline = &source.outline;
        // A lint that is made an error might judge a renamed method differently.
        if outline.has(&["deny"]) || outline.has(&["forbid"]) {
            return self.build_switched(source, host, Steps::new());
        }
        let called = Step::ALL
            .into_iter()
            .flat_map(|step| outline.steps_within_reach_of(step));
        self.build_switched(source, host, called.collect())
    }

    /// The errors that Cargo would give for the file. It is not linked, and nothing is set aside.
    pub fn errors_in(&self, source: &Source, host: &dyn Host) -> io::Result<Vec<Diagnostic>> {
        match self.compile(
            &Assembly::alone(source),
            Target::Library,
            host,
            &Scratch::new()?,
        )? {
            Compiled::No(errors) => Ok(errors),
            _ => Ok(Vec::new()),
        }
    }

    fn build_switched<'a>(
        &self,
        source: &'a Source,
        host: &'a dyn Host,
        switched: Steps,
    ) -> io::Result<Build<'a>> {
        let keeps_visibility = keeps_visibility(source);
        let try_joined = |target, switched: &Steps| -> io::Result<Result<Build<'a>, Compiled>> {
            let (assembly, scratch) = (Assembly::as_it_is(source, switched), Scratch::new()?);
            Ok(match self.compile(&assembly, target, host, &scratch)? {
                Compiled::Yes(warnings) => Ok(Build {
                    soundness: Soundness::Sound,
                    faults: Vec::new(),
                    warnings: assembly.in_the_file(warnings),
                    program: Some(Program::new(source, host, scratch)),
                    switched: switched.clone(),
                }),
                failed => Err(failed),
            })
        };
        if keeps_visibility && ends_with_an_item(source) {
            match try_joined(Target::Program, &switched)? {
                Ok(build) => return Ok(build),
                Err(Compiled::GaveUp) => return self.given_up(host),
                Err(_) => {}
            }
        }
        // Alone, the file gives the errors that Cargo would, and none about the probe.
        let alone = Assembly::alone(source);
        let errors = match self.compile(&alone, Target::Library, host, &Scratch::new()?)? {
            Compiled::Yes(_) => Vec::new(),
            Compiled::No(errors) if errors.iter().any(points_at_code) => errors,
            _ => return self.given_up(host),
        };
        // The student's own lints, such as `forbid(warnings)`, are not meant for the probe.
        if errors.is_empty()
            && keeps_visibility
            && let Ok(build) = try_joined(Target::LenientProgram, &Steps::new())?
        {
            return Ok(build);
        }
        salvage::salvage(self, source, host, &errors)
    }

    /// A sound file again, with a stand-in ready behind each method. `None` if it will not take them.
    pub(crate) fn build_with_stand_ins<'a>(
        &self,
        source: &'a Source,
        host: &'a dyn Host,
    ) -> io::Result<Option<Program<'a>>> {
        let (assembly, scratch) = (Assembly::of_sound_file(source), Scratch::new()?);
        match self.compile(&assembly, Target::LenientProgram, host, &scratch)? {
            Compiled::Yes(_) => Ok(Some(Program::new(source, host, scratch))),
            _ => self.check_itself(host).map(|()| None),
        }
    }

    fn given_up<'a>(&self, host: &dyn Host) -> io::Result<Build<'a>> {
        self.check_itself(host)?;
        Ok(Build {
            soundness: Soundness::CompileError,
            faults: vec![Fault {
                part: Part::Other,
                line: None,
                cause: Cause::CompilerGaveUp,
            }],
            warnings: Vec::new(),
            program: None,
            switched: Steps::new(),
        })
    }

    /// Makes every kind of compile on a file that is known to be right, so that a broken machine
    /// is not blamed on a student.
    pub fn check_itself(&self, host: &dyn Host) -> io::Result<()> {
        let source = Source::new("a trial", &skeleton("panic!()"));
        for (assembly, target) in [
            (Assembly::of_sound_file(&source), Target::LenientProgram),
            (Assembly::alone(&source), Target::Library),
        ] {
            self.compile(&assembly, target, host, &Scratch::new()?)?
                .or_blame_the_machine()?;
        }
        Ok(())
    }
}

fn keeps_visibility(source: &Source) -> bool {
    !Role::interface().any(|role| source.outline.has_other_visibility(role))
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
