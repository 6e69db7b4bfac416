//! Finds the solution's answers in what students would get.

use super::bundle::Bundle;
use anyhow::bail;
use common::Step;
use common::text::decode;
use engine::Source;
use engine::item::Item;

/// A shorter body, such as `self.moves`, is in any code that touches the puzzle.
const SHORTEST_SECRET: usize = 20;
/// What a comment, a quotation or a formatter may put inside a line that it breaks.
const FILLERS: &str = "/*!#>,";

pub fn refuse(bundle: &Bundle, solution: &Source, given: &[Step]) -> anyhow::Result<()> {
    let outline = &solution.outline;
    let functions = |step| {
        outline
            .method(step)
            .into_iter()
            .chain(outline.helpers_of(step))
    };
    let code = |item: &Item| -> Vec<String> {
        let lines = outline.body_of(item).chunk_by(|a, b| a.line == b.line);
        let lines = lines.map(|line| {
            line.iter()
                .map(|token| without_whitespace(&token.text))
                .collect()
        });
        lines.collect()
    };
    // A given step is shipped with its helpers.
    let shipped = given.iter().copied().flat_map(functions);
    let shipped: Vec<_> = shipped.map(code).collect();
    let all = Step::ALL.into_iter().flat_map(functions);
    let mut secrets: Vec<_> = all.map(|item| (item, code(item))).collect();
    secrets.retain(|(_, code)| code.concat().len() >= SHORTEST_SECRET && !shipped.contains(code));

    for (name, bytes) in &bundle.files {
        let lines: Vec<String> = decode(bytes).lines().map(without_whitespace).collect();
        for (item, code) in &secrets {
            if let Some(line) = line_of(code, &lines) {
                bail!(
                    "{name}:{line} holds the solution's `{}`, so nothing was written.\n\
                     Students would get that file, comments and all. Move those lines out of it.",
                    outline.name_of(item).unwrap_or_default()
                );
            }
        }
    }
    Ok(())
}

fn without_whitespace(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || FILLERS.contains(c), "")
}

/// Where `lines` hold all of `code` in its order, whatever remarks stand in between.
fn line_of(code: &[String], lines: &[String]) -> Option<usize> {
    let text = lines.concat();
    // From the end, so that a common first line is found beside the rest.
    let mut start = text.len();
    for piece in code.iter().rev() {
        start = text[..start].rfind(piece)?;
    }
    let mut end = 0;
    let index = lines.iter().position(|line| {
        end += line.len();
        end > start
    });
    Some(index? + 1)
}
