//! Tells a student's own work from what was handed out.

use common::Step;
use engine::Outline;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Authorship {
    Student,
    /// A method that the course ships written.
    Given,
    /// A method that is still one `todo!()`.
    Stub,
    /// The struct, and the starter's lines above and below the puzzle.
    Frame,
}

pub fn authorship(outline: &Outline, item: &Item, given: &[Step]) -> Authorship {
    let is = |words: &[&str]| tokens::start_with(outline.header_of(item), words);
    match item.role {
        Role::Method(step) if given.contains(&step) => Authorship::Given,
        Role::Method(_) if is_bare_stub(outline, item) => Authorship::Stub,
        Role::Struct => Authorship::Frame,
        Role::Other if is(&["use", "std", ":", ":", "fmt", ";"]) => Authorship::Frame,
        Role::Other if is(&["suite", ":", ":", "shared_tests"]) => Authorship::Frame,
        _ => Authorship::Student,
    }
}

/// Some students write their code between the brackets of the `todo!`, and that is work.
fn is_bare_stub(outline: &Outline, item: &Item) -> bool {
    let mut after_its_name = outline.body_of(item).iter().skip(1);
    outline.is_stub(item) && after_its_name.all(|token| token.kind != Kind::Word)
}
