//! Runs the game in its usual mode, where the player types each move at a `>` prompt.

use crate::Error;
use crate::action::{Action, WORDS};
use crate::game::Game;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::io::{self, Write};
use std::mem;

const WELCOME: &str = "\
Slide the tiles until the rows read 1 2 3, 4 5 6 and 7 8.
Type a tile (5), a row and a column (2 1), or `help`.";

pub fn run(mut game: Game) -> Result<(), Error> {
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List);
    let mut editor: Editor<Completion, DefaultHistory> =
        Editor::with_config(config.build()).map_err(io::Error::other)?;
    editor.set_helper(Some(Completion));
    let mut out = io::stdout();
    let first = view(&mut game)?;
    writeln!(out, "{WELCOME}\n{}\n{first}", game.replay_advice())?;
    loop {
        let line = match editor.readline("> ") {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => "quit".into(),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(out, "That line is not plain text. Please type it again.")?;
                continue;
            }
            Err(ReadlineError::Io(error)) => return Err(error.into()),
            Err(error) => return Err(io::Error::other(error).into()),
        };
        // PowerShell puts an invisible byte-order mark before text that it pipes to a program.
        let line = line.trim_start_matches('\u{FEFF}').trim();
        match line.parse() {
            _ if line.is_empty() => {}
            Err(advice) => writeln!(out, "{advice}")?,
            Ok(action) => {
                let was_won = game.win_message().is_some();
                let reply = game.obey(action);
                write!(out, "{}", mem::take(&mut game.puzzle.prints))?;
                writeln!(out, "{}", reply?)?;
                match action {
                    Action::Quit => return Ok(()),
                    Action::Hint | Action::Solve | Action::Help => continue,
                    Action::Slide(_) | Action::SlideTile(_) if was_won => continue,
                    Action::New(_) => writeln!(out, "{}", game.replay_advice())?,
                    _ => {}
                }
                writeln!(out, "{}", view(&mut game)?)?;
            }
        }
    }
}

/// The text to show after a move: anything that the puzzle printed, its picture of the board, the
/// count of moves, and a message if the game is won.
fn view(game: &mut Game) -> Result<String, Error> {
    let picture = game.picture()?;
    let prints = mem::take(&mut game.puzzle.prints);
    let mut view = format!("{prints}{picture}\nMoves: {}", game.moves());
    if let Some(win) = game.win_message() {
        view += &format!("\n{win}\nType `new` for another board, or `quit`.");
    }
    Ok(view)
}

/// Completes a command when the player presses Tab, so that `sol` becomes `solve`.
struct Completion;

impl rustyline::completion::Completer for Completion {
    type Candidate = &'static str;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<&'static str>)> {
        let typed = line[..cursor].trim_start().to_lowercase();
        let words = WORDS.iter().map(|(word, _)| *word);
        Ok((0, words.filter(|word| word.starts_with(&typed)).collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
