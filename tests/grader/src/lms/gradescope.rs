//! Gradescope's export of submissions: numbered folders, and a file that says whose each one is.

use super::label::Owner;
use anyhow::Context;
use std::collections::HashMap;
use yaml_rust2::{Yaml, YamlLoader};

pub const METADATA: &str = "submission_metadata.yml";
/// It also holds the autograder's output for every attempt.
pub const METADATA_LIMIT: u64 = 256 << 20;

/// The students of each folder. A group has several.
pub fn submitters(metadata: &str) -> anyhow::Result<HashMap<String, Vec<Owner>>> {
    let documents = YamlLoader::load_from_str(metadata)?;
    let folders = documents.first().and_then(Yaml::as_hash);
    let owner = |submitter: &Yaml| Owner {
        name: text(&submitter[":name"]),
        id: text(&submitter[":sid"]),
    };
    let owners = |(folder, submission): (&Yaml, &Yaml)| {
        let submitters = submission[":submitters"].as_vec()?;
        let owners: Vec<Owner> = submitters.iter().map(owner).collect();
        (!owners.is_empty()).then(|| (text(folder), owners))
    };
    let folders = folders.context("it lists no submissions")?;
    Ok(folders.iter().filter_map(owners).collect())
}

fn text(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
