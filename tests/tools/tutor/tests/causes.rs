//! What is said of a wrong answer, from the answers alone.

use common::Steps;
use engine::{Compiler, Course, Source, Unconfined};
use specimens::{Extent, Planted, check_each, edited};
use std::sync::LazyLock;
use tutor::{Explanation, Mistake};

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::find().unwrap());

/// The steps that are not right, and the mistake and the pattern of the first.
fn explained(text: &str) -> (Steps, Option<&'static Mistake>, Option<String>) {
    let source = Source::new(Source::AT_HOME, text);
    let judgement = engine::judge(&source, &COMPILER, &Unconfined, &Course::default()).unwrap();
    let not_right = judgement.report.not_right();
    let explanation = Explanation::of(&judgement, &not_right).unwrap();
    let standing = &explanation.steps[judgement.report.current().unwrap()];
    let clues = &standing.diagnosis().unwrap().clues;
    (
        not_right,
        clues.mistake,
        clues.winners.as_ref().map(ToString::to_string),
    )
}

fn check(planted: &Planted) -> Result<(), String> {
    let (not_right, mistake, pattern) = explained(&planted.text);
    let is_right = not_right.first() == Some(&planted.step)
        && mistake.map(|it| it.name) == planted.cause.as_deref()
        && (mistake.is_none() || pattern.is_none());
    is_right
        .then_some(())
        .ok_or(format!("{}: {not_right:?} {mistake:?}", planted.title))
}

fn each_named_mistake_is_found_in_a_file_of_its_own(extent: Extent) {
    let planted = specimens::planted_mistakes();
    let own_file = |known: &Mistake| {
        let is_its_own = |one: &&Planted| one.cause.as_deref() == Some(known.name);
        planted.iter().find(is_its_own).expect(known.name)
    };
    extent.check_each(&Vec::from_iter(Mistake::ALL.iter().map(own_file)), |one| {
        check(one)
    });
}
specimens::sweep!(each_named_mistake_is_found_in_a_file_of_its_own);

#[test]
#[ignore = "slow"]
fn each_planted_mistake_is_blamed_on_its_step_and_gets_its_name_or_none() {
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
            (_, None, Some(pattern)) if pattern.contains(words) => Ok(()),
            other => Err(format!("{edits}: {other:?}")),
        }
    });
}
