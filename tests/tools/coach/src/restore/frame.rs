//! Writes the starter's frame around the student's own items.

use super::blocks;
use super::given::{Given, STARTER, is_only_a_header};
use common::Step;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind, Token};
use engine::{Report, Source};
use std::ops::Range;

pub struct Mended {
    pub source: Source,
    /// What was wrong, whether or not it could be mended.
    pub parts: Vec<Given>,
    /// The bytes of the old file that were written over.
    pub replaced: Vec<Range<usize>>,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

pub fn mended(file: &Source, report: &Report) -> Mended {
    let parts = Given::damaged_in(file, report);
    if parts.is_empty() && report.broken_parts.is_empty() {
        return Mended {
            source: Source::new(&file.name, &file.text),
            parts,
            replaced: Vec::new(),
        };
    }
    putting_back(file, parts)
}

pub fn with_the_starters(file: &Source, step: Step) -> Mended {
    let method = file
        .outline
        .method(step)
        .map(|it| &file.text[below_the_attributes(file, it)]);
    let is_changed = method != Some(&Given::Method(step).lines());
    putting_back(
        file,
        Vec::from_iter(is_changed.then_some(Given::Method(step))),
    )
}

/// The attributes above a method are the student's, as its comments are.
fn below_the_attributes(file: &Source, item: &Item) -> Range<usize> {
    file.outline.tokens[item.start].offset..file.outline.range_of(item).end
}

fn putting_back(file: &Source, mut parts: Vec<Given>) -> Mended {
    parts.sort_by_key(|part| part.item().start);
    let mut edits: Vec<Edit> = parts.iter().filter_map(|&part| edit(file, part)).collect();
    edits.sort_by_key(|edit| edit.range.start);
    let (mut text, mut kept_to, mut replaced) = (String::new(), 0, Vec::new());
    for edit in edits {
        // Where two parts claim the same text, the second stays as it is.
        if let Some(kept) = file.text.get(kept_to..edit.range.start) {
            text.extend([kept, &edit.text]);
            kept_to = edit.range.end;
            replaced.push(edit.range);
        }
    }
    let framed = Source::new(&file.name, &(text + &file.text[kept_to..]));
    let text = blocks::mended(&framed, &parts);
    parts.extend((text != framed.text).then_some(Given::Blocks));
    Mended {
        source: Source::new(&file.name, &text),
        parts,
        replaced,
    }
}

/// `None` if what is left of the part cannot be told from the student's work.
fn edit(file: &Source, part: Given) -> Option<Edit> {
    let outline = &file.outline;
    let left = what_is_left(file, part);
    let (Some(first), Some(last)) = (left.first(), left.last()) else {
        let is_hidden = part == Given::LastLines && outline.has(&["shared_tests", "!"]);
        return (!is_hidden).then(|| anew(file, part));
    };
    let mut range = outline.range_of(first).start..outline.range_of(last).end;
    let tokens = &outline.tokens[first.start..last.tokens.end];
    let functions = tokens.iter().filter(|token| token.text == "fn").count();
    let text = match part {
        Given::Header(step) => return header(file, step, first),
        Given::Method(_) if !first.is_whole && functions > 1 => return None,
        Given::Method(_) => {
            range = below_the_attributes(file, first);
            part.lines()
        }
        Given::Struct if functions > 0 || !(last.is_whole || part.is_left_as(tokens)) => {
            return None;
        }
        Given::Struct if !part.is_left_as(outline.attributes_of(first)) => {
            range.start = tokens[0].offset;
            with_their_comments(file, &range).split_once('\n')?.1.into()
        }
        Given::Struct => with_their_comments(file, &range),
        _ => part.lines(),
    };
    Some(Edit { range, text })
}

/// Items that stand side by side.
fn what_is_left(file: &Source, part: Given) -> Vec<&Item> {
    let (outline, mut items) = (&file.outline, file.outline.items.iter());
    if let Given::Header(step) | Given::Method(step) = part {
        let is_named = |item: &&Item| {
            (item.block.is_some() || item.name.is_none()) && names(outline.header_of(item), step)
        };
        let is_nameless = |item: &&Item| {
            part == Given::Header(step)
                && item.name.is_none()
                && item.block.is_some()
                && item.role != Role::Other
        };
        let named = outline.method(step).or(items.clone().find(is_named));
        return Vec::from_iter(named.or(items.find(is_nameless)));
    }
    let is_left = |item: &&Item| {
        let tokens = outline.tokens_of(item);
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        (part, item.role) == (Given::Struct, Role::Struct)
            || words.count() > 1 && part.is_left_as(tokens)
    };
    items
        .skip_while(|item| !is_left(item))
        .take_while(is_left)
        .collect()
}

/// Whether a header names the step's method, as `getTile` does.
fn names(header: &[Token], step: Step) -> bool {
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let mut before_the_bracket = header
        .iter()
        .take(4)
        .take_while(|token| token.kind == Kind::Word);
    before_the_bracket.any(|token| letters(&token.text) == letters(step.method()))
}

/// A part of which nothing is left goes under its comment, or else where the starter has it.
fn anew(file: &Source, part: Given) -> Edit {
    let (outline, range) = (&file.outline, STARTER.outline.range_of(part.item()));
    let start = STARTER.start_of_comments(&STARTER.outline.tokens[part.item().tokens.start]);
    let (comment, code) = (
        STARTER.text[start..range.start].trim_end(),
        &STARTER.text[range.clone()],
    );
    let indent = &STARTER.text[STARTER.start_of_line(range.start)..range.start];
    let whole = &STARTER.text[start..range.end];
    let insert = |at: usize, text| Edit {
        range: at..at,
        text,
    };
    if let Some(at) = file.text.find(comment).filter(|_| !comment.is_empty()) {
        return insert(at + comment.len(), format!("\n{indent}{code}\n"));
    }
    let comes_before = |item: &&Item| match (part, item.role) {
        (Given::LastLines, _) => true,
        (Given::Header(step) | Given::Method(step), Role::Method(other)) => other < step,
        (Given::Header(_) | Given::Method(_), role) => role == Role::Struct,
        _ => ["use", "#"].contains(&&*outline.tokens[item.start].text),
    };
    match (
        outline.items.iter().rfind(comes_before),
        outline.tokens.first(),
    ) {
        (Some(item), _) => insert(
            file.end_of_line(outline.range_of(item).end),
            format!("\n\n{whole}"),
        ),
        (None, Some(first)) => insert(file.start_of_comments(first), format!("{whole}\n\n")),
        (None, None) => insert(file.text.len(), format!("\n{whole}\n")),
    }
}

/// The starter's header with the student's names for its parameters, in place of theirs.
fn header(file: &Source, step: Step, item: &Item) -> Option<Edit> {
    let all = file.outline.header_of(item);
    let first_line = all.chunk_by(|a, b| a.line == b.line).next()?;
    let goes_on = ["(", ","].contains(&&*first_line.last()?.text);
    let old = if goes_on { all } else { first_line };
    if !names(old, step) && tokens::find(old, &["fn"]).is_none() {
        let at = file.start_of_line(old[0].offset);
        return Some(Edit {
            range: at..at,
            text: Given::Header(step).lines() + "\n",
        });
    }
    let (mut text, right) = (step.header().to_string(), tokens::split(step.header()));
    let (given, own) = (parameters(&right), parameters(old));
    // The starter's own names go back in the starter's order.
    let is_the_starters = |own: &Range<usize>| {
        given
            .iter()
            .any(|given| text[given.clone()] == file.text[own.clone()])
    };
    if given.len() == own.len() && !own.iter().all(is_the_starters) {
        for (given, own) in given.into_iter().zip(own).rev() {
            text.replace_range(given, &file.text[own]);
        }
    }
    if item.body != Some(item.start + old.len()) {
        text += " {";
    }
    let range = old[0].offset..old.last()?.range().end;
    is_only_a_header(old).then_some(Edit { range, text })
}

/// The bytes of each one's name, with its `mut`.
fn parameters(header: &[Token]) -> Vec<Range<usize>> {
    let name = |around: &[Token]| match [0, 1, 2, 3].map(|index| &*around[index].text) {
        [_, ":", ..] | [.., ":"] => None,
        ["mut", _, ":", _] => Some(around[0].offset..around[1].range().end),
        [_, _, ":", _] => Some(around[1].range()),
        _ => None,
    };
    header.windows(4).filter_map(name).collect()
}

/// The starter's struct, with each comment in these bytes after the field that it followed.
fn with_their_comments(file: &Source, old: &Range<usize>) -> String {
    let given = Given::Struct.lines();
    let code = given
        .lines()
        .map(|line| line.split("//").next().unwrap_or(line).trim_end());
    let mut lines: Vec<String> = code.clone().map(String::from).collect();
    let mut line = 1;
    for pair in file
        .outline
        .tokens
        .windows(2)
        .filter(|pair| old.contains(&pair[1].offset) && old.contains(&pair[0].offset))
    {
        let field = format!("{}:", pair[0].text);
        line = code
            .clone()
            .position(|it| it.trim().starts_with(&field))
            .unwrap_or(line);
        lines[line] += file.text[pair[0].range().end..pair[1].offset].trim_end();
    }
    lines.join("\n")
}
