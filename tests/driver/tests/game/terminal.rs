//! Tests the game in a pseudo-terminal, which sends it keys and clicks as a real terminal would.

use crate::{GAME, TWO_AWAY, faulty_game};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, process, thread};

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    settings_at_start: String,
}

fn cells(count: u16) -> std::num::NonZero<u16> {
    count.try_into().unwrap()
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Terminal {
    fn start(mut command: CommandBuilder, flags: &[&str]) -> Terminal {
        let pty = native_pty_system().openpty(size(24, 80)).unwrap();
        let settings_at_start = format!("{:?}", pty.master.get_termios().unwrap().local_flags);
        command.args(flags);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Terminal {
            child: pty.slave.spawn_command(command).unwrap(),
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            parser: vt100::Parser::new(cells(24), cells(80), 0),
            output,
            settings_at_start,
        }
    }

    fn with_mouse(mut command: CommandBuilder) -> Terminal {
        command.arg("--mouse");
        let mut terminal = Terminal::start(command, &TWO_AWAY);
        terminal.find("[Quit]");
        terminal
    }

    /// Waits for `text` to appear on the screen, and returns the row and column where it starts.
    #[track_caller]
    fn find(&mut self, text: &str) -> (usize, usize) {
        loop {
            let screen = self.parser.screen();
            for (row, line) in screen.rows(0, screen.size().1.get()).enumerate() {
                if let Some((before, _)) = line.split_once(text) {
                    return (row, before.chars().count());
                }
            }
            match self.output.recv_timeout(Duration::from_secs(30)) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("no {text:?} in:\n{}", screen.contents()),
            }
        }
    }

    /// Sends `keys` to the game, and waits for the text `then` to appear on the screen.
    #[track_caller]
    fn press(&mut self, keys: &str, then: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.find(then);
    }

    /// Clicks on the text `on`, and waits for the text `then` to appear on the screen.
    #[track_caller]
    fn click(&mut self, on: &str, then: &str) {
        let (row, column) = self.find(on);
        let (x, y) = (column + 2, row + 1);
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"), then);
    }

    fn resize(&mut self, rows: u16, columns: u16) {
        self.parser
            .screen_mut()
            .set_size(cells(rows), cells(columns));
        self.parser.process(b"\x1b[2J");
        self.master.resize(size(rows, columns)).unwrap();
    }

    /// Asserts that the game exits with `code`, and leaves the terminal's settings as it found
    /// them.
    #[track_caller]
    fn ends_restored(mut self, code: u32) {
        assert_eq!(self.child.wait().unwrap().exit_code(), code);
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let settings = self.master.get_termios().unwrap().local_flags;
        assert_eq!(format!("{settings:?}"), self.settings_at_start);
    }
}

#[test]
fn the_prompt_completes_remembers_and_leaves_on_control_keys() {
    for leave in ["\x03", "\x04"] {
        let mut terminal = Terminal::start(CommandBuilder::new(GAME), &TWO_AWAY);
        // The test waits for the prompt before it types. The terminal is sure to pass on keys such
        // as Tab unchanged only while the prompt is showing.
        terminal.find(">");
        terminal.press("sol\t", "> solve");
        terminal.parser.process(b"\x1b[2J");
        terminal.press("\r", ">");
        terminal.find("(2 moves)");
        terminal.press("\x1b[A", "> solve");
        terminal.press(&format!("\x15{leave}"), "Goodbye.");
        terminal.ends_restored(0);
    }
}

#[test]
fn lines_typed_ahead_of_the_prompt_are_all_obeyed() {
    let mut terminal = Terminal::start(CommandBuilder::new(GAME), &TWO_AWAY);
    terminal.find(">");
    terminal.press("5\r8\r", "Solved in 2 moves");
    terminal.press("quit\r", "Goodbye.");
}

#[test]
fn tiles_and_buttons_answer_to_clicks() {
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    terminal.click("  1  ", "not next to");
    terminal.click("[Hint]", ">5<");
    terminal.click(">5<", "Moves: 1");
    terminal.click("[Undo]", "Moves: 0");
    terminal.click("  5  ", "Moves: 1");
    terminal.click("  8  ", "Solved in 2 moves");
    terminal.click("[Restart]", "Back at the start");
    terminal.click("[New]", "New game");
    terminal.click("[Quit]", "--mouse --seed");
    terminal.ends_restored(0);
}

