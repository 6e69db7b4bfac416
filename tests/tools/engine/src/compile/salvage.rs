//! Chooses which items to leave out of a file that does not compile, so that the rest can be
//! tested, and records what is wrong with each.

use super::assemble::{Assembly, Owner};
use super::broken_part::{BrokenPart, Part, WhyBroken};
use super::diagnostic::Diagnostic;
use super::recipe::Selection;
use super::unpaired;
use crate::source::Source;
use crate::source::item::{Item, Role};
use std::collections::BTreeMap;

/// The opening words of `rustc`'s errors about a name that is not defined.
const UNKNOWN_NAME: [&str; 5] = [
    "cannot find",
    "failed to resolve",
    "no method",
    "no function",
    "no associated",
];

/// The progress of rescuing a file that does not compile: which items have been left out so far,
/// and why.
pub struct Salvage<'a> {
    source: &'a Source,
    /// The errors that the student's file gives when compiled by itself, without the kit's test
    /// code.
    own_errors: &'a [Diagnostic],
    pub selection: Selection,
    broken_parts: Vec<BrokenPart>,
}

impl<'a> Salvage<'a> {
    /// Starts by leaving out of the build what is known to be faulty without another compile: extra
    /// copies of an item, items with unpaired brackets or with errors that are surely their own,
    /// and methods that are missing or have lost their `pub`.
    pub fn new(source: &'a Source, own_errors: &'a [Diagnostic]) -> Salvage<'a> {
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
        for duplicate in outline.duplicates() {
            let (name, spare) = (duplicate.name, duplicate.spare);
            let other_line = outline.line_of(&outline.items[duplicate.counted]);
            self.selection.set_aside.push(spare);
            self.broken_parts.push(BrokenPart {
                part: Part::Other,
                line: Some(outline.line_of(&outline.items[spare])),
                why: WhyBroken::Doubled { name, other_line },
            });
        }
    }

    /// Leaves out of the build each item that has an unpaired bracket, or an error that is surely
    /// the item's own.
    fn set_aside_plain_errors(&mut self) {
        let (source, all) = (self.source, self.own_errors);
        // If the headers, struct and brackets are all in order, the file's first error cannot be
        // caused by another item. Its item can be left out at once, which saves a compile.
        let is_laid_out_rightly = self.broken_parts.is_empty()
            && source.outline.has_the_interface()
            && source.outline.items.iter().all(|item| item.is_whole);
        // An error from a lint must be acted on here, because later compiles switch all lints off.
        let is_plain = |error: &Diagnostic| {
            error.is_a_lint() || (is_laid_out_rightly && Some(error) == all.first())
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

    /// Leaves out of the build, or replaces, each item of the student's file that these compile
    /// errors point at. Returns false if that changed nothing, so that compiling again would not
    /// help.
    pub fn set_aside_by_errors(&mut self, assembly: &Assembly, errors: Vec<Diagnostic>) -> bool {
        let items = &self.source.outline.items;
        let mut by_owner: BTreeMap<Owner, Vec<Diagnostic>> = BTreeMap::new();
        // An item with a syntax error can also look as if its header had changed. List such items,
        // so that they are reported for the syntax error, which tells the student more.
        let mut unclear = Vec::new();
        for error in errors {
            let owner = assembly.owner_of(&error);
            if let (Owner::Item(index), None) = (owner, error.code.as_deref()) {
                unclear.push(items[index].role);
            }
            by_owner.entry(owner).or_default().push(error);
        }
        // A wrong struct causes errors in right methods. So if the struct has errors, ignore all
        // others until the starter's struct has replaced the student's.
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
                    self.why_broken(&items[index], assembly.map_to_the_file(errors)),
                ),
                _ => {}
            }
        }
        self.broken_parts.len() > broken_before
    }

    /// Why an item with these errors does not compile: because it uses a faulty helper that was
    /// left out of the build, or else because of errors of its own.
    fn why_broken(&self, item: &Item, mut errors: Vec<Diagnostic>) -> WhyBroken {
        let needed = errors
            .iter()
            .find_map(|error| self.broken_part_behind(error));
        errors.retain(|error| self.broken_part_behind(error).is_none());
        if let (Some(broken_part), []) = (needed, &errors[..]) {
            return WhyBroken::Needs(Box::new(broken_part.clone()));
        }
        // If the file gives the same error when compiled by itself, use that version, since it is
        // what the student sees from Cargo.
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

    /// The student's faulty helper that explains this error, if the error only says that the
    /// helper's name is unknown because the helper was left out of the build.
    fn broken_part_behind(&self, error: &Diagnostic) -> Option<&BrokenPart> {
        let helper = Part::Helper(self.source.text[error.place()?.range.clone()].into());
        let begins_with = |words: &&str| error.message.starts_with(words);
        if !UNKNOWN_NAME.iter().any(begins_with) {
            return None;
        }
        self.broken_parts.iter().find(|it| it.part == helper)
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

    /// Replaces a method or the struct that is missing or changed, and records how it differs from
    /// the starter's.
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

    /// Replaces a method with the kit's own right version, or the struct with the starter's, and
    /// records why. Does nothing if it has already been replaced.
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

    /// Everything that was found not to compile or to have been changed, in the order in which the
    /// student should mend them. The list is never empty.
    pub fn into_broken_parts(mut self) -> Vec<BrokenPart> {
        if self.broken_parts.is_empty() {
            // No item was to blame, so the mistake is between items, such as an `impl` with no
            // closing brace.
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
        // A changed struct or header, or a helper that does not compile, causes errors elsewhere,
        // so those come first.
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
