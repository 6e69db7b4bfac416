//! Tells a student's own work from what was handed out.

use common::Steps;
use engine::item::Item;
use engine::item::Role;
use engine::tokens::{self, Kind};
use engine::{Course, Outline};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Student,
    /// A method that the course ships written.
    Given,
    /// A method that is still one `todo!()`.
    Stub,
    /// The struct, and the starter's lines above and below the puzzle.
    Frame,
}

/// The steps that came written.
pub fn given_steps(course: &Course) -> Steps {
    course.given.iter().copied().collect()
}

pub fn origin(outline: &Outline, item: &Item, given: &Steps) -> Origin {
    let is = |words: &[&str]| tokens::start_with(outline.header_of(item), words);
    match item.role {
        Role::Method(step) if given.contains(&step) => Origin::Given,
        Role::Method(_) if is_bare_stub(outline, item) => Origin::Stub,
        Role::Struct => Origin::Frame,
        Role::Other if is(&["use", "std", ":", ":", "fmt", ";"]) => Origin::Frame,
        Role::Other if is(&["suite", ":", ":", "shared_tests"]) => Origin::Frame,
        _ => Origin::Student,
    }
}

/// Some students write their code between the brackets of the `todo!`, and that is work.
fn is_bare_stub(outline: &Outline, item: &Item) -> bool {
    let mut after_its_name = outline.body_of(item).iter().skip(1);
    outline.is_stub(item) && after_its_name.all(|token| token.kind != Kind::Word)
}
