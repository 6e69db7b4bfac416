//! `cargo handout`: what students get.

use super::bundle::{Bundle, remove};
use crate::kit::SOLUTION;
use crate::terminal::say;
use anyhow::{Context, ensure};
use common::text::decode;
use engine::{Course, Source};
use std::fs;
use std::path::Path;
use toml_edit::{Array, value};

const CRATES: [&str; 8] = [
    "starter",
    "tests/coach",
    "tests/common",
    "tests/driver",
    "tests/engine",
    "tests/engine/harness",
    "tests/suite",
    "tests/tutor",
];

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    let mut bundle = Bundle::of(&CRATES)?;
    let starter = Source::new("the starter", &bundle.files[Source::AT_HOME]);
    ensure!(
        starter.outline.is_untouched(&[]),
        "starter/src/lib.rs has been filled in, so handing it out could give answers away.\n\
         Keep a copy of your work, then put the nine todo!() bodies back: git restore starter/src/lib.rs"
    );
    bundle.copy(&[
        "docs/assignment.md",
        "docs/rust.md",
        "docs/playing.md",
        "docs/mouse.svg",
    ])?;

    if !course.given.is_empty() {
        let solution = fs::read(crate::kit::top().join(SOLUTION));
        let solution = solution
            .with_context(|| format!("Restore the kit's {SOLUTION}, which cannot be read"))?;
        let solution = Source::new(SOLUTION, &decode(&solution));
        bundle.add(
            Source::AT_HOME,
            &starter.with_given(&solution, &course.given),
        );
    }
    bundle.add(Course::FILE, &super::course_file(course));
    bundle.add("README.md", &super::readme::of(course));
    bundle.add(
        ".github/workflows/coach.yml",
        include_str!("templates/coach.yml"),
    );
    bundle.add(".cargo/config.toml", include_str!("templates/config.toml"));
    bundle.add(".gitignore", "/target\n.DS_Store\n");

    // There is one puzzle here, so `cargo test` tests the starter and `cargo run` plays it.
    bundle.edit("Cargo.toml", |manifest| {
        manifest["workspace"]["default-members"] =
            value(Array::from_iter(["starter", "tests/driver"]));
    })?;
    bundle.files.remove("tests/driver/src/bin/reference.rs");
    bundle.edit("tests/driver/Cargo.toml", |manifest| {
        manifest.remove("features");
        remove(&mut manifest["dependencies"], |name| name == "solution");
        manifest["dependencies"]["starter"]["optional"] = value(false);
        manifest["bin"][0]["path"] = value("src/bin/play.rs");
        if let Some(binaries) = manifest["bin"].as_array_of_tables_mut() {
            binaries.retain(|binary| !binary.contains_key("required-features"));
        }
    })?;

    bundle.write(out, "eight-puzzle/")?;
    say(&format!(
        "Wrote the handout to {}. Students start from its README.md.",
        out.display()
    ));
    Ok(())
}
