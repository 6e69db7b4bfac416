//! What the wrong calls have in common. A pattern is a fact about the calls made, never a guess.
//!
//! The failing call has a [`Symptom`]. Among the calls that could show it, `conditions` finds when
//! it appears, and `results` finds what comes out then.

mod conditions;
mod layouts;
mod phrase;
mod results;
mod symptom;
mod winners;

use super::evidence::{Evidence, Observation};

use phrase::{Map, Phrase};
use symptom::Symptom;

const ROWS: usize = 3;
const COLUMNS: usize = 79;
/// A map's three characters, the spaces between them, and a margin.
const MAP_WIDTH: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    /// Without a full stop. The words say it all: the maps only make it easier to see.
    pub words: String,
    /// Each is nine characters in reading order.
    pub maps: Vec<Map>,
}

impl Pattern {
    pub(super) fn of(evidence: &Evidence) -> Option<Pattern> {
        let symptom = Symptom::of(&evidence.failing)?;
        let mut phrases = Vec::from_iter(winners::describe(evidence));
        phrases.extend(describe(evidence, symptom));
        phrases.extend(when_it_answers_true(evidence));
        phrases.extend(only_off_the_board(evidence, symptom));
        phrases.extend(answers_on_the_failing_board(evidence));
        let mut patterns = phrases
            .into_iter()
            .map(|Phrase { words, maps }| Pattern { words, maps });
        patterns.find(|pattern| pattern.rows_of_words(COLUMNS).len() <= ROWS)
    }

    pub fn sentence(&self) -> String {
        format!("{}.", self.words)
    }

    /// At most three rows of 79 columns: the sentence, and its maps if there is room beside it.
    pub fn drawing(&self) -> String {
        let width = COLUMNS.saturating_sub(MAP_WIDTH * self.maps.len());
        let mut rows = self.rows_of_words(width);
        if self.maps.is_empty() || rows.len() > ROWS {
            return self.rows_of_words(COLUMNS).join("\n");
        }
        rows.resize(ROWS, String::new());
        for (index, row) in rows.iter_mut().enumerate() {
            *row = format!("{row:width$}");
            for map in &self.maps {
                *row += &format!("   {}", phrase::row_of(map, index));
            }
        }
        rows.join("\n")
    }

    fn rows_of_words(&self, width: usize) -> Vec<String> {
        let text = textwrap::fill(&format!("Pattern: {}", self.sentence()), width);
        text.lines().map(String::from).collect()
    }
}

/// True descriptions of `symptom`, the most telling first.
fn describe(evidence: &Evidence, symptom: Symptom) -> Vec<Phrase> {
    let (opening, in_scope) = scope(evidence, symptom);
    let mut at_risk = in_scope.clone();
    at_risk.retain(|call| symptom.could_show_in(call));
    let (wrong, right): (Vec<&Observation>, Vec<&Observation>) =
        at_risk.iter().partition(|call| symptom.shows_in(call));
    let mut phrases = Vec::new();

    // When most calls are wrong, the right ones are right by luck, and no condition is the point.
    if wrong.len() > right.len()
        && let Some(result) = results::shared_by(&at_risk, symptom)
    {
        let which = match at_risk.len() < in_scope.len() {
            true => symptom.calls_at_risk(),
            false => "",
        };
        phrases.push(result.after(&format!("{opening}{which}, ")));
    }
    if right.is_empty() {
        phrases.extend(when_it_answers_true(evidence));
        let always = symptom.always(&in_scope);
        phrases.extend(always.map(|words| Phrase::from(format!("{opening}, {words}"))));
        return phrases;
    }

    let result =
        results::shared_by(&wrong, symptom).filter(|_| wrong.len() >= conditions::FEWEST_ALIKE);
    if let Some(condition) = conditions::separating(&wrong, &right) {
        let is_exact = !condition.is_rough
            && in_scope
                .iter()
                .all(|call| symptom.shows_in(call) || !(condition.holds)(call));
        let how = if is_exact { "exactly" } else { "only" };
        let lead = format!("{opening}, {} {how} when ", symptom.words());
        let when = condition.phrase.after(&lead);
        if let Some(result) = &result {
            phrases.push(when.clone().joined(", and then ", result));
        }
        phrases.push(when);
    }
    let lead = format!("{opening} where {}, ", symptom.words());
    phrases.extend(result.map(|result| result.after(&lead)));
    phrases
}

/// The calls to describe, and the words for them. Squares on the board and off it go wrong for
/// different reasons, so they are taken together only if they behave alike.
fn scope<'a>(evidence: &'a Evidence, symptom: Symptom) -> (&'static str, Vec<&'a Observation>) {
    let mut calls: Vec<&Observation> = evidence.calls.iter().collect();
    let is_on_board = evidence.failing.on_board();
    let always_shows = evidence.all(&|call| symptom.shows_in(call));
    let needs_a_real_square = evidence.all(&|call| call.on_board() || !symptom.could_show_in(call));
    if always_shows || needs_a_real_square {
        return ("In the calls tried", calls);
    }
    calls.retain(|call| call.on_board() == is_on_board);
    match is_on_board {
        true => ("In the calls tried on the board", calls),
        false => ("In the calls tried off the board", calls),
    }
}

/// The failing call's true or false, if that is wrong and is about a square on the board.
fn wrong_answer_about_a_square(evidence: &Evidence) -> Option<bool> {
    let failing = &evidence.failing;
    failing.case.call.square()?.place()?;
    failing.said().filter(|_| !failing.answered_rightly())
}

/// The question that a wrong `empty` or `legal_move` really answers, if that is a simple one.
fn when_it_answers_true(evidence: &Evidence) -> Option<Phrase> {
    wrong_answer_about_a_square(evidence)?;
    let on_board = evidence.calls.iter().filter(|call| call.on_board());
    let (trues, others): (Vec<&Observation>, Vec<&Observation>) =
        on_board.partition(|call| call.said() == Some(true));
    let condition = conditions::separating(&trues, &others)?;
    let is_exact = !others.is_empty() && !others.iter().any(|call| (condition.holds)(call));
    let lead = "In the calls tried on the board, it answers true exactly when ";
    is_exact.then(|| condition.phrase.after(lead))
}

fn only_off_the_board(evidence: &Evidence, symptom: Symptom) -> Option<Phrase> {
    let words = format!("In the calls tried, {} only off the board", symptom.words());
    let is_so = evidence.all(&|call| call.off_board() || !symptom.shows_in(call));
    is_so.then(|| words.into())
}

/// When nothing simple holds for all boards, one board's answers side by side may still tell.
fn answers_on_the_failing_board(evidence: &Evidence) -> Option<Phrase> {
    let failing = &evidence.failing;
    let answer = wrong_answer_about_a_square(evidence)?;
    let alike = evidence
        .calls
        .iter()
        .filter(|call| call.case.before == failing.case.before && call.said() == Some(answer));
    let squares = phrase::Squares::of(&mut alike.map(|call| call.square));
    let lead = format!("On the board shown, it answers {answer} when the square is ");
    Some(squares.phrase().after(&lead))
}