#[test]
fn an_arrow_slides_a_tile_that_way() {
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    terminal.press("\x1b[B", "Moves: 1");
    terminal.press("h", "slide tile 2");
    terminal.press("u\x1b[Ch", "slide tile 4");
    terminal.press("r\x1b[A\x1b[A\x1b[D", "Solved in 2 moves");
    terminal.press("\x03", "again with");
    terminal.ends_restored(0);
}

#[test]
fn the_board_follows_the_window() {
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    terminal.find("Keys: h u r n q");
    terminal.resize(4, 12);
    terminal.find("q to quit.");
    terminal.resize(10, 40);
    terminal.click("│ 5 │", "Moves: 1");
    terminal.resize(40, 120);
    terminal.click("  8  ", "Solved in 2 moves");
    terminal.press("q", "again with");
    terminal.ends_restored(0);
}

#[test]
fn a_click_that_comes_with_a_resize_is_obeyed() {
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    // The 300 presses of `h` keep the game busy drawing. When it has finished, the resize and the
    // click are both waiting for it.
    terminal.press(&"h".repeat(300), "Hint: slide");
    terminal.resize(10, 40);
    terminal.click("│>5<│", "Moves: 1");
    terminal.press("q", "again with");
}

#[test]
fn a_key_behind_a_long_sweep_of_the_mouse_is_obeyed() {
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    let sweep = "\x1b[<35;1;1M".repeat(300);
    terminal.press(&format!("{sweep}q"), "again with");
}

#[test]
fn the_terminal_is_restored_after_a_fault_or_a_signal() {
    for fault in ["panic", "exit", "overflow"] {
        let mut game = CommandBuilder::new(faulty_game());
        game.env("FAULT", fault);
        let mut terminal = Terminal::with_mouse(game);
        terminal.click("  5  ", "cargo coach");
        terminal.ends_restored(1);
    }
    let mut terminal = Terminal::with_mouse(CommandBuilder::new(GAME));
    let id = terminal.child.process_id().unwrap().to_string();
    let kill = process::Command::new("kill").arg(id).status();
    assert!(kill.unwrap().success());
    terminal.find("again with");
    terminal.ends_restored(0);
}

/// Checks that `docs/mouse.svg` shows what the game really draws. To write that file afresh, run
/// this test with `REDRAW=1` in the environment.
#[test]
fn the_picture_in_the_readme_is_real_output() {
    let mut terminal = Terminal::start(CommandBuilder::new(GAME), &["--mouse", "--seed", "7"]);
    terminal.click("[Hint]", "Hint: slide");
    terminal.find("Keys: h u r n q");
    let picture = svg(terminal.parser.screen());
    terminal.press("q", "again with");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/mouse.svg");
    if env::var_os("REDRAW").is_some() {
        fs::write(path, &picture).unwrap();
    }
    assert_eq!(
        fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        picture
    );
}

fn svg(screen: &vt100::Screen) -> String {
    let (mut backgrounds, mut glyphs) = (String::new(), String::new());
    for row in 0..24 {
        let cells: Vec<_> = (12..68)
            .map(|column| screen.cell(row, column).unwrap())
            .collect();
        let (mut x, y) = (0, row * 18);
        for run in cells.chunk_by(|a, b| (a.bgcolor(), a.inverse()) == (b.bgcolor(), b.inverse())) {
            let (paper, ink) = match run[0].bgcolor() {
                _ if run[0].inverse() => ("#ddd", "#111"),
                vt100::Color::Idx(2) => ("#2e7d32", "#fff"),
                vt100::Color::Idx(4) => ("#1f4fa3", "#fff"),
                vt100::Color::Idx(5) => ("#8e24aa", "#fff"),
                _ => ("none", "#ddd"),
            };
            let width = run.len() * 9;
            backgrounds += &format!("<path d='M{x} {y}h{width}v18H{x}' fill='{paper}'/>");
            // Each character gets its own position, since SVG viewers differ in their fonts and in
            // how they treat spaces.
            for (cell, x) in run.iter().zip((x..).step_by(9)) {
                let (text, y) = (cell.contents().trim().replace('<', "&lt;"), y + 14);
                if !text.is_empty() {
                    glyphs += &format!("<text x='{x}' y='{y}' fill='{ink}'>{text}</text>");
                }
            }
            x += width;
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='504' height='432' font-size='15' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace'>\n\
         <path d='M0 0h504v432H0' fill='#111'/>{backgrounds}\n{glyphs}</svg>\n"
    )
}
