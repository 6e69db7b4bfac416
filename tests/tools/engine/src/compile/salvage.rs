//! Chooses what to set aside of a file that does not compile, and notes why.

use super::assemble::{Assembly, Owner};
use super::diagnostic::Diagnostic;
use super::fault::{Cause, Fault, Part};
use super::recipe::Selection;
use super::unpaired;
use crate::source::Source;
use crate::source::doubles::Double;
use crate::source::item::{Item, Role};
use std::collections::BTreeMap;

/// How `rustc` begins an error that is only about a name with no item behind it.
const UNKNOWN_NAME: [&str; 5] = [
    "cannot find",
    "failed to resolve",
    "no method",
    "no function",
    "no associated",
];

pub struct Salvage<'a> {
    source: &'a Source,
    /// What the file gives when it is compiled alone.
    own_errors: &'a [Diagnostic],
    pub selection: Selection,
    faults: Vec<Fault>,
}

impl<'a> Salvage<'a> {
    /// Starts with what the compiler would stop at, or could not see.
    pub fn by_the_outline(source: &'a Source, own_errors: &'a [Diagnostic]) -> Salvage<'a> {
        let mut salvage = Salvage {
            source,
            own_errors,
            selection: Selection::default(),
            faults: Vec::new(),
        };
        salvage.set_aside_copies();
        salvage.set_aside_plain_errors();
        for role in Role::interface() {
            if source.outline.item_for(role).is_none() || source.outline.has_other_visibility(role)
            {
                salvage.put_back(role);
            }
        }
        salvage
    }

    fn set_aside_copies(&mut self) {
        let outline = &self.source.outline;
        for Double {
            name,
            spare,
            counted,
        } in outline.doubles()
        {
            let other_line = outline.line_of(&outline.items[counted]);
            self.selection.set_aside.push(spare);
            self.faults.push(Fault {
                part: Part::Other,
                line: Some(outline.line_of(&outline.items[spare])),
                cause: Cause::Doubled { name, other_line },
            });
        }
    }

    fn set_aside_plain_errors(&mut self) {
        let (source, all) = (self.source, self.own_errors);
        // Only then is the first error surely its own item's fault, which saves a compile.
        let is_laid_out_rightly = self.faults.is_empty()
            && source.outline.has_the_interface()
            && source.outline.items.iter().all(|item| item.is_whole);
        // Later compiles allow every lint, so a lint would not be seen again.
        let is_plain = |error: &Diagnostic| {
            error.is_a_lint() || is_laid_out_rightly && Some(error) == all.first()
        };
        for (index, item) in source.outline.items.iter().enumerate() {
            if self.selection.set_aside.contains(&index) {
                continue;
            }
            let errors = self.own_errors_in(item);
            if errors.iter().any(is_plain) {
                self.set_aside(index, Cause::Errors(errors));
            } else if !item.is_whole {
                self.set_aside(index, Cause::Errors(unpaired::errors(source, item, errors)));
            }
        }
    }

    /// False if nothing more could be set aside.
    pub fn go_by_the_errors(&mut self, assembly: &Assembly, errors: Vec<Diagnostic>) -> bool {
        let items = &self.source.outline.items;
        let mut by_owner: BTreeMap<Owner, Vec<Diagnostic>> = BTreeMap::new();
        // What cannot be parsed also looks changed, but its own error says more.
        let mut unclear = Vec::new();
        for error in errors {
            let owner = assembly.owner_of(&error);
            if let (Owner::Item(index), None) = (owner, error.code.as_deref()) {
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

    /// In the order to mend them. There is at least one.
    pub fn into_faults(mut self) -> Vec<Fault> {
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
                (Cause::Doubled { .. }, _) | (Cause::Errors(_), Part::Helper(_) | Part::Struct) => {
                    2
                }
                (Cause::Errors(_), _) => 3,
                _ => 4,
            };
            (rank, fault.line)
        });
        self.faults
    }
}
