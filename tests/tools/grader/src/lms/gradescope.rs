//! Reads Gradescope's export of submissions, which has numbered folders and one metadata file that
//! says whose each folder is.

use crate::people::identity::Identity;
use anyhow::ensure;
use std::collections::HashMap;
use yaml_rust2::{Yaml, YamlLoader};

pub const METADATA: &str = "submission_metadata.yml";
/// The most bytes that the metadata file may have. The limit is high because the file also holds
/// the autograder's output for every attempt.
pub const METADATA_LIMIT: u64 = 256 << 20;

/// Reads the metadata file, and returns the students of each folder by the folder's name. A group's
/// folder has several students.
///
/// Only the lists of submitters are parsed as YAML. Gradescope writes the autograder's output in
/// ways that a strict parser refuses, or takes for the end of the file.
pub fn submitters(metadata: &str) -> anyhow::Result<HashMap<String, Vec<Identity>>> {
    let (mut folders, mut folder) = (HashMap::new(), None);
    let mut lines = metadata.lines().peekable();
    while let Some(line) = lines.next() {
        if line.starts_with("submission_") {
            folder = line.split(':').next();
        } else if let Some(rest) = line.strip_prefix("  :submitters:")
            && let Some(folder) = folder.take()
        {
            let mut list = rest.to_string();
            let is_inside = |line: &&str| line.starts_with("  -") || line.starts_with("   ");
            while let Some(line) = lines.next_if(is_inside) {
                list = list + "\n" + line;
            }
            let documents = YamlLoader::load_from_str(&list)?;
            for one in documents.into_iter().flatten() {
                let owner = Identity::new(&text(&one[":name"]), &text(&one[":sid"]));
                let owners: &mut Vec<_> = folders.entry(folder.into()).or_default();
                owners.push(owner);
            }
        }
    }
    ensure!(!folders.is_empty(), "it lists no submissions");
    Ok(folders)
}

fn text(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
