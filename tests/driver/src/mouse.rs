//! The game on the full screen, with the mouse and the arrow keys.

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
        let cause = "--mouse needs a terminal. Run it in one, or leave out --mouse to type moves.";
        return Err(Error::Refused(cause.into()));
    }
    let told_to_stop = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&told_to_stop))?;
    }
    let mut replays = vec![game.replay()];
    let result = FullScreen::enter()
        .map_err(Error::from)
        .and_then(|_restores_on_drop| play(&mut game, &mut replays, &told_to_stop));
    replays.extend(game.win());
    writeln!(io::stdout(), "{}", replays.join("\n"))?;
    result
}

fn play(game: &mut Game, replays: &mut Vec<String>, stop: &AtomicBool) -> Result<(), Error> {
    let mut said = String::from("Slide the tiles into order, 1 to 8.");
    let mut hint = None;
    loop {
        let (width, height) = terminal::size()?;
        let patches = screen::lay_out(game, &said, hint, (width.into(), height.into()));
        draw(&patches)?;
        let action = loop {
            if stop.load(Ordering::Relaxed) {
                return Ok(());
            } else if terminal::size()? != (width, height) {
                // A resize that comes before the first poll makes no event.
                break None;
            } else if !event::poll(Duration::from_millis(100))? {
                continue;
            }
            match event::read()? {
                Event::Key(key) if key.kind != event::KeyEventKind::Release => {
                    break pressed(key, game.board().gap());
                }
                Event::Mouse(click) if click.kind == MouseEventKind::Down(MouseButton::Left) => {
                    let hit = |patch: &&Patch| patch.covers(click.column.into(), click.row.into());
                    break patches.iter().find(hit).and_then(|patch| patch.click);
                }
                Event::Resize(..) => break None,
                _ => {}
            }
        };
        let Some(action) = action else { continue };
        said = game.obey(action)?;
        hint = if action == Action::Hint {
            game.hint()
        } else {
            None
        };
        match action {
            Action::Quit => return Ok(()),
            Action::New(_) => replays.push(game.replay()),
            _ => {}
        }
    }
}

fn pressed(key: KeyEvent, Square(row, column): Square) -> Option<Action> {
    let slide = |square: Square| square.place().map(|_| Action::Slide(square));
    match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => Some(Action::Quit),
        KeyCode::Esc => Some(Action::Quit),
        // The tile that slides up is the one below the empty square.
        KeyCode::Up => slide(Square(row + 1, column)),
        KeyCode::Down => slide(Square(row - 1, column)),
        KeyCode::Left => slide(Square(row, column + 1)),
        KeyCode::Right => slide(Square(row, column - 1)),
        KeyCode::Char(digit @ '1'..='8') => Some(Action::SlideTile(digit.to_digit(10)? as i32)),
        KeyCode::Char(letter) => {
            let initial = letter.to_ascii_uppercase();
            let button = BUTTONS.iter().find(|(name, _)| name.starts_with(initial));
            button.map(|&(_, action)| action)
        }
        _ => None,
    }
}

fn draw(patches: &[Patch]) -> io::Result<()> {
    // One write for the whole frame, so that it does not flicker.
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
    queue!(out, Clear(ClearType::All))?;
    for patch in patches {
        let place = cursor::MoveTo(patch.column as u16, patch.row as u16);
        queue!(
            out,
            place,
            PrintStyledContent(patch.style.apply(&patch.text))
        )?;
    }
    out.flush()
}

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
