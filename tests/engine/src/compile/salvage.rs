//! Sets aside whatever holds an error and compiles again, until what is left is a program.

use super::Build;
use super::assemble::{Assembly, Owner, Selection};
use super::diagnostic::Diagnostic;
use super::fault::{Cause, Fault, Part};
use super::rustc::{Compiled, Target};
use super::unpaired;
use crate::compile::fault::Soundness;
use crate::compile::rustc::Compiler;
use crate::run::child::Host;
use crate::run::program::Program;
use crate::run::scratch::Scratch;
use crate::source::Source;
use crate::source::item::Item;
use crate::source::item::Role;
use common::Step;
use std::collections::BTreeMap;
use std::io;

/// Some errors hide all the others, so a file may need a compile for each.
const MOST_COMPILES: usize = 20;
const DOUBLED: &str = "E0592";
/// How `rustc` begins an error that is only about a name with no item behind it.
const UNKNOWN_NAME: [&str; 5] = [
    "cannot find",
    "failed to resolve",
    "no method",
    "no function",
    "no associated",
];

/// `errors` are what the file gives when it is compiled alone.
pub fn salvage<'a>(
    compiler: &Compiler,
    source: &'a Source,
    host: &'a dyn Host,
    errors: &[Diagnostic],
) -> io::Result<Build<'a>> {
    let mut salvage = Salvage {
        source,
        own_errors: errors,
        selection: Selection::default(),
        faults: Vec::new(),
    };
    salvage.go_by_the_outline();
    for _ in 0..MOST_COMPILES {
        let (assembly, scratch) = (
            Assembly::with_stand_ins(source, &salvage.selection),
            Scratch::new()?,
        );
        let is_progress =
            match compiler.compile(&assembly, Target::LenientProgram, host, &scratch)? {
                Compiled::Yes(warnings) => {
                    let program = Program::new(source, host, scratch);
                    return Ok(salvage.finish(Some(program), assembly.in_the_file(warnings)));
                }
                Compiled::No(errors) => salvage.go_by_the_errors(&assembly, errors),
                Compiled::GaveUp => false,
            };
        if !is_progress {
            break;
        }
    }
    compiler.check_itself(host)?;
    Ok(salvage.finish(None, Vec::new()))
}

struct Salvage<'a> {
    source: &'a Source,
    own_errors: &'a [Diagnostic],
    selection: Selection,
    faults: Vec<Fault>,
}

