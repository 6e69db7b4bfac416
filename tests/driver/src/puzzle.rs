//! Runs the puzzle in a child process, so that an endless loop or a crash cannot stop the game.
//!
//! The game starts a second copy of its own program, and sends it one call on each line. The child
//! replies on a line with a special prefix, which tells the reply from the puzzle's own prints:
//!
//! ```text
//! the game sends:    legal_move 2 1
//! the child prints:  checking 2 1         (from a println! in the puzzle)
//! the child prints:  \u{1}answer true     (the reply)
//! ```

use crate::{Error, Origin};
use common::text::printable;
use common::{Call, Panic, STACK_SIZE, Step};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

pub use common::{Call as PuzzleCall, Square};

/// The game passes this flag to a second copy of itself, to make that copy run the puzzle.
const CHILD_FLAG: &str = "--be-the-puzzle";
const ANSWER_PREFIX: &str = "\u{1}answer ";
const PANIC_PREFIX: &str = "\u{1}panic ";
/// A reply from the child process that runs the puzzle must fit on one line, so this character
/// replaces each newline in it.
const NEWLINE: &str = "\u{2}";
const TIME_FOR_A_CALL: Duration = Duration::from_secs(3);
const LONGEST_LINE: u64 = 4096;
const PRINT_BYTES_KEPT: usize = 4096;

/// Writes the `main` function of a game program. The first argument is the puzzle's type, such as
/// `starter::EightPuzzle`. The second is an [`Origin`], which names its source file.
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

/// Runs the game. The game starts a second copy of this program to hold the puzzle, and in that
/// copy this function instead answers the game's calls with `make_call`.
#[doc(hidden)]
pub fn play_or_serve(origin: &Origin, make_call: impl FnMut(Call) -> String + Send) -> ExitCode {
    if env::args_os().nth(1).is_none_or(|word| word != CHILD_FLAG) {
        return crate::play(origin);
    }
    // The puzzle runs on a new thread so that it gets as much stack as in the tests. On Windows,
    // the main thread has less.
    let worker = thread::Builder::new().stack_size(STACK_SIZE);
    thread::scope(
        |scope| match worker.spawn_scoped(scope, || serve(make_call)) {
            Ok(_) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        },
    )
}

/// The main loop of the child process that runs the puzzle: reads each call from standard input,
/// makes it with `make_call`, and prints the answer or the panic.
fn serve(mut make_call: impl FnMut(Call) -> String) {
    let (sender, lines) = mpsc::channel();
    // Input is read on a second thread, which ends this process when the game closes the pipe. That
    // works even while the puzzle is stuck in an endless loop.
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
            Ok(answer) => format!("{ANSWER_PREFIX}{answer}"),
            Err(panic) => format!("{PANIC_PREFIX}{}", panic.written()),
        };
        println!("\n{}", reply.replace('\n', NEWLINE));
    }
}

/// The game's connection to the child process in which the puzzle runs.
pub(crate) struct Puzzle {
    child: Child,
    /// The lines that the puzzle's process writes: its replies to the game's calls, mixed with the
    /// puzzle's own prints.
    lines: Receiver<String>,
    /// The output of the puzzle's own `println!` and `dbg!` that the player has not been shown yet.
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
            let mut reader = BufReader::new(reader);
            let mut line = Vec::new();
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

    /// Makes `call` on the puzzle, and returns the answer as text, such as `true` or `Some(5)`. A
    /// panic, a crash or a call that takes too long is an error.
    pub fn call(&mut self, call: Call) -> Result<String, Error> {
        let step = call.step();
        let failed = |what: &str| Error::Puzzle(format!("In {step}, the call {call} {what}"));
        if let Some(input) = &mut self.child.stdin {
            // Writing fails if the child process has died. The loop below notices that and reports
            // it.
            let _ = input.write_all(format!("{}\n", call.typed()).as_bytes());
        }
        let deadline = Instant::now() + TIME_FOR_A_CALL;
        while let Some(time_left) = deadline.checked_duration_since(Instant::now()) {
            let line = match self.lines.recv_timeout(time_left) {
                Ok(line) => line.replace(NEWLINE, "\n"),
                Err(RecvTimeoutError::Timeout) => break,
                Err(_) if self.prints.contains("overflowed its stack") => {
                    return Err(failed("caused a stack overflow. Does it call itself?"));
                }
                Err(_) => return Err(failed("ended the program instead of returning.")),
            };
            if let Some(answer) = line.strip_prefix(ANSWER_PREFIX) {
                return Ok(answer.into());
            } else if let Some(panic) = line.strip_prefix(PANIC_PREFIX).map(Panic::read) {
                return Err(match panic.unwritten(step) {
                    Some(sentence) => Error::Unwritten(sentence),
                    None => failed(&panic.sentence()),
                });
            } else if !line.is_empty() && self.prints.len() < PRINT_BYTES_KEPT {
                self.prints += &(printable(&line) + "\n");
            }
        }
        Err(failed(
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
