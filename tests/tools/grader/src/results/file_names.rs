//! The names of the files and subfolders in a results folder.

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

/// Gives each student a file name without an extension, such as `Student-A-1`. The name is valid on
/// every operating system, and unique even where upper and lower case count as the same.
#[derive(Default)]
pub struct FileNames {
    taken: HashSet<String>,
    /// The last number that was added to each name to make it unique, as in `name-2`. Many long
    /// names can be cut to the same start, and this saves counting from 1 for each of them.
    last_numbers: HashMap<String, u32>,
}

impl FileNames {
    pub fn next(&mut self, student: &Identity) -> String {
        let short = |text: &str| safe(text).chars().take(28).collect::<String>();
        let mut parts = vec![short(&student.name), short(&student.id)];
        parts.dedup();
        let mut stem = parts.join("-").trim_matches('-').to_string();
        let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
        // Windows reserves names such as `con` and `com1` for devices, so no file can have them.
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

/// Makes `text` safe for a file name by joining its words with hyphens: `A, Student` becomes
/// `A-Student`.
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
