//! `cargo handout`: what students get.

use super::bundle::{Bundle, remove};
use crate::say;
use anyhow::ensure;
use common::Step;
use engine::Course;
use engine::Outline;
use std::path::Path;
use toml_edit::{Array, value};

const CRATES: [&str; 6] = [
    "starter",
    "tests/coach",
    "tests/common",
    "tests/driver",
    "tests/engine",
    "tests/suite",
];

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    let points = course.points();
    let mut bundle = Bundle::of(&CRATES)?;
    ensure!(
        Outline::of(&bundle.files["starter/src/lib.rs"]).is_untouched(),
        "starter/src/lib.rs has been filled in, so handing it out could give answers away.\n\
         Keep a copy of your work, then put the nine todo!() bodies back: git restore starter/src/lib.rs"
    );
    bundle.copy(&["docs/assignment.md", "docs/playing.md", "docs/mouse.svg"])?;

    let row = |step: Step| {
        format!(
            "| {} | `{}` | {} |",
            step.number(),
            step.name(),
            points.of(step)
        )
    };
    let readme = include_str!("templates/README.md")
        .replace("{{points}}", &Step::ALL.map(row).join("\n"))
        .replace("{{total}}", &points.total().to_string())
        .replace("{{rust}}", env!("CARGO_PKG_RUST_VERSION"));
    bundle.add("README.md", &readme);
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
