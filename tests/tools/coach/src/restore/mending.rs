//! Proposes a new text for a student's file, in which a damaged struct, method header or other
//! given code is again as it was handed out.

use super::blocks;
use super::starter_part::{STARTER, StarterPart, is_only_a_header};
use common::Step;
use engine::item::{Item, Role};
use engine::tokens::{self, Kind, Token};
use engine::{Report, Source};
use std::ops::Range;

/// A proposed new text for the student's file. It has not yet been checked or saved.
pub struct Mended {
    pub source: Source,
    /// The pieces of the starter file, such as the struct, that were to be put back in the
    /// student's file, whether or not that succeeded.
    pub parts: Vec<StarterPart>,
    /// The byte ranges of the student's old file that were replaced by text from the starter file.
    pub replaced: Vec<Range<usize>>,
}

/// A byte range of the student's file, and the text to put there. An empty range is an insertion.
struct Edit {
    range: Range<usize>,
    text: String,
}

/// Proposes a text in which each damaged piece of the given code, such as the struct or a header,
/// is as it was handed out. This is for plain `cargo coach restore`.
pub fn mend(file: &Source, report: &Report) -> Mended {
    let parts = StarterPart::damaged_in(file, report);
    if parts.is_empty() && report.broken_parts.is_empty() {
        return Mended {
            source: Source::new(&file.name, &file.text),
            parts,
            replaced: Vec::new(),
        };
    }
    put_back(file, parts)
}

/// Resets one step's method to how it was handed out, for `cargo coach restore STEP`. The method is
/// left alone if the student has not changed it.
pub fn restart_method(file: &Source, step: Step) -> Mended {
    let method = file
        .outline
        .method(step)
        .map(|it| &file.text[below_the_attributes(file, it)]);
    let part = StarterPart::Method(step);
    let is_changed = method != Some(&part.lines());
    put_back(file, if is_changed { vec![part] } else { Vec::new() })
}

/// The byte range of a method without the attributes above it. Those attributes are the student's
/// own work, so they are never replaced.
fn below_the_attributes(file: &Source, item: &Item) -> Range<usize> {
    file.outline.tokens[item.start].offset..file.outline.range_of(item).end
}

/// Puts the starter's version of each of `parts` into the file, and then repairs the `impl` lines.
fn put_back(file: &Source, mut parts: Vec<StarterPart>) -> Mended {
    parts.sort_by_key(|part| part.item().start);
    let mut edits: Vec<Edit> = parts.iter().filter_map(|&part| edit(file, part)).collect();
    edits.sort_by_key(|edit| edit.range.start);
    let (mut text, mut kept_to, mut replaced) = (String::new(), 0, Vec::new());
    for edit in edits {
        // If two edits overlap, `get` gives `None` for the second, and that edit is skipped.
        if let Some(kept) = file.text.get(kept_to..edit.range.start) {
            text.extend([kept, &edit.text]);
            kept_to = edit.range.end;
            replaced.push(edit.range);
        }
    }
    let edited = Source::new(&file.name, &(text + &file.text[kept_to..]));
    let text = blocks::mend(&edited, &parts);
    if text != edited.text {
        parts.push(StarterPart::Blocks);
    }
    Mended {
        source: Source::new(&file.name, &text),
        parts,
        replaced,
    }
}

/// The edit that puts one piece of the starter file, such as the struct, back in a student's file.
/// `None` if what is left of that piece cannot be told apart from the student's own work.
fn edit(file: &Source, part: StarterPart) -> Option<Edit> {
    let outline = &file.outline;
    let remains = remains_of(file, part);
    let (Some(first), Some(last)) = (remains.first(), remains.last()) else {
        // If `shared_tests!` is still somewhere in the file, adding the starter file's last lines
        // would call that macro twice.
        let is_hidden = part == StarterPart::LastLines && outline.has(&["shared_tests", "!"]);
        return (!is_hidden).then(|| insertion(file, part));
    };
    let mut range = outline.range_of(first).start..outline.range_of(last).end;
    let tokens = &outline.tokens[first.start..last.tokens.end];
    let functions = tokens.iter().filter(|token| token.text == "fn").count();
    let text = match part {
        StarterPart::Header(step) => return header_edit(file, step, first),
        StarterPart::Method(_) if !first.is_whole && functions > 1 => return None,
        StarterPart::Method(_) => {
            range = below_the_attributes(file, first);
            part.lines()
        }
        StarterPart::Struct
            if functions > 0 || !(last.is_whole || part.could_be_reduced_to(tokens)) =>
        {
            return None;
        }
        // The student has attributes of their own on the struct, such as a longer `derive`. Keep
        // them, and leave out the replacement struct's first line, which is its `derive`.
        StarterPart::Struct if !part.could_be_reduced_to(outline.attributes_of(first)) => {
            range.start = tokens[0].offset;
            struct_with_comments(file, &range)
                .split_once('\n')?
                .1
                .into()
        }
        StarterPart::Struct => struct_with_comments(file, &range),
        _ => part.lines(),
    };
    Some(Edit { range, text })
}

