//! Chooses what to set aside of a file that does not compile, and notes why.

use super::assemble::{Assembly, Owner};
use super::broken_part::{BrokenPart, Part, WhyBroken};
use super::diagnostic::Diagnostic;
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
    broken_parts: Vec<BrokenPart>,
}

impl<'a> Salvage<'a> {
    /// Starts with what the compiler would stop at, or could not see.
    pub fn by_the_outline(source: &'a Source, own_errors: &'a [Diagnostic]) -> Salvage<'a> {
        let mut salvage = Salvage {
            source,
            own_errors,
            selection: Selection::default(),
            broken_parts: Vec::new(),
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
            self.broken_parts.push(BrokenPart {
                part: Part::Other,
                line: Some(outline.line_of(&outline.items[spare])),
                why: WhyBroken::Doubled { name, other_line },
            });
        }
    }

    fn set_aside_plain_errors(&mut self) {
        let (source, all) = (self.source, self.own_errors);
        // Only then is the first error surely its own item's fault, which saves a compile.
        let is_laid_out_rightly = self.broken_parts.is_empty()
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
                self.set_aside(index, WhyBroken::Errors(errors));
            } else if !item.is_whole {
                self.set_aside(
                    index,
                    WhyBroken::Errors(unpaired::errors(source, item, errors)),
                );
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

        let broken_before = self.broken_parts.len();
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
        self.broken_parts.len() > broken_before
    }

    fn cause_of(&self, item: &Item, mut errors: Vec<Diagnostic>) -> WhyBroken {
        let needed = errors
            .iter()
            .find_map(|error| self.broken_part_behind(error));
        errors.retain(|error| self.broken_part_behind(error).is_none());
        if let (Some(broken_part), []) = (needed, &errors[..]) {
            return WhyBroken::Needs(Box::new(broken_part.clone()));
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
        WhyBroken::Errors(errors)
    }

    /// The fault of a helper that has been set aside, if the error is only that it is gone.
    fn broken_part_behind(&self, error: &Diagnostic) -> Option<&BrokenPart> {
        let helper = Part::Helper(self.source.text[error.place()?.range.clone()].into());
        let broken_part = self
            .broken_parts
            .iter()
            .find(|broken_part| broken_part.part == helper);
        broken_part.filter(|_| {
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

    fn line_of(&self, why: &WhyBroken) -> Option<usize> {
        Some(self.source.line_at(why.errors().first()?.start()?))
    }

    fn set_aside(&mut self, index: usize, why: WhyBroken) {
        let outline = &self.source.outline;
        let item = &outline.items[index];
        let line = self.line_of(&why).or(Some(outline.line_of(item)));
        if let Role::Method(_) | Role::Struct = item.role {
            return self.replace(item.role, line, why);
        }
        let part = outline
            .name_of(item)
            .map_or(Part::Other, |name| Part::Helper(name.into()));
        self.selection.set_aside.push(index);
        self.broken_parts.push(BrokenPart { part, line, why });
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
            WhyBroken::Changed(change),
        );
    }

    /// Gives a step its stand-in, or puts the struct back, unless that has been done.
    fn replace(&mut self, role: Role, line: Option<usize>, why: WhyBroken) {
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
            self.broken_parts.push(BrokenPart { part, line, why });
        }
    }

    /// In the order to mend them. There is at least one.
    pub fn into_broken_parts(mut self) -> Vec<BrokenPart> {
        if self.broken_parts.is_empty() {
            // What was wrong lay between the items, such as a block's missing brace.
            let why = match self.own_errors {
                [] => WhyBroken::Clash,
                errors => WhyBroken::Errors(errors.to_vec()),
            };
            self.broken_parts.push(BrokenPart {
                part: Part::Other,
                line: self.line_of(&why),
                why,
            });
        }
        // A changed interface or a broken helper causes errors elsewhere, so it is mended first.
        self.broken_parts.sort_by_key(|broken_part| {
            let rank = match (&broken_part.why, &broken_part.part) {
                (WhyBroken::Changed(_), Part::Struct) => 0,
                (WhyBroken::Changed(_), _) if broken_part.line.is_some() => 1,
                (WhyBroken::Doubled { .. }, _)
                | (WhyBroken::Errors(_), Part::Helper(_) | Part::Struct) => 2,
                (WhyBroken::Errors(_), _) => 3,
                _ => 4,
            };
            (rank, broken_part.line)
        });
        self.broken_parts
    }
}
