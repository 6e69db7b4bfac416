//! Runs the game in `--mouse` mode, which fills the terminal and takes clicks and arrow keys.

use crate::Error;
use crate::action::Action;
use crate::game::Game;
use crate::screen::{self, BUTTONS, Patch};
use common::Square;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use crossterm::style::PrintStyledContent;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub fn run(mut game: Game) -> Result<(), Error> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let message =
            "--mouse needs a terminal. Run it in one, or leave out --mouse to type moves.";
        return Err(Error::Refused(message.into()));
    }
    let told_to_stop = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&told_to_stop))?;
    }
    let mut closing_lines = vec![game.replay_advice()];
    let result = FullScreen::enter()
        .map_err(Error::from)
        .and_then(|_restores_on_drop| play(&mut game, &mut closing_lines, &told_to_stop));
    closing_lines.extend(game.win_message());
    writeln!(io::stdout(), "{}", closing_lines.join("\n"))?;
    result
}

/// Draws the screen and obeys the player, until the player quits or a signal sets `stop`. For each
/// new board, the command to replay it goes into `closing_lines`, to be printed at the end.
fn play(game: &mut Game, closing_lines: &mut Vec<String>, stop: &AtomicBool) -> Result<(), Error> {
    let mut reply = String::from("Slide the tiles into order, 1 to 8.");
    let mut hint = None;
    loop {
        let (width, height) = terminal::size()?;
        let patches = screen::lay_out(game, &reply, hint, (width.into(), height.into()));
        draw(&patches)?;
        let action = loop {
            if stop.load(Ordering::Relaxed) {
                return Ok(());
            } else if terminal::size()? != (width, height) {
                // The window has changed size, so the screen must be drawn again. The size is
                // compared here because a resize before the first `poll` makes no event.
                break None;
            } else if !event::poll(Duration::from_millis(100))? {
                continue;
            }
            match event::read()? {
                Event::Key(key) if key.kind != event::KeyEventKind::Release => {
                    break action_for_key(key, game.board().gap());
                }
                Event::Mouse(click) if click.kind == MouseEventKind::Down(MouseButton::Left) => {
                    let hit = |patch: &&Patch| patch.covers(click.column.into(), click.row.into());
                    break patches.iter().find(hit).and_then(|patch| patch.span.click);
                }
                Event::Resize(..) => break None,
                _ => {}
            }
        };
        let Some(action) = action else { continue };
        reply = game.obey(action)?;
        hint = if action == Action::Hint {
            game.hint()
        } else {
            None
        };
        match action {
            Action::Quit => return Ok(()),
            Action::New(_) => closing_lines.push(game.replay_advice()),
            _ => {}
        }
    }
}

/// The action that `key` asks for, if any. The second argument is the empty square, which decides
/// the tile that an arrow key slides.
fn action_for_key(key: KeyEvent, Square(row, column): Square) -> Option<Action> {
    let slide = |square: Square| square.place().map(|_| Action::Slide(square));
    match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => Some(Action::Quit),
        KeyCode::Esc => Some(Action::Quit),
        // An arrow gives the direction in which a tile moves, so Up slides the tile that is below
        // the empty square.
        KeyCode::Up => slide(Square(row + 1, column)),
        KeyCode::Down => slide(Square(row - 1, column)),
        KeyCode::Left => slide(Square(row, column + 1)),
        KeyCode::Right => slide(Square(row, column - 1)),
        KeyCode::Char(digit @ '1'..='8') => Some(Action::SlideTile(digit.to_digit(10)? as i32)),
        KeyCode::Char(character) => {
            let initial = character.to_ascii_uppercase();
            let button = BUTTONS.iter().find(|(name, _)| name.starts_with(initial));
            button.map(|&(_, action)| action)
        }
        _ => None,
    }
}

fn draw(patches: &[Patch]) -> io::Result<()> {
    // The buffer is large enough to send the whole screen in one write, which avoids flicker.
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
    queue!(out, Clear(ClearType::All))?;
    for patch in patches {
        let place = cursor::MoveTo(patch.column as u16, patch.row as u16);
        let styled = patch.span.style.apply(&patch.span.text);
        queue!(out, place, PrintStyledContent(styled))?;
    }
    out.flush()
}

/// While this value lives, the terminal is in full-screen mode and reports clicks. Dropping the
/// value restores the terminal, even after an error.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<FullScreen> {
        terminal::enable_raw_mode()?;
        let entered = FullScreen;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            event::EnableMouseCapture,
            cursor::Hide
        )?;
        Ok(entered)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
