//! The names in a results folder.

use crate::people::identity::Identity;
use std::collections::{HashMap, HashSet};

pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const STUDENTS: &str = "students.html";
pub const SHEET: &str = "adjustments.csv";
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";
pub const AMBIGUOUS: &str = "ambiguous";
pub const UPLOAD: &str = "upload";
pub const MARKS: &str = "upload/marks.csv";
pub const FEEDBACK_ZIP: &str = "upload/feedback.zip";
pub const MANIFEST: &str = ".grader.json";
pub const GITIGNORE: &str = ".gitignore";

/// Gives each student a stem that is safe on every system, and like no other in any case.
#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// Long names of repositories are all cut to one stem, so counting goes on where it stopped.
    last_numbers: HashMap<String, u32>,
}

impl FileNames {
    pub fn next(&mut self, student: &Identity) -> String {
        let short = |text: &str| safe(text).chars().take(28).collect::<String>();
        let mut parts = vec![short(&student.name), short(&student.id)];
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
