//! Reads the game's command-line flags, such as `--seed 7`.

use crate::solver::{FARTHEST, solvable};
use common::Board;
use common::text::excerpt;
use lexopt::Arg::{Long, Short};
use std::env;
use std::path::Path;

const FLAGS: &str =
    "  --board TEXT       play this board, such as \"1 2 3/4 0 6/7 5 8\" (0 is the empty square)
  --board-file PATH  play the board in this file
  --distance N       deal a board exactly N moves from the goal, 1 to 31
  --seed N           deal the same board every time
  --mouse            play full screen, by clicking or with the arrow keys
  -h, --help         show this
  -V, --version      show the version";

#[derive(Debug, Default)]
pub struct Flags {
    pub board: Option<Board>,
    pub distance: Option<u8>,
    pub seed: Option<u64>,
    pub mouse: bool,
}

/// What the command line asks the program to do.
pub enum Launch {
    Play(Flags),
    /// Print this text, which is the help or the version, and do not play.
    Print(String),
}

/// Reads the command line. `program` is the command to show in the help, such as `cargo play`. The
/// error is a message for the player.
pub fn read(program: &str) -> Result<Launch, String> {
    let usage = |error: lexopt::Error| {
        format!(
            "{}.\nPut a board in \"quotes\". `{program} --help` lists what you can type.",
            excerpt(&error.to_string(), 200)
        )
    };
    // People type `cargo play -- --mouse` out of habit, though `cargo play` needs no `--`. So a
    // leading `--` is skipped.
    let arguments = env::args_os().skip(1).skip_while(|word| word == "--");
    let mut parser = lexopt::Parser::from_args(arguments);
    let mut flags = Flags::default();
    let mut board_flag_count = 0;
    while let Some(argument) = parser.next().map_err(usage)? {
        match argument {
            Long(flag @ ("board" | "board-file")) => {
                let is_file = flag == "board-file";
                let value = parser.value().map_err(usage)?;
                let board = if is_file {
                    Board::from_file(Path::new(&value))
                } else {
                    value.to_string_lossy().parse()
                };
                flags.board = Some(solvable(board.map_err(|error| error.to_string())?)?);
                board_flag_count += 1;
            }
            Long("distance") => {
                let value = parser.value().map_err(usage)?;
                let moves = value.to_string_lossy().parse().ok();
                let moves = moves.filter(|moves| (1..=FARTHEST).contains(moves));
                flags.distance = Some(moves.ok_or(
                    "--distance takes a number from 1 to 31: no board is farther from the goal.",
                )?);
                board_flag_count += 1;
            }
            Long("seed") => {
                let seed = parser.value().map_err(usage)?.to_string_lossy().parse();
                let range = format!("--seed takes a whole number from 0 to {}.", u64::MAX);
                flags.seed = Some(seed.map_err(|_| range)?);
            }
            Long("mouse") => flags.mouse = true,
            Long("help") | Short('h') => {
                let title = "The eight puzzle: slide the tiles into order.";
                let help = format!("{title}\n\nUsage: {program} [OPTIONS]\n\n{FLAGS}");
                return Ok(Launch::Print(help));
            }
            Long("version") | Short('V') => {
                let version = concat!("eight-puzzle ", env!("CARGO_PKG_VERSION"));
                return Ok(Launch::Print(version.into()));
            }
            _ => return Err(usage(argument.unexpected())),
        }
    }
    if board_flag_count > 1 {
        return Err("Give only one of --board, --board-file and --distance.".into());
    }
    Ok(Launch::Play(flags))
}
