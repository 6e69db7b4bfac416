//! Gives each student a file name that is safe on every system, and like no other in any case.

use super::folder::{FEEDBACK, SOURCES};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// Long names of repositories are all cut to one stem, so counting goes on where it stopped.
    last_numbers: HashMap<String, u32>,
}

impl FileNames {
    pub fn next(&mut self, name: &str, id: &str) -> String {
        let short = |text: &str| safe(text).chars().take(28).collect::<String>();
        let mut parts = vec![short(name), short(id)];
        parts.dedup();
        let mut stem = parts.join("-").trim_matches('-').to_string();
        let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
        // Windows keeps these names for devices.
        if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&letters.as_str())
        {
            stem.insert_str(0, "student_");
        }
        let number = self.last_numbers.entry(stem.to_lowercase()).or_insert(1);
        let mut choice = stem.clone();
        while !self.taken.insert(choice.to_lowercase()) {
            *number += 1;
            choice = format!("{stem}-{number}");
        }
        choice
    }
}

/// The words of `text`, joined by hyphens.
pub fn safe(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-")
}

pub fn feedback_name(stem: &str) -> String {
    format!("{FEEDBACK}/{stem}.txt")
}

pub fn source_name(stem: &str) -> String {
    format!("{SOURCES}/{stem}.rs")
}
