//! `cargo handout`, which writes the project that students receive.

use super::bundle::{Bundle, Package, remove};
use super::{course_file, leaks, links, readme, solution};
use crate::kit::SOLUTION;
use crate::terminal::say;
use anyhow::ensure;
use engine::{Course, MARKING_RUST_FILE, RUST_VERSION, Source};
use std::path::Path;
use toml_edit::{Array, value};

const CRATES: [&str; 12] = [
    "starter",
    "starter/sketch",
    "tests/common",
    "tests/driver",
    "tests/starter_text",
    "tests/suite",
    "tests/tools/cases",
    "tests/tools/cases/test_attribute",
    "tests/tools/coach",
    "tests/tools/engine",
    "tests/tools/engine/harness",
    "tests/tools/tutor",
];
/// The coach's copy of the starter, from which `cargo coach restore` restores a student's file.
const COACHS_STARTER: &str = "tests/tools/coach/src/starter.txt";

pub fn write(out: &Path, course: &Course) -> anyhow::Result<()> {
    let solution = solution::read()?;
    ensure!(
        solution.is_some() || course.given.is_empty(),
        "The given steps are taken from {SOLUTION}, which is missing. Put it back."
    );
    let mut bundle = Bundle::with_crates(&CRATES)?;
    bundle.copy("starter/sketch/main.rs")?;
    bundle.copy("tests/steps/last_lines.rs")?;
    bundle.copy(Source::STARTER_PATH)?;
    bundle.add(Course::FILE, &course_file::text(course));
    bundle.add(MARKING_RUST_FILE, &format!("{RUST_VERSION}\n"));
    let workflow = include_str!("templates/coach.yml");
    bundle.add(".github/workflows/coach.yml", workflow);
    bundle.add(".cargo/config.toml", include_str!("templates/config.toml"));
    let editor_settings = include_str!("templates/settings.json");
    bundle.add(".vscode/settings.json", editor_settings);
    // `.ignore` hides the tools from a search in an editor that uses ripgrep. Git does not read it.
    bundle.add(".ignore", "/tests/tools\n");
    bundle.add(".gitignore", "/target\n.DS_Store\n*.bak\n");
    bundle.add("README.md", &readme::text(course));
    leave_one_puzzle(&mut bundle)?;
    links::follow(&mut bundle, "README.md")?;

    let starter = Source::new(Source::STARTER_PATH, &bundle.text(Source::STARTER_PATH));
    bundle.add(COACHS_STARTER, &starter.text);
    if let Some(solution) = &solution {
        // Look for leaked answers before the steps that the course gives away are written into the
        // starter, so that a line number in the error is right for the starter on disk.
        leaks::refuse(&bundle, solution, &course.given)?;
        let with_given = starter.with_given(solution, &course.given);
        bundle.add(Source::STARTER_PATH, &with_given);
        bundle.add(COACHS_STARTER, &with_given);
    }
    ensure!(
        starter.outline.is_untouched(&[]),
        "starter/src/lib.rs has been filled in, so handing it out could give answers away.\n\
         Move your work to a file of its own, and leave only the nine methods, each with a todo!()."
    );
    solution::check()?;

    bundle.write(out, Package::Handout)?;
    say(&format!(
        "Wrote the handout to {}, for {} points in all. Students start from its README.md.",
        out.display(),
        course.max_score()
    ));
    Ok(())
}

/// Removes the solution from the handout's manifests, so that a plain `cargo test` tests the
/// starter and `cargo run` plays it.
fn leave_one_puzzle(bundle: &mut Bundle) -> anyhow::Result<()> {
    bundle.edit("Cargo.toml", |manifest| {
        let members: Array = ["starter", "tests/driver"].into_iter().collect();
        manifest["workspace"]["default-members"] = value(members);
    })?;
    bundle.files.remove("tests/driver/src/bin/reference.rs");
    bundle.edit("tests/driver/Cargo.toml", |manifest| {
        manifest.remove("features");
        remove(&mut manifest["dependencies"], |name| name == "solution");
        manifest["dependencies"]["starter"]["optional"] = value(false);
        manifest["dependencies"]["starter-text"]["optional"] = value(false);
        // The game's crate, `tests/driver`, gets no docs, or `cargo doc --open` would show its page
        // and not the student's.
        manifest["lib"]["doc"] = value(false);
        manifest["bin"][0]["path"] = value("src/bin/play.rs");
        if let Some(binaries) = manifest["bin"].as_array_of_tables_mut() {
            binaries.retain(|binary| !binary.contains_key("required-features"));
        }
    })
}
