//! Files that may be the one to grade, and which of them could be meant.

use super::search::Submission;
use engine::Outline;

const STARTER: &str = "/starter/src/lib.rs";
const BACKUP_WORDS: [&str; 8] = [
    "old", "backup", "bak", "copy", "orig", "original", "prev", "previous",
];

/// The likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Plain,
    /// It has the methods, but the struct is renamed, or hidden by a slip such as an open quote.
    WithoutTheStruct,
    /// It has a name such as `lib_old.rs` or `lib.rs.bak`.
    Backup,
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
            (true, false) => Likeness::Backup,
            (false, true) if has_methods => Likeness::WithoutTheStruct,
            _ => return None,
        };
        let likeness = if is_named_as_a_backup(&key) {
            Likeness::Backup
        } else {
            likeness
        };
        let (path, is_untouched) = (path.into(), outline.is_untouched(&[]));
        Some(Candidate {
            path,
            text,
            key,
            is_untouched,
            likeness,
        })
    }
}

fn is_named_as_a_backup(key: &str) -> bool {
    let name = key.rsplit('/').next().unwrap_or_default();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| BACKUP_WORDS.contains(&word.trim_start_matches("lib")))
}

/// If `path` is a starter's file, the top of its project.
pub fn project_of(path: &str) -> Option<String> {
    Some(
        format!("/{}", path.to_lowercase())
            .strip_suffix(STARTER)?
            .into(),
    )
}

pub struct Choice {
    /// The different files that could be meant.
    pub likeliest: Vec<Submission>,
    /// A remark on each other version of the puzzle.
    pub outranked: Vec<String>,
}

/// `projects` holds the top of each whole project.
pub fn choose(mut candidates: Vec<Candidate>, projects: &[String]) -> Choice {
    let is_in = |file: &Candidate, top: &str, folder: &str| {
        !file.key.ends_with(STARTER) && file.key.starts_with(&format!("{top}/{folder}"))
    };
    candidates.retain(|file| {
        let is_the_kits =
            |top: &String| is_in(file, top, "solution/") || is_in(file, top, "tests/");
        !projects.iter().any(is_the_kits)
    });
    // In a project the file is the starter's, unless that is untouched.
    let untouched = candidates.iter().filter(|file| file.is_untouched);
    let untouched: Vec<String> = untouched
        .filter_map(|file| project_of(&file.path))
        .collect();
    let (mut others, mut likeliest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|file| {
        let mut settled = projects.iter().filter(|top| !untouched.contains(top));
        settled.any(|top| is_in(file, top, ""))
    });
    // Any file with work in it comes before one without.
    let rank = |file: &Candidate| (file.is_untouched, file.likeness);
    let best = likeliest.iter().map(rank).min();
    others.extend(likeliest.extract_if(.., |file| Some(rank(file)) != best));

    likeliest.sort_by(|a, b| a.text.trim_end().cmp(b.text.trim_end()));
    likeliest.dedup_by(|a, b| a.text.trim_end() == b.text.trim_end());
    likeliest.sort_by(|a, b| a.path.cmp(&b.path));
    others.retain(|other| {
        likeliest
            .iter()
            .all(|file| file.text.trim_end() != other.text.trim_end())
    });
    let remark = |file: Candidate| match file.is_untouched {
        true => format!("{} is untouched, and was not graded", file.path),
        false => format!("{} is another version, and was not graded", file.path),
    };
    let submission = |file: Candidate| Submission {
        path: file.path,
        text: file.text,
        is_untouched: file.is_untouched,
    };
    Choice {
        likeliest: likeliest.into_iter().map(submission).collect(),
        outranked: others.into_iter().map(remark).collect(),
    }
}
