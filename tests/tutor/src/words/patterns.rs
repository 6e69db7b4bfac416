//! Words for a pattern.

use crate::causes::Pattern;
use crate::prose::joined;
use common::Square;

pub fn pattern(pattern: &Pattern) -> String {
    match pattern {
        Pattern::WinsFor(boards) if boards.is_empty() => {
            "It never answers true, for any of the 362,880 boards.".into()
        }
        Pattern::WinsFor(boards) => {
            let boards: Vec<String> = boards
                .iter()
                .map(|board| shape(board.tiles().map(Some)))
                .collect();
            format!(
                "Of all 362,880 boards, it answers true for {} only.",
                joined(&boards, "and")
            )
        }
        Pattern::WinsIfLike(tiles) => format!(
            "It answers true for every board like {}, whatever stands at each ?.",
            shape(*tiles)
        ),
        Pattern::WrongOnlyWhen(condition) => {
            format!("In the calls tried, it goes wrong only when {condition}.")
        }
        Pattern::WrongSquares(squares) => {
            let name = |Square(row, column): &Square| format!("[{row}][{column}]");
            let squares: Vec<String> = squares.iter().map(name).collect();
            format!(
                "In the calls tried, the board is wrong only at {}.",
                joined(&squares, "and")
            )
        }
    }
}

/// `123/4?6/7?_`
fn shape(tiles: [Option<u8>; 9]) -> String {
    let symbols =
        tiles.map(|tile| tile.map_or('?', |tile| char::from(b"_12345678"[usize::from(tile)])));
    let rows: Vec<String> = symbols.chunks(3).map(String::from_iter).collect();
    rows.join("/")
}
