//! Carries out a player's actions on the puzzle, whether they are typed or clicked.
//!
//! The game keeps a board of its own beside the puzzle's, so that it can check each answer that the
//! puzzle gives.

use crate::action::{Action, HELP};
use crate::deal::{any_seed, deal};
use crate::flags::Flags;
use crate::puzzle::Puzzle;
use crate::{Error, solver};
use common::text::{excerpt, printable};
use common::{Board, Call, Square};

pub struct Game {
    pub puzzle: Puzzle,
    /// The game's history: the starting board, and then the board after each move.
    boards: Vec<Board>,
    /// The seed from which the next random board will be chosen.
    next_seed: u64,
    /// The number of moves that each random board must need, if the player gave `--distance`.
    distance: Option<u8>,
    /// The command that starts this program, such as `cargo play --mouse`.
    program: String,
    /// The flags that would start a game on the same board again, such as `--seed 7`.
    board_flags: String,
    /// The latest call of `new`, `reset` or `add_a_move`. If the puzzle then gives a wrong answer,
    /// the error message names this call.
    last_change: Call,
}

impl Game {
    pub fn start(flags: &Flags, program: &str) -> Result<Game, Error> {
        let mut game = Game {
            puzzle: Puzzle::start()?,
            boards: Vec::new(),
            next_seed: flags.seed.unwrap_or_else(any_seed),
            distance: flags.distance,
            program: format!("{program}{}", if flags.mouse { " --mouse" } else { "" }),
            board_flags: String::new(),
            last_change: Call::New(Board::GOAL),
        };
        let board = game.choose_board(flags.board);
        game.change(Call::New(board), vec![board])?;
        Ok(game)
    }

    /// The current board, by the game's own record. The puzzle has the same board, since `change`
    /// compares the two after every move.
    pub fn board(&self) -> Board {
        self.boards[self.moves()]
    }

    pub fn moves(&self) -> usize {
        self.boards.len() - 1
    }

    /// A sentence that gives the command for playing this starting board again.
    pub fn replay_advice(&self) -> String {
        format!(
            "Play this board again with: {} {}",
            self.program, self.board_flags
        )
    }

    /// The message that announces a win, or `None` if the game is not won yet.
    pub fn win_message(&self) -> Option<String> {
        let best = solver::distance(self.boards[0])?;
        let is_won = self.board() == Board::GOAL;
        let moves = moves_in_words(self.moves());
        is_won.then(|| format!("Solved in {moves}. The best possible is {best}."))
    }

    /// The tile to slide next on a shortest solution, or `None` if the game is won.
    pub fn hint(&self) -> Option<u8> {
        solver::solve(self.board()).first().copied()
    }

    /// The board as the puzzle's `Display` draws it. A wrong picture does not stop the game: a line
    /// of warning is added below it.
    pub fn picture(&mut self) -> Result<String, Error> {
        let drawn = self.puzzle.call(Call::Display)?;
        let mut picture = printable(drawn.strip_suffix('\n').unwrap_or(&drawn));
        if picture != self.board().picture() {
            picture += "\nThat picture breaks the rules of `display`. Run `cargo coach`.";
        }
        Ok(picture)
    }

    /// Carries out `action`, and returns the reply to show the player, such as "Took back a move."
    pub fn obey(&mut self, action: Action) -> Result<String, Error> {
        let start = self.boards[0];
        Ok(match action {
            Action::SlideTile(_) | Action::Slide(_) | Action::Hint
                if self.win_message().is_some() =>
            {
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
                format!("Shortest solution ({}):{list}", moves_in_words(tiles.len()))
            }
            Action::Undo if self.moves() == 0 => "There is no move to undo.".into(),
            Action::Undo => {
                // The puzzle has no method that takes a move back. So the game resets the puzzle,
                // and makes every move again except the last.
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
                let board = self.choose_board(given);
                self.change(Call::Reset(board), vec![board])?;
                "New game.".into()
            }
            Action::Help => HELP.into(),
            Action::Quit => "Goodbye.".into(),
        })
    }

    /// Chooses the starting board of a new game: `given` if there is one, and otherwise a random
    /// board that differs from the last game's. It also sets `board_flags` to the command-line
    /// flags that would give this board again.
    fn choose_board(&mut self, given: Option<Board>) -> Board {
        if let Some(board) = given {
            self.board_flags = format!("--board {board}");
            return board;
        }
        loop {
            let board = deal(self.next_seed, self.distance);
            self.board_flags = format!("--seed {}", self.next_seed);
            if let Some(moves) = self.distance {
                self.board_flags += &format!(" --distance {moves}");
            }
            self.next_seed = self.next_seed.wrapping_add(1);
            if self.boards.first() != Some(&board) {
                return board;
            }
        }
    }

    /// Slides the tile on `square` if the move is legal, and returns the reply to show the player.
    fn slide(&mut self, square: Square) -> Result<String, Error> {
        let board = self.board();
        let next = board.slide(square);
        self.check_answer(Call::LegalMove(square), next.is_some().to_string())?;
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

    /// Calls `new`, `reset` or `add_a_move`, and makes `boards` the game's history. Then checks
    /// that the puzzle's tiles, count of moves and `game_won` agree with that history.
    fn change(&mut self, call: Call, boards: Vec<Board>) -> Result<(), Error> {
        self.puzzle.call(call)?;
        self.boards = boards;
        self.last_change = call;
        let board = self.board();
        for square in Square::all() {
            let tile = format!("{:?}", board.tile_at(square));
            self.check_answer(Call::GetTile(square), tile)?;
        }
        self.check_answer(Call::GetMoves, self.moves().to_string())?;
        self.check_answer(Call::GameWon, (board == Board::GOAL).to_string())
    }

    /// Makes `call` on the puzzle, and gives an error unless the answer, as text, equals `right`.
    fn check_answer(&mut self, call: Call, right: String) -> Result<(), Error> {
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

fn moves_in_words(moves: usize) -> String {
    match moves {
        1 => "1 move".into(),
        _ => format!("{moves} moves"),
    }
}