/// The neighbouring items of the student's file that hold what is left of a damaged `part`, such as
/// the struct or a header. The list is empty if the student deleted all of it.
fn remains_of(file: &Source, part: StarterPart) -> Vec<&Item> {
    let (outline, mut items) = (&file.outline, file.outline.items.iter());
    if let StarterPart::Header(step) | StarterPart::Method(step) = part {
        let is_named = |item: &&Item| {
            (item.block.is_some() || item.name.is_none())
                && names_the_method(outline.header_of(item), step)
        };
        let is_nameless = |item: &&Item| {
            part == StarterPart::Header(step)
                && item.name.is_none()
                && item.block.is_some()
                && item.role != Role::Other
        };
        let named = outline.method(step).or(items.clone().find(is_named));
        return named.or(items.find(is_nameless)).into_iter().collect();
    }
    let is_a_remnant = |item: &&Item| {
        let tokens = outline.tokens_of(item);
        let words = tokens.iter().filter(|token| token.kind == Kind::Word);
        (part, item.role) == (StarterPart::Struct, Role::Struct)
            || words.count() > 1 && part.could_be_reduced_to(tokens)
    };
    items
        .skip_while(|item| !is_a_remnant(item))
        .take_while(is_a_remnant)
        .collect()
}

/// Whether a header has the name of the step's method. Capitals and underscores are ignored, so
/// `getTile` counts as `get_tile`.
fn names_the_method(header: &[Token], step: Step) -> bool {
    let simplified = |name: &str| name.replace('_', "").to_lowercase();
    let mut before_the_bracket = header
        .iter()
        .take(4)
        .take_while(|token| token.kind == Kind::Word);
    before_the_bracket.any(|token| simplified(&token.text) == simplified(step.method()))
}

/// The edit that inserts a piece of the starter file, such as a method, which the student deleted
/// whole. It goes under its original comment, if the student's file still has that, and otherwise
/// in the same order as in the starter file.
fn insertion(file: &Source, part: StarterPart) -> Edit {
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
        (StarterPart::LastLines, _) => true,
        (StarterPart::Header(step) | StarterPart::Method(step), Role::Method(other)) => {
            other < step
        }
        (StarterPart::Header(_) | StarterPart::Method(_), role) => role == Role::Struct,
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

/// The edit that replaces a method's damaged header with the starter's. The student's own names for
/// the parameters are kept, since the body uses them. `None` if the old header cannot be told apart
/// from the body.
fn header_edit(file: &Source, step: Step, item: &Item) -> Option<Edit> {
    let all = file.outline.header_of(item);
    let first_line = all.chunk_by(|a, b| a.line == b.line).next()?;
    let goes_on = ["(", ","].contains(&&*first_line.last()?.text);
    let old = if goes_on { all } else { first_line };
    // The header's line was deleted and only the body is left, so insert a header above the body.
    if !names_the_method(old, step) && tokens::find(old, &["fn"]).is_none() {
        let at = file.start_of_line(old[0].offset);
        return Some(Edit {
            range: at..at,
            text: StarterPart::Header(step).lines() + "\n",
        });
    }
    let (mut text, right) = (step.header().to_string(), tokens::split(step.header()));
    let (given, own) = (parameters(&right), parameters(old));
    // If the student only reordered the parameters, as in `(column, row)`, the new header has them
    // in their original order. If the student renamed any, their names are kept, each in its
    // position.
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

/// The byte range of each parameter's name in a header, with any `mut` before the name. `self` is
/// not counted.
fn parameters(header: &[Token]) -> Vec<Range<usize>> {
    let name = |around: &[Token]| match [0, 1, 2, 3].map(|index| &*around[index].text) {
        [_, ":", ..] | [.., ":"] => None,
        ["mut", _, ":", _] => Some(around[0].offset..around[1].range().end),
        [_, _, ":", _] => Some(around[1].range()),
        _ => None,
    };
    header.windows(4).filter_map(name).collect()
}

/// The struct as it was handed out, but with the comments from the student's version of it. `old`
/// is the byte range of the student's struct. Each comment stays after the field that it followed.
fn struct_with_comments(file: &Source, old: &Range<usize>) -> String {
    let given = StarterPart::Struct.lines();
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
