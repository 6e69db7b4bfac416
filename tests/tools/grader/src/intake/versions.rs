//! Files that may be the one to grade, and which of them could be meant.

use engine::{Course, Outline};

const STARTER: &str = "/starter/src/lib.rs";
/// What the handout has besides the starter that looks like the puzzle.
const LOOKALIKES: [&str; 2] = ["/starter/sketch/main.rs", "/coach/src/starter.txt"];
const BACKUP_WORDS: &str = "old backup bak copy orig original prev previous";

pub struct Submission {
    pub path: String,
    pub text: String,
    pub is_untouched: bool,
}

/// The likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plausibility {
    Plain,
    /// It has the methods, but the struct is renamed, or hidden by a slip such as an open quote.
    WithoutTheStruct,
    /// It has a name such as `lib_old.rs` or `lib.rs.bak`.
    Backup,
}

pub struct Version {
    file: Submission,
    /// The path in lower case, with a `/` in front.
    key: String,
    plausibility: Plausibility,
}

pub fn is_rust(lower_case_name: &str) -> bool {
    lower_case_name.ends_with(".rs") || lower_case_name.ends_with(".rs.txt")
}

impl Version {
    /// `None` if this file cannot be the puzzle.
    pub fn if_puzzle(path: &str, text: String, course: &Course) -> Option<Version> {
        let key = format!("/{}", path.to_lowercase());
        let names_the_puzzle = text.contains("EightPuzzle");
        let outline = Outline::new(if names_the_puzzle { &text } else { "" });
        let has_methods = text.contains("fn legal_move") && text.contains("empty_row");
        let mut plausibility = match (outline.defines_puzzle(), is_rust(&key)) {
            _ if key.ends_with(STARTER) => Plausibility::Plain,
            _ if LOOKALIKES.iter().any(|name| key.ends_with(name)) => return None,
            (true, true) => Plausibility::Plain,
            (true, false) if text.contains('\0') => return None,
            (true, false) if key.ends_with(".txt") => Plausibility::Plain,
            (true, false) => Plausibility::Backup,
            (false, true) if has_methods => Plausibility::WithoutTheStruct,
            _ => return None,
        };
        if is_named_as_a_backup(&key) {
            plausibility = Plausibility::Backup;
        }
        let file = Submission {
            path: path.into(),
            is_untouched: outline.is_untouched(&course.given),
            text,
        };
        Some(Version {
            file,
            key,
            plausibility,
        })
    }

    /// Whether it is in this folder of the project at `top`, and is not the starter's file.
    fn is_in(&self, top: &str, folder: &str) -> bool {
        !self.key.ends_with(STARTER) && self.key.starts_with(&format!("{top}/{folder}"))
    }
}

fn is_named_as_a_backup(key: &str) -> bool {
    let name = key.rsplit('/').next().unwrap_or_default();
    let words = name.split(|c: char| !c.is_alphabetic());
    let mut words = words.map(|word| word.trim_start_matches("lib"));
    words.any(|word| BACKUP_WORDS.split(' ').any(|known| known == word))
}

/// If `path` is a starter's file, the top of its project.
pub fn project_of(path: &str) -> Option<String> {
    let key = format!("/{}", path.to_lowercase());
    key.strip_suffix(STARTER).map(String::from)
}

/// The different files that could be meant, and a remark on each other version of the puzzle.
/// `projects` holds the top of each whole project.
pub fn choose(mut versions: Vec<Version>, projects: &[String]) -> (Vec<Submission>, Vec<String>) {
    versions.retain(|one| {
        let is_the_kits = |top: &String| one.is_in(top, "solution/") || one.is_in(top, "tests/");
        !projects.iter().any(is_the_kits)
    });
    // In a project the file is the starter's, unless that is untouched.
    let untouched = versions.iter().filter(|one| one.file.is_untouched);
    let untouched = Vec::from_iter(untouched.filter_map(|one| project_of(&one.file.path)));
    let (mut others, mut likeliest): (Vec<_>, Vec<_>) = versions.into_iter().partition(|one| {
        let mut settled = projects.iter().filter(|top| !untouched.contains(top));
        settled.any(|top| one.is_in(top, ""))
    });
    // Any file with work in it comes before one without.
    let rank = |one: &Version| (one.file.is_untouched, one.plausibility);
    let best = likeliest.iter().map(rank).min();
    others.extend(likeliest.extract_if(.., |one| Some(rank(one)) != best));

    let are_alike = |a: &Submission, b: &Submission| a.text.trim_end() == b.text.trim_end();
    let mut likeliest: Vec<Submission> = likeliest.into_iter().map(|one| one.file).collect();
    likeliest.sort_by(|a, b| a.text.trim_end().cmp(b.text.trim_end()));
    likeliest.dedup_by(|a, b| are_alike(a, b));
    likeliest.sort_by(|a, b| a.path.cmp(&b.path));
    others.retain(|other| !likeliest.iter().any(|file| are_alike(file, &other.file)));
    // `cargo coach restore` leaves these beside the starter's file.
    others.retain(|one| !(one.key.contains(STARTER) && one.key.ends_with(".bak")));
    let remark = |Version { file, .. }| match file.is_untouched {
        true => format!("{} is untouched, and was not graded", file.path),
        false => format!("{} is another version, and was not graded", file.path),
    };
    (likeliest, others.into_iter().map(remark).collect())
}
