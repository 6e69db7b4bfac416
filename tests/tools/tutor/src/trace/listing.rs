//! The failing method, its helpers and their constants: each line once, with what it did.

use super::Trace;
use super::note::{Note, in_words};
use super::passes::{Pass, Passes};
use super::rows::{self, ROOM_BELOW, TraceRow};
use super::sensor::Purpose;
use common::Step;
use engine::item::{Item, Role};
use engine::tokens::{Kind, one_line};
use engine::{Outline, Source};

/// Where fewer of a line's values than this would fit, they take another row.
const FEWEST_VALUES: usize = 3;
const MOST_VALUES: usize = 30;

impl Trace {
    pub fn listing(&self, source: &Source) -> Vec<TraceRow> {
        let (outline, mut listing) = (&source.outline, Vec::new());
        let mut listed = Vec::new();
        for line in self
            .items(outline)
            .into_iter()
            .flat_map(|item| lines_of(outline, item))
        {
            if listed.contains(&line) || !says_something(outline, line, self.step) {
                continue;
            }
            listed.push(line);
            let code = rows::code_on(line, 0, outline);
            let mut rows = rows::of(line, &code, &self.values_on(line, rows::room_beside(&code)));
            rows[0].is_marked = self.ending.made_at == Some(line);
            listing.extend(rows);
        }
        listing.extend(rows::unnumbered(&self.ending.sentence));
        listing
    }

    /// The method, and then in the file's order whatever else ran or has no sensors to say.
    fn items<'a>(&self, outline: &'a Outline) -> Vec<&'a Item> {
        let methods = self.opened.iter().filter_map(|&step| outline.method(step));
        let helpers = self
            .opened
            .iter()
            .flat_map(|&step| outline.helpers_of(step));
        let mut items: Vec<&Item> = methods.chain(helpers).collect();
        items.retain(|item| {
            let line = outline.line_of(item);
            !self.sensors.iter().any(|sensor| sensor.line == line)
                || self.recording.visits.iter().any(|visit| visit.line == line)
        });
        items.sort_by_key(|item| (item.role != Role::Method(self.step), item.start));
        items
    }

    fn values_on(&self, line: usize, room_beside: usize) -> String {
        let mut groups = self.passes_over(line);
        if groups.is_empty() {
            return self.why_silent(line).into();
        }
        // How often an inner loop was started says nothing that its turns do not.
        let has_notes = |passes: &Passes| passes.all.iter().any(|pass| !pass.notes.is_empty());
        if groups.iter().any(has_notes) {
            groups.retain(has_notes);
        }
        let words = |say: fn(&Passes, usize) -> String, count| {
            let parts = groups.iter().map(|passes| match &passes.all[..] {
                [only] if passes.turns() == 0 => in_words(&only.notes),
                _ => say(passes, count),
            });
            Vec::from_iter(parts.filter(|part| !part.is_empty())).join("; ")
        };
        let fitting = |say, room| {
            let mut choices = (FEWEST_VALUES..=MOST_VALUES)
                .rev()
                .map(|count| words(say, count));
            choices.find(|it| it.chars().count() <= room)
        };
        let rooms = [room_beside, ROOM_BELOW, ROOM_BELOW * 3 / 2];
        let in_full = rooms
            .into_iter()
            .find_map(|room| fitting(Passes::in_full, room));
        in_full
            .or_else(|| fitting(Passes::in_brief, ROOM_BELOW))
            .unwrap_or_else(|| words(Passes::in_full, 0))
    }

    fn why_silent(&self, line: usize) -> &'static str {
        let mut sensors = self
            .sensors
            .iter()
            .filter(|sensor| sensor.line == line)
            .peekable();
        // Other sensors report once their value is known, which a panic inside it prevents.
        let is_sure = sensors.peek().is_some() && self.recording.unfinished.is_empty()
            || sensors.any(|sensor| sensor.purpose == Purpose::Statement);
        match (is_sure, self.recording.is_cut_short) {
            (false, _) => "",
            (true, true) => "not reached so far",
            (true, false) => "never ran",
        }
    }

    /// One line may run once itself, and often in a closure or a loop that is on it.
    fn passes_over(&self, line: usize) -> Vec<Passes> {
        let recording = &self.recording;
        let mut groups: Vec<(usize, Vec<Pass>)> = Vec::new();
        for visit in recording.visits.iter().filter(|visit| visit.line == line) {
            let sensor = recording.scopes[visit.scope].sensor;
            let known = groups.iter().position(|(other, _)| *other == sensor);
            let mut passes = known.map_or(Vec::new(), |index| groups.remove(index).1);
            match passes.iter_mut().rfind(|pass| pass.scope == visit.scope) {
                Some(pass) => pass.notes.extend_from_slice(&visit.notes),
                None => passes.push(Pass {
                    scope: visit.scope,
                    notes: visit.notes.clone(),
                    counters: self.counters_in(visit.scope),
                }),
            }
            groups.push((sensor, passes));
        }
        let around = Vec::from_iter(
            self.ending
                .mattered
                .into_iter()
                .flat_map(|scope| recording.outwards(scope)),
        );
        let nearness = |pass: &Pass| {
            recording
                .outwards(pass.scope)
                .filter(|scope| around.contains(scope))
                .count()
        };
        let passes = |(_, all): (usize, Vec<Pass>)| Passes {
            mattered: (0..all.len())
                .max_by_key(|&index| nearness(&all[index]))
                .unwrap_or(0),
            is_cut_short: recording.is_cut_short,
            all,
        };
        groups.into_iter().map(passes).collect()
    }

    /// The variables that tell this turn from the others, the outermost first.
    fn counters_in(&self, scope: usize) -> Vec<Note> {
        let scopes = self
            .recording
            .outwards(scope)
            .map(|scope| &self.recording.scopes[scope]);
        let turns =
            scopes.take_while(|scope| self.sensors[scope.sensor].purpose != Purpose::Function);
        let bindings = |scope: &super::recording::Scope| {
            let notes = self.recording.visits[scope.first_visit].notes.iter();
            let opening =
                notes.take_while(|note| matches!(note.purpose, Purpose::Turn | Purpose::Binding));
            Vec::from_iter(
                opening
                    .filter(|note| note.purpose == Purpose::Binding)
                    .cloned(),
            )
        };
        Vec::from_iter(turns.map(bindings))
            .into_iter()
            .rev()
            .flatten()
            .collect()
    }
}

fn lines_of(outline: &Outline, item: &Item) -> std::ops::RangeInclusive<usize> {
    outline.line_of(item)..=outline.tokens[item.tokens.end - 1].line
}

/// False for comments, lone brackets, and the step's header as the starter has it.
fn says_something(outline: &Outline, line: usize, step: Step) -> bool {
    let tokens = rows::tokens_on(line, outline);
    tokens.iter().any(|token| token.kind != Kind::Symbol)
        && one_line(tokens).trim_end_matches(" {") != step.header()
}
