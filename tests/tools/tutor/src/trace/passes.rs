//! Words for a line that ran often: how often, its values in turn, and the pass that mattered.

use super::note::{Note, in_words};
use super::sensor::Purpose;
use crate::prose::joined;

const MOST_TURNS_NAMED: usize = 3;

/// All that a line did in one call or one turn.
pub struct Pass {
    pub scope: usize,
    pub notes: Vec<Note>,
    /// The variables of the loops round it.
    pub counters: Vec<Note>,
}

pub struct Passes {
    pub all: Vec<Pass>,
    /// The index of the one nearest to where the result was decided.
    pub mattered: usize,
    pub is_cut_short: bool,
}

impl Passes {
    /// 0 unless the line starts a loop.
    pub fn turns(&self) -> usize {
        let notes = self.all.iter().flat_map(|pass| &pass.notes);
        notes.filter(|note| note.purpose == Purpose::Turn).count()
    }

    /// With about `count` of the values in turn.
    pub fn in_brief(&self, count: usize) -> String {
        let (results, or_more) = (self.results(), if self.is_cut_short { "+" } else { "" });
        let mut words = match self.turns() {
            0 if self.is_cut_short => format!("{}+ times", self.all.len()),
            0 => times(self.all.len()),
            1 => format!("1{or_more} turn"),
            turns => format!("{turns}{or_more} turns"),
        };
        let is_a_test = |notes: &Vec<&Note>| matches!(notes[..], [note] if !note.purpose.sets() && note.value.parse::<bool>().is_ok());
        if results.iter().all(is_a_test) {
            words.extend(
                (self.turns() == 0 && !results.is_empty()).then(|| self.outcomes(&results)),
            );
        } else {
            words += &format!(": {}", self.in_turn(&results, count));
        }
        words
    }

    /// Likewise, and then all that the pass that mattered did, if that says more.
    pub fn in_full(&self, count: usize) -> String {
        let (brief, results) = (self.in_brief(count), self.results());
        let notes = &self.all[self.mattered].notes;
        let said = notes
            .iter()
            .filter(|note| note.purpose != Purpose::Turn)
            .count();
        let is_all_said = have_one_subject(&results)
            && results
                .get(self.mattered)
                .is_some_and(|it| it.len() == said);
        match in_words(notes) {
            details if details.is_empty() || is_all_said => brief,
            // A `while` also tests its condition when it has no turn.
            details if said == notes.len() && self.turns() > 0 => {
                format!("{brief}; it ends as {details}")
            }
            details => format!("{brief}; {}: {details}", ordinal(self.mattered + 1)),
        }
    }

    /// For each pass, the notes that say what came of it: all that it stored, or else the last
    /// thing that every pass did. A last pass that did not get so far is left out.
    fn results(&self) -> Vec<Vec<&Note>> {
        let whole = &self.all[..(self.all.len() - 1).max(1)];
        let is_in_each = |note: &&Note| {
            !note.value.is_empty()
                && whole
                    .iter()
                    .all(|pass| pass.notes.iter().any(|it| it.sensor == note.sensor))
        };
        let common = self.all[0].notes.iter().filter(is_in_each);
        let stores = |note: &&Note| note.purpose.sets() && note.purpose != Purpose::FieldAfterACall;
        let mut chosen = Vec::from_iter(common.clone().filter(stores));
        // A closure's line both takes its parameters and works out its answer.
        if let Some(last) = common
            .clone()
            .rfind(|note| note.purpose != Purpose::FieldAfterACall)
        {
            let condition = common
                .clone()
                .find(|note| note.purpose == Purpose::Condition);
            match condition.or(Some(last).filter(|last| !stores(last))) {
                Some(result) => chosen = vec![result],
                None => chosen.retain(|note| note.purpose == last.purpose),
            }
        }
        let results = self.all.iter().map_while(|pass| {
            let own = chosen
                .iter()
                .map(|note| pass.notes.iter().rfind(|it| it.sensor == note.sensor));
            own.collect::<Option<Vec<&Note>>>()
                .filter(|notes| !notes.is_empty())
        });
        results.collect()
    }

    /// When a test gave its rarer answer.
    fn outcomes(&self, results: &[Vec<&Note>]) -> String {
        let (trues, falses): (Vec<usize>, Vec<usize>) =
            (0..results.len()).partition(|&index| results[index][0].value == "true");
        let (answer, rarer) = if trues.len() <= falses.len() {
            (true, trues)
        } else {
            (false, falses)
        };
        let counters = |index: usize| Vec::from_iter(&self.all[index].counters);
        match rarer.len() {
            0 if results.len() < self.all.len() => format!(", {} until the last", !answer),
            0 => format!(", always {}", !answer),
            1..=MOST_TURNS_NAMED if !counters(rarer[0]).is_empty() => {
                let turns = Vec::from_iter(rarer.iter().map(|&index| values(&counters(index))));
                format!(
                    ", {answer} only at {} = {}",
                    subjects(&counters(rarer[0])),
                    joined(&turns, "and")
                )
            }
            count => format!(", {answer} {}", times(count)),
        }
    }

    /// The first values and the last, and always the one that mattered.
    fn in_turn(&self, results: &[Vec<&Note>], count: usize) -> String {
        let first = results[0][0];
        let follows_on = |pair: &[Vec<&Note>]| pair[1][0].old.as_ref() == Some(&pair[0][0].value);
        let (lead, link) = match &first.old {
            _ if !have_one_subject(results) || !first.purpose.sets() => (String::new(), ", "),
            Some(old) if results[0].len() == 1 && results.windows(2).all(follows_on) => {
                (format!("{}: {old} -> ", first.subject), " -> ")
            }
            _ => (format!("{} = ", subjects(&results[0])), ", "),
        };
        let mut shown = Vec::new();
        for (index, result) in results.iter().enumerate() {
            if index < count || index == self.mattered || index + 1 == results.len() {
                shown.push(values(result));
            } else if shown.last().is_none_or(|last| last != "...") {
                shown.push("...".into());
            }
        }
        lead + &shown.join(link)
    }
}

fn have_one_subject(results: &[Vec<&Note>]) -> bool {
    results
        .windows(2)
        .all(|pair| subjects(&pair[0]) == subjects(&pair[1]))
}

fn subjects(notes: &[&Note]) -> String {
    together(notes.iter().map(|note| &*note.subject).collect())
}

fn values(notes: &[&Note]) -> String {
    together(notes.iter().map(|note| &*note.value).collect())
}

fn together(parts: Vec<&str>) -> String {
    match parts[..] {
        [only] => only.into(),
        _ => format!("({})", parts.join(", ")),
    }
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}
