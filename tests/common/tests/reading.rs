//! Tests the reading of boards, calls and text files.

use common::text::{decode, excerpt};
use common::{Board, Call, NotABoard, Square, Step};
use std::collections::HashSet;
use std::fs;
use std::path::Path;

const TILES: [u8; 9] = [1, 2, 3, 4, 0, 6, 7, 5, 8];

fn read(text: &str) -> Result<[u8; 9], NotABoard> {
    text.parse().map(Board::tiles)
}

fn read_file(name: &str, bytes: &[u8]) -> Result<[u8; 9], NotABoard> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    Board::from_file(&path).map(Board::tiles)
}

#[test]
fn every_usual_spelling_is_the_same_board() {
    for text in [
        "1 2 3/4 0 6/7 5 8",
        "123406758",
        "123 406 758",
        "123/4_6/758",
        "1,2,3,4,0,6,7,5,8",
        "1,2,3,4,,6,7,5,8",
        "1;2;3;4;X;6;7;5;8",
        "1 2 3; 4 b 6; 7 5 8",
        "1\t2\t3\n4\t\t6\n7\t5\t8",
        "1,2,3,\n4,0,6,\n7,5,8,\n,,,\n",
        "\"1\",\"2\",\"3\"\n\"4\",\"\",\"6\"\n\"7\",\"5\",\"8\"",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]]",
        "[['1', '2', '3'], ['4', ' ', '6'], ['7', '5', '8']]",
        "(1 2 3) (4 B 6) (7 5 8)",
        "1 2 3\n4 - 6\n7 5 8\n",
        "123\n4.6\n758",
        "1234x6758",
        "3\n 1  2  3\n 4  0  6 \n 7  5  8\n\n",
        "Puzzle 4, from 25/12\n\n3\n1 2 3\n4 0 6\n7 5 8",
        "# week 3\n1\u{a0}2\u{a0}3\r4 0 6\r7 5 8",
    ] {
        assert_eq!(read(text), Ok(TILES), "{text:?}");
    }
    assert_eq!(read("3\n1\n2\n4\n0\n6\n7\n5\n8").unwrap()[..2], [3, 1]);
}

#[test]
fn what_the_kit_prints_reads_back() {
    for board in Board::all().into_iter().step_by(997) {
        assert_eq!(board.to_string().parse(), Ok(board));
        assert_eq!(board.picture().parse(), Ok(board));
    }
    let far = Square(i32::MIN, 7);
    for call in [Call::GetTile(far), Call::Reset(Board::GOAL), Call::GameWon] {
        let arguments = call.typed().replace(call.step().name(), "");
        assert_eq!(Call::read(call.step(), &arguments), Ok(call));
    }
    assert!(Call::read(Step::Empty, "1").is_err());
}

#[test]
fn text_that_is_no_board_is_refused_with_the_reason() {
    let repeated = |twice, missing| NotABoard::Repeated { twice, missing };
    for (text, reason) in [
        ("", NotABoard::WrongCount(0)),
        ("12340675", NotABoard::WrongCount(8)),
        ("1 2 3 4 0 6 7 5 8 8", NotABoard::WrongCount(10)),
        ("113406758", repeated(1, 2)),
        ("1_3406758", repeated(0, 2)),
        ("123496758", NotABoard::NoSuchTile("9".into())),
        ("2 3 4 5 6 7 8 10", NotABoard::NoSuchTile("10".into())),
        ("1 2 q\n4 0 6\n7 5 8", NotABoard::NoSuchTile("q".into())),
        ("\x1b[2J", NotABoard::NoSuchTile("\\u{1b}".into())),
        ("1 2/3 4 0 6/7 5 8", NotABoard::UnevenRows),
        ("2\n1 0\n2 3", NotABoard::OtherSize(2)),
        (
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
            NotABoard::OtherSize(4),
        ),
    ] {
        assert_eq!(read(text), Err(reason), "{text:?}");
    }
}

#[test]
fn files_are_read_in_any_usual_encoding_up_to_the_limit() {
    let text = "\u{FEFF}Énigme\r\n\r\n1 2 3\r\n4 0 6\r\n7 5 8\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    assert_eq!(read_file("bom", text.as_bytes()), Ok(TILES));
    assert_eq!(read_file("le", &utf16(u16::to_le_bytes)), Ok(TILES));
    assert_eq!(read_file("be", &utf16(u16::to_be_bytes)), Ok(TILES));
    assert_eq!(decode(b"caf\xE9 \x93ok\x94\r\n"), "café “ok”\n");

    let mut padded = b"123406758".to_vec();
    padded.resize(64 * 1024, b'\n');
    assert_eq!(read_file("full", &padded), Ok(TILES));
    padded.push(b'\n');
    let refusal = read_file("over", &padded).unwrap_err().to_string();
    assert!(refusal.contains("64 KiB"), "{refusal}");
}

#[test]
fn there_are_362_880_boards_and_half_can_be_solved() {
    let boards: HashSet<Board> = Board::all().into_iter().collect();
    let solvable = boards.iter().filter(|b| b.pairs_out_of_order() % 2 == 0);
    assert_eq!((boards.len(), solvable.count()), (362_880, 181_440));
}

#[test]
fn an_excerpt_is_one_short_harmless_line() {
    assert_eq!(excerpt("a\nb\x07", 20), "a b\\u{7}");
    assert_eq!(excerpt("ééééééééé", 6), "ééé...");
}

#[test]
fn short_names_in_windows_1252_are_not_taken_for_another_encoding() {
    for name in [
        "Élève",
        "Søren Åsa",
        "Muñoz",
        "Weiß",
        "João",
        "Þórður",
        "Zoë",
        "Ødegård",
        "à",
        "Ève",
    ] {
        let row = format!("name,id\n{name},1\n");
        let bytes: Vec<u8> = row.chars().map(|c| c as u8).collect();
        assert_eq!(decode(&bytes), row);
    }
}
