//! Chooses which of the recorded lines to show.

use super::recording::{Frame, Node, Note, Ran};
use super::sensor::Purpose;
use common::Square;
use std::cmp::Reverse;
use std::mem;

/// What the wrong result says about where to look.
#[derive(Default)]
pub struct Focus {
    /// Words that mark a line as being about what went wrong, such as `[1][2]`.
    pub needles: Vec<String>,
    /// The square that is wrong, or that decides the answer.
    pub square: Option<Square>,
    /// The first line of the picture that is wrong, from 0.
    pub picture_line: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Detail {
    /// How many turns are kept of a loop, and of a loop that holds other loops.
    turns: usize,
    outer_turns: usize,
    helpers: Opened,
    /// Whether prints are shown, and the header of the method itself.
    is_whole: bool,
}

/// Which calls of helpers have their lines shown. One that never ended always has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opened {
    All,
    /// Of the others, only the last line is shown.
    InFocus,
    None,
}

impl Detail {
    pub const WHOLE: Detail = Detail {
        turns: usize::MAX,
        outer_turns: usize::MAX,
        helpers: Opened::All,
        is_whole: true,
    };

    /// From the most to the least. A slip may be in a helper, so turns give way first.
    pub fn abridged() -> impl Iterator<Item = Detail> {
        const TURNS: [(usize, usize); 8] = [
            (9, 9),
            (3, 3),
            (3, 2),
            (9, 1),
            (2, 2),
            (4, 1),
            (3, 1),
            (2, 1),
        ];
        let with = |helpers| TURNS.map(|turns| (turns, helpers));
        let last_resorts = [((1, 1), Opened::All), ((1, 1), Opened::InFocus)];
        let ways = [
            &with(Opened::All)[..],
            &with(Opened::InFocus),
            &last_resorts,
            &with(Opened::None),
            &[((1, 1), Opened::None)],
        ]
        .concat();
        ways.into_iter()
            .map(|((turns, outer_turns), helpers)| Detail {
                turns,
                outer_turns,
                helpers,
                is_whole: false,
            })
    }
}

pub enum Kept {
    /// With how many calls deep it is.
    Ran(usize, Ran),
    Printed(String),
    TurnStarts,
    TurnsLeftOut {
        count: usize,
        line: usize,
    },
}

pub fn kept(call: &Frame, focus: &Focus, detail: Detail) -> Vec<Kept> {
    let mut abridger = Abridger {
        focus,
        detail,
        kept: Vec::new(),
        is_past_the_header: false,
        loops_open: 0,
    };
    abridger.frame(call, 0);
    abridger.kept
}

struct Abridger<'a> {
    focus: &'a Focus,
    detail: Detail,
    kept: Vec<Kept>,
    is_past_the_header: bool,
    loops_open: usize,
}

