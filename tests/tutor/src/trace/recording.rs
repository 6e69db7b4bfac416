//! Reads what the recording copy printed, as lines of code inside calls and loops.

use super::sensor::{Purpose, Sensor};
use super::values::{changes, is_the_librarys, set_field, shortened};
use common::Board;
use engine::Outline;
use suite::{Fields, Outcome, Stop};

/// The recording is read no further than this many calls and loops inside one another.
const DEEPEST: usize = 40;

pub enum Node {
    Ran(Ran),
    Printed(String),
    Frame(Frame),
}

/// One pass over one line.
#[derive(Clone)]
pub struct Ran {
    pub line: usize,
    pub notes: Vec<Note>,
    /// How many lines of the picture were finished before it, if it writes to the picture.
    pub writes_at: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub is_an_aside: bool,
}

/// A call or a loop. A call has one turn, but a run of calls of closures is taken as a loop.
pub struct Frame {
    pub sensor: usize,
    pub line: usize,
    pub purpose: Purpose,
    pub turns: Vec<Vec<Node>>,
    /// False if the recording ends inside it.
    pub has_ended: bool,
}

struct Reader<'a> {
    sensors: &'a [Sensor],
    /// Each sensor's latest value.
    latest: Vec<String>,
    /// The outermost first.
    open: Vec<Frame>,
    /// The watched fields as the latest row left them, and as they are now.
    fields_noted: Option<Fields>,
    fields: Option<Fields>,
    lines_written: usize,
    /// The arithmetic that the last event was about to do.
    pending_sum: Option<usize>,
}

/// The call of the step's own method. `None` if nothing was recorded.
pub fn read(
    printed: &str,
    sensors: &[Sensor],
    outline: &Outline,
    outcome: &Outcome,
) -> Option<Frame> {
    let mut reader = Reader {
        sensors,
        latest: vec![String::new(); sensors.len()],
        open: Vec::new(),
        fields_noted: None,
        fields: None,
        lines_written: 0,
        pending_sum: None,
    };
    for piece in printed.split('⟦').skip(1) {
        // A student's own text may hold the marks too, and is then passed over.
        let Some((letter, sensor, text, prints)) =
            event_in(piece).filter(|event| event.1 < sensors.len())
        else {
            continue;
        };
        if letter == "F" {
            set_field(reader.fields.get_or_insert(Fields::of(Board::GOAL)), text)?;
            continue;
        }
        // What a call changes is seen only once it is over, and goes after it.
        if !matches!(
            sensors[sensor].purpose,
            Purpose::OwnCall | Purpose::LibraryCall
        ) || letter != "V"
        {
            reader.note_changed_fields();
        }
        reader.pending_sum = None;
        match letter {
            "E" if reader.open.len() == DEEPEST => break,
            // An endless recursion has shown all that it can once it has gone round twice.
            "E" if *outcome == Outcome::Stopped(Stop::StackOverflow)
                && reader
                    .open
                    .iter()
                    .filter(|frame| frame.sensor == sensor)
                    .count()
                    == 2 =>
            {
                break;
            }
            "E" => reader.enter(sensor),
            "L" if reader.open.len() == 1 => return reader.open.pop().map(ended),
            "L" => reader.leave(ended),
            "T" => reader.start_a_turn(sensor),
            _ if is_the_librarys(text, outline) => reader.see_value(sensor, ""),
            _ => reader.see_value(sensor, text),
        }
        reader
            .nodes()?
            .extend(prints.lines().map(|line| Node::Printed(line.into())));
    }
    if let Some(sum) = reader
        .pending_sum
        .filter(|_| matches!(outcome, Outcome::Panicked(_)))
    {
        reader.note(
            sensors[sum].line,
            sensors[sum].filled(&reader.latest),
            false,
        );
    }
    while reader.open.len() > 1 {
        reader.leave(|frame| frame);
    }
    reader.open.pop()
}

/// Its letter, its sensor and its text, and then what the student's code printed after it.
fn event_in(piece: &str) -> Option<(&str, usize, &str, &str)> {
    let (event, prints) = piece.split_once('⟧')?;
    let (head, text) = event.split_once(' ')?;
    let (letter, sensor) = head.split_at_checked(1)?;
    Some((letter, sensor.parse().ok()?, text, prints))
}

fn ended(frame: Frame) -> Frame {
    Frame {
        has_ended: true,
        ..frame
    }
}