impl Salvage<'_> {
    /// Finds what the compiler would stop at, or could not see.
    fn go_by_the_outline(&mut self) {
        let outline = &self.source.outline;
        // Only then is the first error surely its own item's fault, which saves a compile.
        let is_laid_out_rightly =
            outline.has_the_interface() && outline.items.iter().all(|item| item.is_whole);
        let first_error = self.own_errors.first().filter(|_| is_laid_out_rightly);
        for (index, item) in outline.items.iter().enumerate() {
            let own_errors = self.own_errors_in(item);
            let has_the_first_error = first_error.is_some_and(|first| own_errors.contains(first));
            // Later compiles allow every lint, so a lint would not be seen again.
            if has_the_first_error || own_errors.iter().any(Diagnostic::is_a_lint) {
                self.set_aside(index, Cause::Errors(own_errors));
            } else if !item.is_whole {
                self.set_aside(
                    index,
                    Cause::Errors(unpaired::errors(self.source, item, own_errors)),
                );
            }
        }
        for role in Role::interface() {
            if outline.item_for(role).is_none() || outline.has_other_visibility(role) {
                self.put_back(role);
            }
        }
    }

    /// False if nothing more could be set aside.
    fn go_by_the_errors(&mut self, assembly: &Assembly, errors: Vec<Diagnostic>) -> bool {
        let items = &self.source.outline.items;
        let mut by_owner: BTreeMap<Owner, Vec<Diagnostic>> = BTreeMap::new();
        // What is doubled or cannot be parsed also looks changed, but its own error says more.
        let mut unclear = Vec::new();
        for error in errors {
            let owner = assembly.owner_of(&error);
            if let (Owner::Item(index), None | Some(DOUBLED)) = (owner, error.code.as_deref()) {
                unclear.push(items[index].role);
            }
            by_owner.entry(owner).or_default().push(error);
        }
        // A wrong struct makes right methods fail, so they are looked at only once it is put back.
        let is_the_struct = |owner: &Owner| match *owner {
            Owner::Item(index) => items[index].role == Role::Struct,
            owner => owner == Owner::Fields,
        };
        if by_owner.keys().any(is_the_struct) && !self.selection.struct_is_put_back {
            by_owner.retain(|owner, _| is_the_struct(owner));
        }

        let faults_before = self.faults.len();
        for (owner, errors) in by_owner {
            match owner {
                Owner::Fields if !unclear.contains(&Role::Struct) => self.put_back(Role::Struct),
                Owner::Header(step) if !unclear.contains(&Role::Method(step)) => {
                    self.put_back(Role::Method(step))
                }
                Owner::Item(index) => self.set_aside(
                    index,
                    self.cause_of(&items[index], assembly.in_the_file(errors)),
                ),
                _ => {}
            }
        }
        self.faults.len() > faults_before
    }

    fn cause_of(&self, item: &Item, mut errors: Vec<Diagnostic>) -> Cause {
        let needed = errors.iter().find_map(|error| self.fault_behind(error));
        errors.retain(|error| self.fault_behind(error).is_none());
        if let (Some(fault), []) = (needed, &errors[..]) {
            return Cause::Needs(Box::new(fault.clone()));
        }
        // Where the file alone gives the same error, that is the form which Cargo shows.
        let own_errors = self.own_errors_in(item);
        for error in &mut errors {
            let is_same =
                |own: &&Diagnostic| (own.start(), &own.message) == (error.start(), &error.message);
            if let Some(own) = own_errors.iter().find(is_same) {
                *error = own.clone();
            }
        }
        Cause::Errors(errors)
    }

    /// The fault of a helper that has been set aside, if the error is only that it is gone.
    fn fault_behind(&self, error: &Diagnostic) -> Option<&Fault> {
        let helper = Part::Helper(self.source.text[error.place()?.range.clone()].into());
        let fault = self.faults.iter().find(|fault| fault.part == helper);
        fault.filter(|_| {
            UNKNOWN_NAME
                .iter()
                .any(|words| error.message.starts_with(words))
        })
    }

    fn own_errors_in(&self, item: &Item) -> Vec<Diagnostic> {
        let range = self.source.outline.range_of(item);
        let is_inside =
            |error: &&Diagnostic| error.start().is_some_and(|start| range.contains(&start));
        self.own_errors.iter().filter(is_inside).cloned().collect()
    }

    fn line_of(&self, cause: &Cause) -> Option<usize> {
        Some(self.source.line_at(cause.errors().first()?.start()?))
    }

    fn set_aside(&mut self, index: usize, cause: Cause) {
        let outline = &self.source.outline;
        let item = &outline.items[index];
        let line = self.line_of(&cause).or(Some(outline.line_of(item)));
        if let Role::Method(_) | Role::Struct = item.role {
            return self.replace(item.role, line, cause);
        }
        let part = outline
            .name_of(item)
            .map_or(Part::Other, |name| Part::Helper(name.into()));
        self.selection.set_aside.push(index);
        self.faults.push(Fault { part, line, cause });
    }

    fn put_back(&mut self, role: Role) {
        let outline = &self.source.outline;
        let (change, item) = match role {
            Role::Method(step) => (
                outline.change_of_method(step),
                outline.method(step).or(outline.remains_of(step)),
            ),
            _ => (outline.change_of_struct(), outline.item_for(role)),
        };
        self.replace(
            role,
            item.map(|item| outline.line_of(item)),
            Cause::Changed(change),
        );
    }

    /// Gives a step its stand-in, or puts the struct back, unless that has been done.
    fn replace(&mut self, role: Role, line: Option<usize>, cause: Cause) {
        let (part, is_new) = match role {
            Role::Method(step) => (Part::Method(step), self.selection.broken.insert(step)),
            _ => (
                Part::Struct,
                !std::mem::replace(&mut self.selection.struct_is_put_back, true),
            ),
        };
        if is_new {
            let items = self.source.outline.items.iter().enumerate();
            let replaced = items.filter(|(_, item)| item.role == role);
            self.selection
                .set_aside
                .extend(replaced.map(|(index, _)| index));
            self.faults.push(Fault { part, line, cause });
        }
    }

    fn finish<'p>(mut self, program: Option<Program<'p>>, warnings: Vec<Diagnostic>) -> Build<'p> {
        if self.faults.is_empty() {
            // What was wrong lay between the items, such as a block's missing brace.
            let cause = match self.own_errors {
                [] => Cause::Clash,
                errors => Cause::Errors(errors.to_vec()),
            };
            self.faults.push(Fault {
                part: Part::Other,
                line: self.line_of(&cause),
                cause,
            });
        }
        // A changed interface or a broken helper causes errors elsewhere, so it is mended first.
        self.faults.sort_by_key(|fault| {
            let rank = match (&fault.cause, &fault.part) {
                (Cause::Changed(_), Part::Struct) => 0,
                (Cause::Changed(_), _) if fault.line.is_some() => 1,
                (Cause::Errors(_), Part::Helper(_) | Part::Struct) => 2,
                (Cause::Errors(_), _) => 3,
                _ => 4,
            };
            (rank, fault.line)
        });
        let soundness = match self.own_errors {
            [] => Soundness::InterfaceChanged,
            _ => Soundness::CompileError,
        };
        Build {
            soundness,
            faults: self.faults,
            warnings,
            program,
            switched: Step::ALL.into(),
        }
    }
}
