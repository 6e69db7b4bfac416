//! Files that may be the one to grade, and which of them could be meant.

use engine::Outline;

const STARTER: &str = "/starter/src/lib.rs";

/// The likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Plain,
    /// It defines the puzzle, under a name such as `lib.rs.bak`.
    OddlyNamed,
    /// It has the methods, but the struct is renamed, or hidden by a slip such as an open quote.
    WithoutTheStruct,
}

pub struct Candidate {
    pub path: String,
    pub text: String,
    /// The path in lower case, with a `/` in front.
    key: String,
    is_untouched: bool,
    likeness: Likeness,
}

pub fn is_rust(lower_case_name: &str) -> bool {
    lower_case_name.ends_with(".rs") || lower_case_name.ends_with(".rs.txt")
}

impl Candidate {
    pub fn of(path: &str, text: String) -> Option<Candidate> {
        let key = format!("/{}", path.to_lowercase());
        let outline = Outline::of(if text.contains("EightPuzzle") {
            &text
        } else {
            ""
        });
        let has_methods = text.contains("fn legal_move") && text.contains("empty_row");
        let likeness = match (outline.defines_puzzle(), is_rust(&key)) {
            _ if key.ends_with(STARTER) => Likeness::Plain,
            (true, true) => Likeness::Plain,
            (true, false) if text.contains('\0') => return None,
            (true, false) if key.ends_with(".txt") => Likeness::Plain,
            (true, false) => Likeness::OddlyNamed,
            (false, true) if has_methods => Likeness::WithoutTheStruct,
            _ => return None,
        };
        let (path, is_untouched) = (path.into(), outline.is_untouched());
        Some(Candidate {
            path,
            text,
            key,
            is_untouched,
            likeness,
        })
    }
}

/// If `path` is a starter's file, the top of its project.
pub fn project_of(path: &str) -> Option<String> {
    Some(
        format!("/{}", path.to_lowercase())
            .strip_suffix(STARTER)?
            .into(),
    )
}

/// The different files that could be meant.
pub fn likeliest(mut candidates: Vec<Candidate>, projects: &[String]) -> Vec<Candidate> {
    // In a project the file is the starter's, unless that is untouched and the work may be elsewhere.
    let untouched = candidates.iter().filter(|file| file.is_untouched);
    let untouched: Vec<String> = untouched
        .filter_map(|file| project_of(&file.path))
        .collect();
    candidates.retain(|file| {
        let is_outranked = |top: &String| match file.key.strip_prefix(&format!("{top}/")) {
            Some(rest) => {
                !untouched.contains(top)
                    || rest.starts_with("solution/")
                    || rest.starts_with("tests/")
            }
            None => false,
        };
        file.key.ends_with(STARTER) || !projects.iter().any(is_outranked)
    });
    // A backup is only a rival when the likelier file has no work in it.
    let worked_on = candidates.iter().filter(|file| !file.is_untouched);
    let best = worked_on.map(|file| file.likeness).min();
    candidates.retain(|file| best.is_none_or(|best| file.likeness <= best));
    candidates.sort_by(|a, b| a.text.trim_end().cmp(b.text.trim_end()));
    candidates.dedup_by(|a, b| a.text.trim_end() == b.text.trim_end());
    candidates.sort_by(|a, b| a.path.cmp(&b.path));
    candidates
}
