//! Deletes one token at a time from correct solutions, and checks two rules. Only the steps that
//! use the damaged function or other item may lose points, and `restore` must either mend the file
//! fully or leave it alone.
//!
//! To try every token, and not a sample:
//! `LOST_TOKENS=100000 cargo test -p coach lost_tokens -- --ignored --nocapture`

use crate::Home;
use common::Step;
use engine::tokens::{self, Kind};
use serde_json::Value;
use specimens::drafts::Dice;
use specimens::whole::{self, Labelled};
use std::fs;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The byte ranges to delete, one at a time: each token, each quote around a string or character,
/// and each `//`, `///`, `/*` or `*/`.
fn losses(text: &str) -> Vec<Range<usize>> {
    let mut losses = Vec::new();
    for token in tokens::split(text) {
        let Range { start, end } = token.range();
        losses.push(start..end);
        if let Kind::Text | Kind::Character = token.kind {
            losses.extend([start..start + 1, end - 1..end]);
        }
    }
    for mark in ["///", "// ", "/*", "*/"] {
        losses.extend(text.match_indices(mark).map(|(at, _)| at..at + mark.len()));
    }
    losses
}

fn mark(home: &Home) -> Value {
    let (_, said) = home.run(&["mark", "--json"]);
    serde_json::from_str(&said).expect(&said)
}

fn lost_steps(mark: &Value) -> Vec<Step> {
    let is_lost = |step: &Step| mark["steps"][step.number() - 1]["status"] != "passed";
    Step::ALL.into_iter().filter(is_lost).collect()
}

/// The text without whitespace or `<'_>`, for comparing a file before and after `restore`.
/// `restore` writes the starter's `Formatter<'_>` where a student may have had plain `Formatter`.
fn code_and_comments(text: &str) -> String {
    text.replace("<'_>", "").split_whitespace().collect()
}

/// Counts of what became of the damaged files, which the test prints at its end.
#[derive(Default, Debug)]
struct Tally {
    without_a_score: AtomicUsize,
    /// How many of the deleted tokens were in code that students are given, such as the struct.
    in_starter_text: AtomicUsize,
    restored: AtomicUsize,
    /// How many files `restore` mended when the one token that this test deleted was in code that
    /// students are given, such as the struct.
    starter_text_restored: AtomicUsize,
}

/// Deletes the bytes `loss` from a correct solution. Returns an error if that costs a step which
/// does not use the damaged code, or if `restore` changes the file without mending it fully.
fn check(file: &Labelled, loss: &Range<usize>, tally: &Tally) -> Result<(), String> {
    let item = file
        .items
        .iter()
        .find(|item| item.bytes.contains(&loss.start))
        .unwrap();
    let damaged = format!("{}{}", &file.text[..loss.start], &file.text[loss.end..]);
    let home = Home::with(&damaged);
    let before = mark(&home);
    let lost = lost_steps(&before);
    if before["score"].is_null() {
        tally.without_a_score.fetch_add(1, Relaxed);
    } else if !lost.iter().all(|step| item.users.contains(step)) {
        return Err(format!("it cost {lost:?}"));
    }

    tally
        .in_starter_text
        .fetch_add(item.is_from_the_starter.into(), Relaxed);
    let (_, said) = home.run(&["restore"]);
    let restored = fs::read_to_string(home.file()).unwrap();
    if restored == damaged {
        return Ok(());
    }
    tally.restored.fetch_add(1, Relaxed);
    tally
        .starter_text_restored
        .fetch_add(item.is_from_the_starter.into(), Relaxed);
    let (after, kept) = (mark(&home), code_and_comments(&restored));
    let others = file
        .items
        .iter()
        .filter(|other| !other.is_from_the_starter && other.bytes != item.bytes);
    // `work` gathers the text that must survive: the student's other items, every comment, and
    // whatever follows the lost token in the damaged item's body.
    let mut work: Vec<&str> = others
        .map(|other| &file.text[other.bytes.clone()])
        .collect();
    work.extend(
        damaged
            .lines()
            .filter_map(|line| Some(line.split_once("//")?.1)),
    );
    if !item.is_from_the_starter {
        let own = &file.text[item.bytes.clone()];
        let body = item.bytes.start + own.find('{').map_or(0, |brace| brace + 1);
        work.push(&file.text[body.max(loss.end).min(item.bytes.end)..item.bytes.end]);
    }
    home.run(&["restore"]);
    if let Some(gone) = work
        .iter()
        .find(|work| !kept.contains(&code_and_comments(work)))
    {
        Err(format!("restore lost {gone}\n{restored}"))
    } else if after["score"] != 100.0 || after["compiled"] != true {
        Err(format!(
            "restore left it broken: {said}\n{}",
            after["error"]
        ))
    } else if fs::read_to_string(home.file()).unwrap() != restored {
        Err("a second restore changed it".into())
    } else {
        Ok(())
    }
}

/// Checks `count` files, each a correct solution with one random token deleted. At most one in
/// twenty may be left with no score.
fn check_deletions(count: usize) {
    let files = whole::files();
    let mut deletions = Vec::new();
    for file in &files {
        assert_eq!(
            mark(&Home::with(&file.text))["score"],
            100.0,
            "{}",
            file.title
        );
        deletions.extend(losses(&file.text).into_iter().map(|loss| (file, loss)));
    }
    Dice::seeded(count as u64).shuffle(&mut deletions);
    deletions.truncate(count);
    let tally = Tally::default();
    specimens::check_each(&deletions, |(file, loss)| {
        let line = file.text[..loss.start].matches('\n').count() + 1;
        let token = &file.text[loss.clone()];
        check(file, loss, &tally)
            .map_err(|error| format!("{}: `{token}` lost at line {line}: {error}", file.title))
    });
    println!("Of {} lost tokens: {tally:?}", deletions.len());
    assert!(tally.without_a_score.into_inner() * 20 <= deletions.len());
}

#[test]
#[ignore = "slow"]
fn a_lost_token_costs_only_its_items_steps_and_restore_does_no_harm() {
    check_deletions(std::env::var("LOST_TOKENS").map_or(16, |count| count.parse().unwrap()));
}
