//! Chooses among several versions of the puzzle in one student's work, such as `lib.rs` and
//! `lib_old.rs`.

use engine::{Course, Outline};

const STARTER: &str = "/starter/src/lib.rs";
/// Files of the students' project that look like the puzzle, but are never the student's answer.
const LOOKALIKES: [&str; 2] = ["/starter/sketch/main.rs", "/coach/src/starter.txt"];
/// A file whose name has one of these words, such as `lib_old.rs`, is taken for a backup.
const BACKUP_WORDS: &str = "old backup bak copy orig original prev previous";

/// A student's file that could be graded.
pub struct Submission {
    pub path: String,
    pub text: String,
    /// Whether the file is still the starter, with none of the student's own work in it.
    pub is_untouched: bool,
}

/// How likely a file is to be the one that the student meant to have graded. The likeliest variant
/// comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plausibility {
    /// The file defines the puzzle's struct, or is at the starter's own path.
    Plain,
    /// The file has the puzzle's methods, but its struct is renamed, or is hidden by a slip such as
    /// an unclosed quote.
    WithoutTheStruct,
    /// The file has a name such as `lib_old.rs` or `lib.rs.bak`.
    Backup,
}

/// One version of the puzzle in a student's work, with what is needed to rank it among the others.
pub struct Version {
    file: Submission,
    /// The file's path in lower case and with a `/` in front, for comparing paths.
    key: String,
    plausibility: Plausibility,
}

pub fn is_rust(lower_case_name: &str) -> bool {
    lower_case_name.ends_with(".rs") || lower_case_name.ends_with(".rs.txt")
}

impl Version {
    /// The file at `path` as a version of the puzzle, or `None` if it cannot be one.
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

    /// Whether this file is under `folder` in the project whose top folder is `top`. The file
    /// `starter/src/lib.rs` never counts.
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

/// The top folder of the project, if `path` is a starter's file. For example,
/// `Lab/starter/src/lib.rs` gives `/lab`.
pub fn project_of(path: &str) -> Option<String> {
    let key = format!("/{}", path.to_lowercase());
    key.strip_suffix(STARTER).map(String::from)
}

/// Returns the files that the student most likely meant to have graded, without duplicates, and a
/// remark on each version that lost to them. `projects` holds the top folder of each copy of the
/// whole project that the student sent.
pub fn choose(mut versions: Vec<Version>, projects: &[String]) -> (Vec<Submission>, Vec<String>) {
    versions.retain(|one| {
        let is_the_kits = |top: &String| one.is_in(top, "solution/") || one.is_in(top, "tests/");
        !projects.iter().any(is_the_kits)
    });
    // In a copy of the whole project, `starter/src/lib.rs` wins over every other file, unless the
    // student has written nothing in it.
    let untouched = versions.iter().filter(|one| one.file.is_untouched);
    let paths = untouched.map(|one| one.file.path.as_str());
    let untouched: Vec<String> = paths.filter_map(project_of).collect();
    let (mut others, mut likeliest): (Vec<_>, Vec<_>) = versions.into_iter().partition(|one| {
        let mut settled = projects.iter().filter(|top| !untouched.contains(top));
        settled.any(|top| one.is_in(top, ""))
    });
    // A file with work in it ranks above an unchanged starter, even if it is named as a backup.
    let rank = |one: &Version| (one.file.is_untouched, one.plausibility);
    let best = likeliest.iter().map(rank).min();
    others.extend(likeliest.extract_if(.., |one| Some(rank(one)) != best));

    let are_alike = |a: &Submission, b: &Submission| a.text.trim_end() == b.text.trim_end();
    let mut likeliest: Vec<Submission> = likeliest.into_iter().map(|one| one.file).collect();
    likeliest.sort_by(|a, b| a.text.trim_end().cmp(b.text.trim_end()));
    likeliest.dedup_by(|a, b| are_alike(a, b));
    likeliest.sort_by(|a, b| a.path.cmp(&b.path));
    others.retain(|other| !likeliest.iter().any(|file| are_alike(file, &other.file)));
    // `cargo coach restore` leaves `.bak` files beside the starter's file, so they need no remark.
    others.retain(|one| !(one.key.contains(STARTER) && one.key.ends_with(".bak")));
    let remark = |Version { file, .. }| {
        if file.is_untouched {
            format!("{} is untouched, and was not graded", file.path)
        } else {
            format!("{} is another version, and was not graded", file.path)
        }
    };
    (likeliest, others.into_iter().map(remark).collect())
}
