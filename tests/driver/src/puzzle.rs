//! The puzzle, in a process of its own, where no loop or crash can take the game with it.
//!
//! The game writes a call a line. The child answers on a marked line, among whatever it prints.

use crate::{Error, Origin};
use common::text::printable;
use common::{Call, Panic, STACK_SIZE, Step};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

pub use common::{Call as PuzzleCall, Square};

const CHILD_FLAG: &str = "--be-the-puzzle";
const ANSWER: &str = "\u{1}answer ";
const PANIC: &str = "\u{1}panic ";
/// Stands for a newline inside an answer.
const NEWLINE: &str = "\u{2}";
const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_LINE: u64 = 4096;
const PRINTS_KEPT: usize = 4096;

/// Writes the `main` of a game that is played on the given type, through its public methods.
/// The second argument is the game's [`Origin`](crate::Origin).
#[macro_export]
macro_rules! main {
    ($puzzle:ty, $origin:expr) => {
        fn main() -> std::process::ExitCode {
            use $crate::puzzle::{PuzzleCall as Call, Square};
            let mut puzzle = None;
            $crate::puzzle::play_or_serve(&$origin, |call| {
                match (call, &mut puzzle) {
                    (Call::New(board), slot) => {
                        *slot = Some(<$puzzle>::new(board.tiles().map(u32::from)));
                    }
                    (Call::Reset(board), Some(it)) => it.reset(board.tiles().map(u32::from)),
                    (Call::AddAMove(Square(r, c)), Some(it)) => it.add_a_move(r, c),
                    (Call::LegalMove(Square(r, c)), Some(it)) => {
                        return it.legal_move(r, c).to_string();
                    }
                    (Call::GetTile(Square(r, c)), Some(it)) => {
                        return format!("{:?}", it.get_tile(r, c));
                    }
                    (Call::GameWon, Some(it)) => return it.game_won().to_string(),
                    (Call::GetMoves, Some(it)) => return it.get_moves().to_string(),
                    (Call::Display, Some(it)) => return it.to_string(),
                    _ => unreachable!("the game never calls `empty`, and calls `new` first"),
                }
                String::new()
            })
        }
    };
}

#[doc(hidden)]
pub fn play_or_serve(origin: &Origin, make_call: impl FnMut(Call) -> String + Send) -> ExitCode {
    if env::args_os().nth(1).is_none_or(|word| word != CHILD_FLAG) {
        return crate::play(origin);
    }
    // The stack that the tests gave the puzzle, which is more than Windows gives a main thread.
    let worker = thread::Builder::new().stack_size(STACK_SIZE);
    thread::scope(
        |scope| match worker.spawn_scoped(scope, || serve(make_call)) {
            Ok(_) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        },
    )
}

fn serve(mut make_call: impl FnMut(Call) -> String) {
    let (sender, lines) = mpsc::channel();
    // Reading on another thread ends this process with the game, even in an endless loop.
    thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        process::exit(0);
    });
    for line in lines {
        let (name, arguments) = line.split_once(' ').unwrap_or((&line, ""));
        let call = Step::named(name).and_then(|step| Call::read(step, arguments).ok());
        let call = call.expect("the game writes whole calls");
        let reply = match Panic::catch(|| make_call(call)) {
            Ok(answer) => format!("{ANSWER}{answer}"),
            Err(panic) => format!("{PANIC}{}", panic.written()),
        };
        println!("\n{}", reply.replace('\n', NEWLINE));
    }
}

pub(crate) struct Puzzle {
    child: Child,
    lines: Receiver<String>,
    /// What the puzzle's own `println!` and `dbg!` wrote, until someone takes it.
    pub prints: String,
}

impl Puzzle {
    pub fn start() -> io::Result<Puzzle> {
        let (reader, writer) = io::pipe()?;
        let child = Command::new(env::current_exe()?)
            .arg(CHILD_FLAG)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let (sender, lines) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while let Ok(1..) = (&mut reader)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
            {
                let _ = sender.send(String::from_utf8_lossy(&line).replace('\n', ""));
                line.clear();
            }
        });
        Ok(Puzzle {
            child,
            lines,
            prints: String::new(),
        })
    }

    /// The answer, as Rust would print it.
    pub fn call(&mut self, call: Call) -> Result<String, Error> {
        let step = call.step();
        let fault = |what: &str| Error::Puzzle(format!("In {step}, the call {call} {what}"));
        if let Some(input) = &mut self.child.stdin {
            // A child that has died is noticed below.
            let _ = input.write_all(format!("{}\n", call.typed()).as_bytes());
        }
        let deadline = Instant::now() + PATIENCE;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line.replace(NEWLINE, "\n"),
                Err(RecvTimeoutError::Timeout) => break,
                Err(_) if self.prints.contains("overflowed its stack") => {
                    return Err(fault("caused a stack overflow. Does it call itself?"));
                }
                Err(_) => return Err(fault("ended the program instead of returning.")),
            };
            if let Some(answer) = line.strip_prefix(ANSWER) {
                return Ok(answer.into());
            } else if let Some(panic) = line.strip_prefix(PANIC).map(Panic::read) {
                return Err(match panic.unwritten(step) {
                    Some(sentence) => Error::Unwritten(sentence),
                    None => fault(&panic.sentence()),
                });
            } else if !line.is_empty() && self.prints.len() < PRINTS_KEPT {
                self.prints += &(printable(&line) + "\n");
            }
        }
        Err(fault(
            "did not finish in time. Look for an endless loop, or a read from the keyboard.",
        ))
    }
}

impl Drop for Puzzle {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
