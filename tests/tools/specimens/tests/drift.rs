//! Tests that the starter and the solution have not drifted apart: their struct, headers and
//! documentation must be the same. The methods' bodies may differ.

use std::fs;

/// The lines that the starter and the solution must share: the documentation, the struct and the
/// methods' headers. A `# Panics` section is left out, since only the solution has those.
fn interface(text: &str) -> Vec<String> {
    let (mut kept, mut docs) = (Vec::new(), Vec::new());
    let (mut in_struct, mut in_panics) = (false, false);
    for line in text.lines() {
        let code = line.trim();
        let mut methods = common::Step::ALL.iter();
        let is_header = methods.any(|step| code.contains(&format!("fn {}(", step.method())));
        in_struct |= code.starts_with("pub struct EightPuzzle");
        if code.starts_with("//!") {
            kept.push(code.to_string());
        } else if code.starts_with("///") || code.starts_with("#[derive") {
            in_panics |= code == "/// # Panics";
            docs.extend((!in_panics && code != "///").then(|| code.to_string()));
        } else {
            if in_struct || is_header || code.starts_with("impl fmt::Display") {
                kept.append(&mut docs);
                kept.push(code.split_inclusive('{').next().unwrap_or(code).into());
            }
            docs.clear();
            in_struct &= code != "}";
            in_panics = false;
        }
    }
    kept
}

#[test]
fn the_starter_has_the_fields_headers_and_documentation_of_the_solution() {
    // `starter.txt` is the copy of the starter that `cargo coach restore` reads.
    for name in ["starter/src/lib.rs", "tests/tools/coach/src/starter.txt"] {
        let starter = fs::read_to_string(specimens::workspace().join(name)).unwrap();
        let (starter, solution) = (interface(&starter), interface(&specimens::solution()));
        for (in_starter, in_solution) in starter.iter().zip(&solution) {
            assert_eq!(in_starter, in_solution, "{name}, then the solution");
        }
        assert_eq!(starter.len(), solution.len());
    }
}

#[test]
fn a_change_to_any_of_them_counts_as_drift_but_a_body_does_not() {
    let original = interface(&specimens::solution());
    for edit in [
        "swap: moves: u32, => moves: u64,",
        "swap: get_moves(&self) => get_moves(&mut self)",
        "swap: Is the game won? => Won?",
        "swap: Debug, Clone => Debug",
        "swap: A move slides => A move pushes",
    ] {
        assert_ne!(interface(&specimens::edited(edit)), original, "{edit}");
    }
    assert_eq!(interface(&specimens::untouched()), original);
}
