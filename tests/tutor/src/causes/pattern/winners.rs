//! Describes the boards that `game_won` accepts.

use super::phrase::{Map, Phrase, in_one_word, listed};
use crate::causes::evidence::{Evidence, boards_with, shared_tiles};
use common::{Board, Step};

/// As many maps as fit beside a sentence.
const MOST_SHOWN: usize = 3;

/// `None` unless the fault is an answer of `game_won` that follows from the board.
pub fn describe(evidence: &Evidence) -> Option<Phrase> {
    let said = evidence.failing.said()?;
    if evidence.step() != Step::GameWon || evidence.one_board_gets_two_answers() {
        return None;
    }
    match &evidence.all_winners {
        Some(winners) => Some(of_all_boards(winners)),
        None if evidence.all(&|call| call.said() == Some(said)) => {
            Some(format!("It answers {said} for every board tried, won or not").into())
        }
        None => of_a_sample(&evidence.winners_seen()),
    }
}

fn of_all_boards(winners: &[Board]) -> Phrase {
    let count = winners.len();
    let mut lead = format!(
        "Of all 362,880 boards, it answers true for {}",
        in_thousands(count)
    );
    if count > MOST_SHOWN && !winners.contains(&Board::GOAL) {
        lead += " (but not the won one)";
    }
    let shared = shared_tiles(winners);
    match (count, template(shared)) {
        (0, _) => "It never answers true, for any of the 362,880 boards"
            .to_string()
            .into(),
        (1..=MOST_SHOWN, _) => named(winners).after(&(lead + ": ")),
        (_, Some(shape)) if count == boards_with(shared) => {
            shape.after(&(lead + ": every board like "))
        }
        (_, Some(shape)) => shape.after(&(lead + ", and they are all like ")),
        (_, None) => examples(winners).after(&(lead + ", such as ")),
    }
}

fn of_a_sample(winners: &[Board]) -> Option<Phrase> {
    let lead = "Among the boards tried, it answers true for ";
    let boards = match (winners.len(), template(shared_tiles(winners))) {
        (0, _) => return None,
        (1..=MOST_SHOWN, _) => named(winners),
        (_, Some(shape)) => shape.after("none but those like "),
        (_, None) => examples(winners).after("several that are not won, such as "),
    };
    Some(boards.after(lead))
}

/// The first and the last of many winners that should not be.
fn examples(winners: &[Board]) -> Phrase {
    let mut wrong = winners
        .iter()
        .copied()
        .filter(|&board| board != Board::GOAL);
    let (first, last) = (wrong.next(), wrong.next_back());
    named(&Vec::from_iter(first.into_iter().chain(last)))
}

fn named(boards: &[Board]) -> Phrase {
    let maps: Vec<Map> = boards
        .iter()
        .map(|board| board.tiles().map(symbol))
        .collect();
    let names: Vec<String> = maps.iter().map(in_one_word).collect();
    let words = listed(&names, "and");
    Phrase { words, maps }
}

fn template(shared: [Option<u8>; 9]) -> Option<Phrase> {
    let map = shared.map(|tile| tile.map_or('?', symbol));
    (shared != [None; 9]).then(|| Phrase {
        words: format!("{}, where ? varies", in_one_word(&map)),
        maps: vec![map],
    })
}

fn symbol(tile: u8) -> char {
    char::from(b"_12345678"[usize::from(tile)])
}

/// For a number below a million.
fn in_thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{thousands},{:03}", number % 1000),
    }
}
