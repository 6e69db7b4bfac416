//! What is said of a wrong answer, from the answers alone.

use common::Steps;
use engine::{Compiler, Course, Source, Unconfined};
use specimens::{Planted, check_each, edited};
use std::sync::LazyLock;
use tutor::{Explanation, Mistake, words};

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
        clues.pattern.as_ref().map(words::pattern),
    )
}

/// The one mistake that the table asks for, if it asks for any.
fn mistake_of(planted: &Planted) -> Option<&'static Mistake> {
    let cause = planted.cause.as_ref()?;
    let matching = Mistake::all().filter(|known| {
        known.steps.contains(&planted.step)
            && known.name == cause.name
            && known.advice.starts_with(&cause.start_of_advice)
    });
    match matching.collect::<Vec<_>>()[..] {
        [known] => Some(known),
        ref others => panic!("{} names {} mistakes", planted.title, others.len()),
    }
}

fn identity(mistake: Option<&Mistake>) -> Option<String> {
    mistake.map(|it| format!("{:?} {} {}", it.steps, it.name, it.advice))
}

fn check(planted: &Planted) -> Result<(), String> {
    let (not_right, mistake, pattern) = explained(&planted.text);
    let is_right = not_right.first() == Some(&planted.step)
        && identity(mistake) == identity(mistake_of(planted))
        && (mistake.is_none() || pattern.is_none());
    is_right
        .then_some(())
        .ok_or(format!("{}: {not_right:?} {mistake:?}", planted.title))
}

#[test]
fn each_named_mistake_is_found_in_a_file_of_its_own() {
    let planted = specimens::planted_mistakes();
    let own_file = |known| {
        let is_its_own = |one: &&Planted| identity(mistake_of(one)) == identity(Some(known));
        planted.iter().find(is_its_own).expect(known.name)
    };
    check_each(&Vec::from_iter(Mistake::all().map(own_file)), |one| {
        check(one)
    });
}

#[test]
#[ignore = "slow"]
fn each_planted_mistake_is_blamed_on_its_step_and_gets_its_name_or_none() {
    check_each(&specimens::planted_mistakes(), check);
}

#[test]
fn a_pattern_says_what_the_wrong_calls_share_where_no_mistake_is_named() {
    let patterns = [
        (
            "get_moves: if self.moves > 200 { self.moves - 7 } else { self.moves }",
            "only when `moves` starts above 100",
        ),
        (
            "get_tile: self.board.get(row as usize)?.get(column as usize)?.to_digit(10).filter(|_| row != column || row != 2).or(None).map(|n| n + u32::from(row == 2))",
            "only when the row is 2",
        ),
        (
            "game_won: self.board == [['1', '2', '3'], ['4', '5', '6'], ['8', '7', ' ']]",
            "true for 123/456/87_ only",
        ),
        ("game_won: self.board[0][0] == '#'", "never answers true"),
        (
            "swap: for place in 0..9 { => for place in 0..8 {",
            "wrong only at [2][2]",
        ),
    ];
    check_each(&patterns, |(edits, words)| {
        match explained(&edited(edits)) {
            (_, None, Some(pattern)) if pattern.contains(words) => Ok(()),
            other => Err(format!("{edits}: {other:?}")),
        }
    });
}
