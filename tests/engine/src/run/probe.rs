// Appended to the student's file, where the private fields can be seen. It makes the calls that
// `harness.rs` hands it. A compile error on a line marked `part:` means that part was changed.
mod eight_puzzle_probe {
    use super::EightPuzzle; // part: struct
    use super::eight_puzzle_harness::{Answer, Call, Fields, picture, serve};

    const EMPTY: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::empty; // part: empty
    const LEGAL: fn(&mut EightPuzzle, i32, i32) -> bool = EightPuzzle::legal_move; // part: legal_move
    const ADD: fn(&mut EightPuzzle, i32, i32) = EightPuzzle::add_a_move; // part: add_a_move
    const WON: fn(&EightPuzzle) -> bool = EightPuzzle::game_won; // part: game_won
    const MOVES: fn(&EightPuzzle) -> u32 = EightPuzzle::get_moves; // part: get_moves
    const NEW: fn([u32; 9]) -> EightPuzzle = EightPuzzle::new; // part: new
    const RESET: fn(&mut EightPuzzle, [u32; 9]) = EightPuzzle::reset; // part: reset
    const TILE: fn(&EightPuzzle, i32, i32) -> Option<u32> = EightPuzzle::get_tile; // part: get_tile
    const DRAW: fn(&EightPuzzle) -> Answer = |p| picture(p); // part: display
    const _: fn(&EightPuzzle) -> (&dyn std::fmt::Debug, EightPuzzle) = |p| (p, Clone::clone(p)); // part: derive

    fn puzzle(board: [[char; 3]; 3], empty_row: usize, empty_column: usize, moves: u32) -> EightPuzzle {
        EightPuzzle { board, empty_row, empty_column, moves } // part: struct
    }

    fn make(call: &Call) -> Answer {
        let Fields(board, empty_row, empty_column, moves) = call.before;
        let mut p = puzzle(board, empty_row, empty_column, moves);
        let mut yes = false;
        match call.step {
            1 => yes = EMPTY(&mut p, call.row(), call.column()),
            2 => yes = LEGAL(&mut p, call.row(), call.column()),
            3 => ADD(&mut p, call.row(), call.column()),
            4 => return Answer::Won(WON(&p)),
            5 => return Answer::Count(MOVES(&p)),
            6 => p = NEW(call.tiles()),
            7 => RESET(&mut p, call.tiles()),
            8 => return Answer::Tile(TILE(&p, call.row(), call.column())),
            _ => return DRAW(&p),
        }
        Answer::After(yes, Fields(p.board, p.empty_row, p.empty_column, p.moves))
    }

    // The file is compiled with `#![no_main]`, so a `fn main` of the student's is never run.
    #[unsafe(no_mangle)]
    extern "C" fn main(_: i32, _: *const *const u8) -> i32 {
        serve(make)
    }
}