impl Reader<'_> {
    fn nodes(&mut self) -> Option<&mut Vec<Node>> {
        // What a loop does before its first turn belongs outside it.
        let mut frames = self.open.iter_mut().rev();
        frames.find_map(|frame| frame.turns.last_mut())
    }

    fn enter(&mut self, sensor: usize) {
        let Sensor { line, purpose, .. } = self.sensors[sensor];
        self.open.push(Frame {
            sensor,
            line,
            purpose,
            turns: Vec::new(),
            has_ended: false,
        });
        if purpose != Purpose::Loop {
            self.start_a_turn(sensor);
        }
    }

    fn start_a_turn(&mut self, sensor: usize) {
        if let Some(frame) = self.open.last_mut() {
            frame.turns.push(Vec::new());
        }
        self.row(self.sensors[sensor].line);
    }

    fn leave(&mut self, finish: fn(Frame) -> Frame) {
        let Some(frame) = self.open.pop().map(finish) else {
            return;
        };
        let Some(nodes) = self.nodes() else { return };
        match nodes.last_mut() {
            // An iterator calls its closures by turns, each turn starting with the first of them.
            Some(Node::Frame(run))
                if (run.purpose, frame.purpose) == (Purpose::Closure, Purpose::Closure) =>
            {
                run.has_ended = frame.has_ended;
                match run.turns.last_mut().filter(|_| run.sensor != frame.sensor) {
                    Some(turn) => turn.extend(frame.turns.into_iter().flatten()),
                    None => run.turns.extend(frame.turns),
                }
            }
            _ => nodes.push(Node::Frame(frame)),
        }
    }

    /// The latest row, if it is of this line, or else a new one.
    fn row(&mut self, line: usize) -> Option<&mut Ran> {
        let nodes = self.nodes()?;
        if !matches!(nodes.last(), Some(Node::Ran(ran)) if ran.line == line) {
            nodes.push(Node::Ran(Ran {
                line,
                notes: Vec::new(),
                writes_at: None,
            }));
        }
        match nodes.last_mut()? {
            Node::Ran(ran) => Some(ran),
            _ => None,
        }
    }

    fn note(&mut self, line: usize, text: String, is_an_aside: bool) {
        if let Some(ran) = self.row(line) {
            // `board[1]` is followed by `board[1][2]`, which says it all.
            ran.notes
                .retain(|note| !(note.text.ends_with(']') && text.starts_with(&note.text)));
            // Likewise, `moves: 3 -> 4` says more than `moves = 4`.
            let change = text
                .split_once(" = ")
                .map(|(place, _)| format!("{place}: "));
            if !change
                .is_some_and(|change| ran.notes.iter().any(|note| note.text.starts_with(&change)))
            {
                ran.notes.push(Note { text, is_an_aside });
            }
        }
    }

    fn see_value(&mut self, number: usize, text: &str) {
        let sensor = &self.sensors[number];
        self.latest[number] = match sensor.purpose {
            Purpose::Writing => text.into(),
            _ => shortened(text),
        };
        let words = sensor.filled(&self.latest);
        match sensor.purpose {
            Purpose::Sum => self.pending_sum = Some(number),
            Purpose::Statement => drop(self.row(sensor.line)),
            Purpose::Writing => {
                self.note(sensor.line, words, false);
                let finished = self.lines_written;
                self.lines_written += text.matches("\\n").count();
                if let Some(ran) = self.row(sensor.line) {
                    ran.writes_at.get_or_insert(finished);
                }
            }
            Purpose::OwnCall | Purpose::LibraryCall => {
                let is_own = sensor.purpose == Purpose::OwnCall;
                match words.strip_suffix(" is ..") {
                    Some(call) if is_own || (text == "()" && !call.ends_with("(..)")) => {
                        self.note(sensor.line, call.into(), false)
                    }
                    Some(_) => {}
                    None => self.note(sensor.line, words, !is_own),
                }
                self.note_changed_fields();
            }
            Purpose::Point if !self.latest[number].is_empty() => {
                self.note(sensor.line, words, false)
            }
            _ => {}
        }
    }

    fn note_changed_fields(&mut self) {
        let before = std::mem::replace(&mut self.fields_noted, self.fields);
        let Some((before, now)) = before.zip(self.fields) else {
            return;
        };
        let latest_line = self.open.iter().rev().find_map(|frame| {
            let mut nodes = frame.turns.last()?.iter().rev();
            nodes.find_map(|node| match node {
                Node::Ran(ran) => Some(ran.line),
                _ => None,
            })
        });
        for change in changes(&before, &now) {
            self.note(latest_line.unwrap_or(1), change, false);
        }
    }
}
