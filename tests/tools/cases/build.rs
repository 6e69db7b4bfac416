//! Makes the files in `tests/steps` callable from the coach and the grader.
//!
//! Rust drops a `#[test]` function from any build but a test's. So this copies each step's file
//! without those marks, line for line, and lists the functions that had one.

use std::path::Path;
use std::{env, fs, io};

const STEPS: &str = "../../steps";
const MARK: &str = "#[test]";
/// Takes the place of a mark, where a blank line would part a function from its documentation.
const HARMLESS: &str = "#[inline(never)]";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={STEPS}");
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    let out = Path::new(&out);
    let (mut modules, mut lists, mut mounts) = (String::new(), String::new(), String::new());
    for (index, module) in step_modules()?.iter().enumerate() {
        let file = format!("{module}.rs");
        let text = fs::read_to_string(Path::new(STEPS).join(&file))?;
        let (copy, names) = without_marks(&file, &text);
        let names = names.join(" ");
        let copy = format!("{copy}crate::steps::list_tests!({names});\n");
        fs::write(out.join(&file), copy)?;
        modules += &format!("mod {module};\n");
        lists += &format!("{module}::TESTS, ");
        mounts += &format!("$crate::mount_step!({index} {module} {names});\n");
    }
    let steps = format!(
        "{modules}
        const TESTS: [&[Test]; 9] = [{lists}];

        #[doc(hidden)]
        #[macro_export]
        macro_rules! mount_every_step {{ () => {{ {mounts} }}; }}"
    );
    fs::write(out.join("steps.rs"), steps)
}

/// `step1_empty` to `step9_display`, in order.
fn step_modules() -> io::Result<Vec<String>> {
    let mut modules = Vec::new();
    for entry in fs::read_dir(STEPS)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        match name.strip_suffix(".rs") {
            Some(module) if module.starts_with("step") => modules.push(module.to_string()),
            Some(module) if module != "helpers" && !module.starts_with('.') => {
                println!("cargo::error=tests/steps/{name} is never run. Use a step's own file.");
            }
            _ => {}
        }
    }
    modules.sort();
    if modules.len() != 9 {
        let found = modules.join(", ");
        println!("cargo::error=tests/steps must hold one file for each of nine steps: {found}.");
    }
    Ok(modules)
}

/// The text without its marks, and the name of the function after each.
fn without_marks(file: &str, text: &str) -> (String, Vec<String>) {
    let (mut copy, mut names) = (String::new(), Vec::new());
    let mut is_marked = false;
    for line in text.lines() {
        let code = line.split("//").next().unwrap_or_default();
        if code.contains("#[ignore") || code.contains("#[should_panic") {
            println!(
                "cargo::error=tests/steps/{file}: a shared test always runs, and must not panic. \
                 Remove {}, or the whole test.",
                code.trim()
            );
        }
        is_marked |= code.contains(MARK);
        if is_marked && let Some((_, rest)) = code.split_once("fn ") {
            names.extend(rest.split('(').next().map(String::from));
            is_marked = false;
        }
        copy += &line.replace(MARK, HARMLESS);
        copy += "\n";
    }
    (copy, names)
}
