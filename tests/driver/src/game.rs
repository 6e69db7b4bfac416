//! The game that both front ends share. Every answer of the puzzle is held against the rules.

use crate::action::{Action, HELP};
use crate::deal::{any_seed, deal};
use crate::flags::Flags;
use crate::puzzle::Puzzle;
use crate::{Error, solver};
use common::text::{excerpt, printable};
use common::{Board, Call, Square};

pub struct Game {
    pub puzzle: Puzzle,
    /// The start, then the board after each move.
    boards: Vec<Board>,
    /// The seed of the next deal.
    seed: u64,
    distance: Option<u8>,
    /// How this program is started.
    program: String,
    /// The flags that give this game again.
    flags: String,
    last_change: Call,
}

impl Game {
    pub fn start(flags: &Flags, program: &str) -> Result<Game, Error> {
        let mut game = Game {
            puzzle: Puzzle::start()?,
            boards: Vec::new(),
            seed: flags.seed.unwrap_or_else(any_seed),
            distance: flags.distance,
            program: format!("{program}{}", if flags.mouse { " --mouse" } else { "" }),
            flags: String::new(),
            last_change: Call::New(Board::GOAL),
        };
        let board = game.choose(flags.board);
        game.change(Call::New(board), vec![board])?;
        Ok(game)
    }

    /// The board and the count are the puzzle's too: `change` has checked that.
    pub fn board(&self) -> Board {
        self.boards[self.moves()]
    }

    pub fn moves(&self) -> usize {
        self.boards.len() - 1
    }

    pub fn replay(&self) -> String {
        format!(
            "Play this board again with: {} {}",
            self.program, self.flags
        )
    }

    /// The announcement, once the game is won.
    pub fn win(&self) -> Option<String> {
        let best = solver::distance(self.boards[0]).filter(|_| self.board() == Board::GOAL)?;
        let moves = counted(self.moves());
        Some(format!("Solved in {moves}. The best possible is {best}."))
    }

    pub fn hint(&self) -> Option<u8> {
        solver::solve(self.board()).first().copied()
    }

    /// The puzzle's own picture. The game can go on with a wrong one, so that only adds a line.
    pub fn picture(&mut self) -> Result<String, Error> {
        let drawn = self.puzzle.call(Call::Display)?;
        let drawn = printable(drawn.strip_suffix('\n').unwrap_or(&drawn));
        Ok(match drawn == self.board().picture() {
            true => drawn,
            false => drawn + "\nThat picture breaks the rules of `display`. Run `cargo coach`.",
        })
    }

    /// Carries out `action`, and says what happened.
    pub fn obey(&mut self, action: Action) -> Result<String, Error> {
        let start = self.boards[0];
        Ok(match action {
            Action::SlideTile(_) | Action::Slide(_) | Action::Hint if self.win().is_some() => {
                "This game is already won.".into()
            }
            Action::SlideTile(tile @ 1..=8) => {
                self.slide(Square::at(self.board().place_of(tile as u8)))?
            }
            Action::SlideTile(tile) => {
                format!("Illegal move: there is no tile {tile}. The tiles are 1 to 8.")
            }
            Action::Slide(square) => self.slide(square)?,
            Action::Hint => format!("Hint: slide tile {}.", self.hint().unwrap_or_default()),
            Action::Solve => {
                let tiles = solver::solve(self.board());
                let list: String = tiles.iter().map(|tile| format!(" {tile}")).collect();
                format!("Shortest solution ({}):{list}", counted(tiles.len()))
            }
            Action::Undo if self.moves() == 0 => "There is no move to undo.".into(),
            Action::Undo => {
                // No method lowers the count, so play the game again up to the move before.
                let earlier = self.boards[1..self.moves()].to_vec();
                self.change(Call::Reset(start), vec![start])?;
                for board in earlier {
                    self.slide(board.gap())?;
                }
                "Took back a move.".into()
            }
            Action::Restart => {
                self.change(Call::Reset(start), vec![start])?;
                "Back at the start.".into()
            }
            Action::New(given) => {
                let board = self.choose(given);
                self.change(Call::Reset(board), vec![board])?;
                "New game.".into()
            }
            Action::Help => HELP.into(),
            Action::Quit => "Goodbye.".into(),
        })
    }

    /// The given board, or else a deal that differs from the last game's.
    fn choose(&mut self, given: Option<Board>) -> Board {
        if let Some(board) = given {
            self.flags = format!("--board {board}");
            return board;
        }
        loop {
            let board = deal(self.seed, self.distance);
            self.flags = format!("--seed {}", self.seed);
            self.flags
                .extend(self.distance.map(|moves| format!(" --distance {moves}")));
            self.seed = self.seed.wrapping_add(1);
            if self.boards.first() != Some(&board) {
                return board;
            }
        }
    }

    fn slide(&mut self, square: Square) -> Result<String, Error> {
        let board = self.board();
        let next = board.slide(square);
        self.expect(Call::LegalMove(square), next.is_some().to_string())?;
        let Some(next) = next else {
            let reason = match board.tile_at(square) {
                Some(tile) => format!("tile {tile} is not next to the empty square"),
                None if square == board.gap() => format!("{square} is the empty square"),
                None => format!("{square} is off the board, which runs from 0 to 2"),
            };
            return Ok(format!("Illegal move: {reason}."));
        };
        self.change(Call::AddAMove(square), [&self.boards[..], &[next]].concat())?;
        Ok("Legal move".into())
    }

    /// Makes a call that changes the puzzle, and checks that it ends on the last of `boards`.
    fn change(&mut self, call: Call, boards: Vec<Board>) -> Result<(), Error> {
        self.puzzle.call(call)?;
        (self.boards, self.last_change) = (boards, call);
        let board = self.board();
        for square in Square::all() {
            self.expect(
                Call::GetTile(square),
                format!("{:?}", board.tile_at(square)),
            )?;
        }
        self.expect(Call::GetMoves, self.moves().to_string())?;
        self.expect(Call::GameWon, (board == Board::GOAL).to_string())
    }

    fn expect(&mut self, call: Call, right: String) -> Result<(), Error> {
        let answer = self.puzzle.call(call)?;
        if answer == right {
            return Ok(());
        }
        Err(Error::Puzzle(format!(
            "Your puzzle disagrees with the rules. After {}, the board should be\n{}\n\
             and {call} should give {right}, but it gave {}.",
            self.last_change,
            self.board().picture(),
            excerpt(&answer, 30)
        )))
    }
}

fn counted(moves: usize) -> String {
    match moves {
        1 => "1 move".into(),
        _ => format!("{moves} moves"),
    }
}
