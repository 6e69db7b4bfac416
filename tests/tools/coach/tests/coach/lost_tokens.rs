//! The laws of one lost token, for the mark and for `restore`.
//!
//! `LOST_TOKENS=100000 cargo test -p coach lost_tokens -- --ignored --nocapture` deletes every one.

use crate::Home;
use common::Step;
use engine::tokens::{self, Kind};
use serde_json::Value;
use specimens::drafts::Dice;
use specimens::whole::{self, Labelled};
use std::fs;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Each token, each quote, and each mark that opens or closes a comment.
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

/// The picture's header is the starter's, and may come back in its longer form.
fn code_and_comments(text: &str) -> String {
    text.replace("<'_>", "").split_whitespace().collect()
}

#[derive(Default, Debug)]
struct Tally {
    without_a_score: AtomicUsize,
    in_the_frame: AtomicUsize,
    restored: AtomicUsize,
    frames_restored: AtomicUsize,
}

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

    tally.in_the_frame.fetch_add(item.is_frame.into(), Relaxed);
    let (_, said) = home.run(&["restore"]);
    let restored = fs::read_to_string(home.file()).unwrap();
    if restored == damaged {
        return Ok(());
    }
    tally.restored.fetch_add(1, Relaxed);
    tally
        .frames_restored
        .fetch_add(item.is_frame.into(), Relaxed);
    let (after, kept) = (mark(&home), code_and_comments(&restored));
    let others = file
        .items
        .iter()
        .filter(|other| !other.is_frame && other.bytes != item.bytes);
    let mut work = Vec::from_iter(others.map(|other| &file.text[other.bytes.clone()]));
    work.extend(
        damaged
            .lines()
            .filter_map(|line| Some(line.split_once("//")?.1)),
    );
    if !item.is_frame {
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

fn sweep(count: usize) {
    let files = whole::files();
    let mut cases = Vec::new();
    for file in &files {
        assert_eq!(
            mark(&Home::with(&file.text))["score"],
            100.0,
            "{}",
            file.title
        );
        cases.extend(losses(&file.text).into_iter().map(|loss| (file, loss)));
    }
    Dice::seeded(count as u64).shuffle(&mut cases);
    cases.truncate(count);
    let tally = Tally::default();
    specimens::check_each(&cases, |(file, loss)| {
        let line = file.text[..loss.start].matches('\n').count() + 1;
        let token = &file.text[loss.clone()];
        check(file, loss, &tally).map_err(|broken_part| {
            format!(
                "{}: `{token}` lost at line {line}: {broken_part}",
                file.title
            )
        })
    });
    println!("Of {} lost tokens: {tally:?}", cases.len());
    assert!(tally.without_a_score.into_inner() * 20 <= cases.len());
}

#[test]
#[ignore = "slow"]
fn one_costs_only_its_items_steps_and_restore_does_no_harm() {
    sweep(std::env::var("LOST_TOKENS").map_or(16, |count| count.parse().unwrap()));
}
