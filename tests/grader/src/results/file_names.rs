//! Gives each student a file name that is safe on every system, and like no other in any case.

use std::collections::HashSet;

#[derive(Default)]
pub struct FileNames(HashSet<String>);

impl FileNames {
    pub fn next(&mut self, name: &str, id: &str) -> String {
        let safe = |text: &str| -> String {
            let words = text
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty());
            words
                .collect::<Vec<_>>()
                .join("-")
                .chars()
                .take(28)
                .collect()
        };
        let mut parts = vec![safe(name), safe(id)];
        parts.dedup();
        let mut stem = parts.join("-").trim_matches('-').to_string();
        let letters = stem.trim_end_matches(char::is_numeric).to_lowercase();
        // Windows keeps these names for devices.
        if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&letters.as_str())
        {
            stem.insert_str(0, "student_");
        }
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut choices = [stem.clone()].into_iter().chain(numbered);
        choices
            .find(|choice| self.0.insert(choice.to_lowercase()))
            .expect("numbers do not run out")
    }
}