impl Abridger<'_> {
    fn frame(&mut self, frame: &Frame, depth: usize) {
        let (chosen, mut next) = (self.turns_that_matter(frame), 0);
        for index in chosen.into_iter().chain([frame.turns.len()]) {
            if index > next {
                self.kept.push(Kept::TurnsLeftOut {
                    count: index - next,
                    line: frame.line,
                });
            }
            if let Some(turn) = frame.turns.get(index) {
                self.kept
                    .extend((frame.purpose != Purpose::Function).then_some(Kept::TurnStarts));
                self.loops_open += usize::from(frame.turns.len() > 1);
                turn.iter().for_each(|node| self.node(node, depth));
                self.loops_open -= usize::from(frame.turns.len() > 1);
            }
            next = index + 1;
        }
    }

    fn node(&mut self, node: &Node, depth: usize) {
        match node {
            Node::Printed(line) if self.detail.is_whole => {
                self.kept.push(Kept::Printed(line.clone()))
            }
            Node::Printed(_) => {}
            // The screen has shown the call already.
            Node::Ran(_)
                if !self.detail.is_whole && !mem::replace(&mut self.is_past_the_header, true) => {}
            Node::Ran(ran) => match self.kept.last_mut() {
                // A line is met again once the helper or the closure that it calls is done.
                Some(Kept::Ran(_, last)) if last.line == ran.line => {
                    last.notes.extend_from_slice(&ran.notes)
                }
                _ => self.kept.push(Kept::Ran(depth, ran.clone())),
            },
            Node::Frame(frame) if frame.purpose != Purpose::Function => self.frame(frame, depth),
            Node::Frame(call) if self.opens(call) => self.frame(call, depth + 1),
            Node::Frame(call) if self.detail.helpers == Opened::InFocus => {
                let lines = call.turns.iter().flat_map(|turn| lines_in(turn));
                self.kept
                    .extend(lines.last().map(|last| Kept::Ran(depth + 1, last.clone())));
            }
            Node::Frame(_) => {}
        }
    }

    fn opens(&self, call: &Frame) -> bool {
        match self.detail.helpers {
            Opened::InFocus if call.has_ended => {
                call.turns.iter().any(|turn| self.is_in_focus(turn))
            }
            helpers => helpers == Opened::All || !call.has_ended,
        }
    }

    /// In order. The turns about what went wrong come first, then the last, then any that takes a new way.
    fn turns_that_matter(&self, frame: &Frame) -> Vec<usize> {
        let is_named = frame.turns.iter().any(|turn| self.is_in_focus(turn));
        let by_count = self.turn_of_the_square(frame).filter(|_| !is_named);
        let mut ways_seen = Vec::new();
        let mut has_found_the_focus = false;
        let mut scored = Vec::new();
        for (index, turn) in frame.turns.iter().enumerate() {
            let lines = lines_in(turn);
            let is_in_focus = self.is_in_focus(turn) || by_count == Some(index);
            let way = way_through(&lines);
            let is_last = index + 1 == frame.turns.len();
            let score = match () {
                _ if is_last && !frame.has_ended => 6,
                _ if is_in_focus && !has_found_the_focus => 5,
                // A `while` loop's last turn may be no more than the test that ends it.
                _ if is_last && (lines.len() > 1 || frame.purpose == Purpose::Closure) => 4,
                _ if index > 0 && !ways_seen.contains(&way) => 3,
                _ if is_in_focus => 2,
                _ => 1,
            };
            scored.push((Reverse(score), index));
            has_found_the_focus |= is_in_focus;
            ways_seen.push(way);
        }
        scored.sort();
        let is_a_loop = |node: &Node| matches!(node, Node::Frame(inner) if inner.turns.len() > 1);
        let most = match frame.turns.iter().flatten().any(is_a_loop) {
            true => self.detail.outer_turns,
            false => self.detail.turns,
        };
        let mut chosen: Vec<usize> = scored
            .into_iter()
            .take(most)
            .map(|(_, index)| index)
            .collect();
        chosen.sort();
        chosen
    }

    /// A loop of three or nine turns most likely goes over the board. A `while` has one turn more.
    fn turn_of_the_square(&self, frame: &Frame) -> Option<usize> {
        let square @ Square(row, column) = self.focus.square?;
        match frame.turns.len() {
            9 | 10 => square.place(),
            3 | 4 if self.loops_open == 0 => Some(row as usize),
            3 | 4 => Some(column as usize),
            _ => None,
        }
    }

    fn is_in_focus(&self, turn: &[Node]) -> bool {
        let is_needle = |note: &Note| {
            self.focus
                .needles
                .iter()
                .any(|needle| note.text.contains(needle))
        };
        let writes_it =
            |ran: &Ran| ran.writes_at.is_some() && ran.writes_at == self.focus.picture_line;
        lines_in(turn)
            .into_iter()
            .any(|ran| ran.notes.iter().any(is_needle) || writes_it(ran))
    }
}

pub fn lines_in(turn: &[Node]) -> Vec<&Ran> {
    let mut lines = Vec::new();
    for node in turn {
        match node {
            Node::Ran(ran) => lines.push(ran),
            Node::Frame(frame) => lines.extend(frame.turns.iter().flat_map(|turn| lines_in(turn))),
            Node::Printed(_) => {}
        }
    }
    lines
}

/// Which lines a turn ran, and how many trues each had. The other values do not count.
fn way_through(lines: &[&Ran]) -> Vec<(usize, usize)> {
    let trues = |ran: &Ran| {
        ran.notes
            .iter()
            .map(|note| note.text.matches("true").count())
            .sum()
    };
    let mut way: Vec<(usize, usize)> = lines.iter().map(|ran| (ran.line, trues(ran))).collect();
    way.sort();
    way.dedup();
    way
}
