//! Tests that a wrong answer is put down to the right mistake, such as "row and column swapped",
//! and that the failing call can be traced.

use common::{Step, Steps};
use engine::{Compiler, Course, Source, Unconfined};
use specimens::{Extent, Planted, check_each, edited};
use std::sync::LazyLock;
use tutor::{ExplainedFailure, Explanation, KnownMistake, TraceRow};

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::find().unwrap());

/// What was found out about the cause of a file's first failing step.
#[derive(Debug)]
struct Explained {
    step: Step,
    mistake: Option<&'static KnownMistake>,
    winners: Option<String>,
    listing: Vec<TraceRow>,
}

fn explained(text: &str) -> Explained {
    let source = Source::new(Source::STARTER_PATH, text);
    let judgement = engine::judge(&source, &COMPILER, &Unconfined, &Course::default()).unwrap();
    let step = judgement.report.current().unwrap();
    let steps = Steps::from([step]);
    let mut explanation = Explanation::new(&judgement, &steps).unwrap();
    explanation.add_traces(&judgement, &steps).unwrap();
    let ExplainedFailure { clues, trace, .. } =
        explanation.steps[step].explained_failure().unwrap();
    let listing = trace.iter().flat_map(|trace| trace.listing(&source));
    Explained {
        step,
        mistake: clues.mistake,
        winners: clues.winners.as_ref().map(ToString::to_string),
        listing: listing.collect(),
    }
}

fn check(planted: &Planted) -> Result<(), String> {
    let Explained {
        step,
        mistake,
        winners,
        listing,
    } = explained(&planted.text);
    let fits = |row: &TraceRow| row.to_string().chars().count() < 80;
    let is_right = step == planted.step
        && mistake.map(|known| known.name) == planted.known_mistake.as_deref()
        && (mistake.is_none() || winners.is_none())
        && !listing.is_empty()
        && listing.iter().all(fits);
    let complaint = format!("{}: {step} {mistake:?} {listing:#?}", planted.title);
    is_right.then_some(()).ok_or(complaint)
}

fn each_known_mistake_is_found_in_a_file_of_its_own(extent: Extent) {
    let planted = specimens::planted_mistakes();
    let own_file = |known: &KnownMistake| {
        let is_its_own = |one: &&Planted| one.known_mistake.as_deref() == Some(known.name);
        planted.iter().find(is_its_own).expect(known.name)
    };
    let own_files: Vec<&Planted> = KnownMistake::ALL.iter().map(own_file).collect();
    extent.check_each(&own_files, |one| check(one));
}
specimens::sweep!(each_known_mistake_is_found_in_a_file_of_its_own);

#[test]
#[ignore = "slow"]
fn each_planted_mistake_is_blamed_on_its_step_gets_its_name_or_none_and_has_a_trace_that_fits() {
    check_each(&specimens::planted_mistakes(), check);
}

#[test]
fn the_boards_that_a_wrong_game_won_accepts_are_described() {
    let patterns = [
        (
            "game_won: self.board == [['1', '2', '3'], ['4', '5', '6'], ['8', '7', ' ']]",
            "only for the board `1 2 3 / 4 5 6 / 8 7 _`",
        ),
        (
            "game_won: self.board[2][2] == ' '",
            "every board like `? ? ? / ? ? ? / ? ? _`",
        ),
        (
            "swap: for place in 0..8 { => for place in 0..7 {",
            "every board like `1 2 3 / 4 5 6 / 7 ? ?`",
        ),
    ];
    check_each(&patterns, |(edits, words)| {
        match explained(&edited(edits)) {
            Explained {
                mistake: None,
                winners: Some(winners),
                ..
            } if winners.contains(words) => Ok(()),
            other => Err(format!("{edits}: {other:?}")),
        }
    });
}
