//! Turns the suite's cases into the harness's requests, and its replies into outcomes.

use common::{Call, Panic, Square, Step};
use harness::wire::{self, Method, Reply, Request};
use suite::{Answer, Case, Fields, Outcome};

/// Whether the fields fit in a request. Those that a wrong method leaves behind may not.
pub fn can_send(fields: &Fields) -> bool {
    fields.board.iter().all(char::is_ascii) && fields.note.0.max(fields.note.1) < 256
}

pub fn method(step: Step) -> Method {
    Method::ALL[step as usize]
}

pub fn step(method: Method) -> Step {
    Step::ALL[method as usize]
}

pub fn request(Case { before, call }: &Case) -> Request {
    let Square(row, column) = call.square().unwrap_or(Square(0, 0));
    let [a, b, c, d, e, f, g, h, i] = before.board;
    Request {
        call: wire::Call {
            method: method(call.step()),
            row,
            column,
            tiles: call
                .tiles()
                .map_or([0; 9], |board| board.tiles().map(u32::from)),
        },
        before: wire::Fields {
            board: [[a, b, c], [d, e, f], [g, h, i]],
            empty_row: before.note.0,
            empty_column: before.note.1,
            moves: before.moves,
        },
    }
}

/// `None` if the harness cannot have given this reply to this call.
pub fn outcome(case: &Case, reply: Reply) -> Option<Outcome> {
    let (answer, after) = match (reply, case.call) {
        (Reply::Panicked(text), _) => return Some(Outcome::Panicked(Panic::read(&text))),
        // These methods take `&self`, so the fields are as they were.
        (Reply::Won(won), Call::GameWon) => (Answer::Bool(won), case.before),
        (Reply::Count(count), Call::GetMoves) => (Answer::Count(count), case.before),
        (Reply::Tile(tile), Call::GetTile(_)) => (Answer::Tile(tile), case.before),
        (Reply::Picture(picture), Call::Display) => (Answer::Picture(picture), case.before),
        (Reply::After(yes, after), Call::Empty(_) | Call::LegalMove(_)) => {
            (Answer::Bool(yes), fields(after))
        }
        (Reply::After(_, after), Call::AddAMove(_) | Call::New(_) | Call::Reset(_)) => {
            (Answer::Nothing, fields(after))
        }
        _ => return None,
    };
    Some(Outcome::Returned { answer, after })
}

fn fields(sent: wire::Fields) -> Fields {
    let [[a, b, c], [d, e, f], [g, h, i]] = sent.board;
    Fields {
        board: [a, b, c, d, e, f, g, h, i],
        note: (sent.empty_row, sent.empty_column),
        moves: sent.moves,
    }
}
