
// `.ci/run` adds these tests to a step's file. Each is the only one that tries its count of moves.

fn with_count(moves: u32) -> EightPuzzle {
    puzzle_with(board(GOAL), (0, 0), moves)
}

#[test]
fn plain() {
    println!("a print in a test");
    assert_eq!(with_count(4321).get_moves(), 4321);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_module() {
        assert_eq!(with_count(4322).get_moves(), 4322);
    }
}

#[test]
fn gives_a_result() -> Result<(), std::num::TryFromIntError> {
    assert_eq!(u16::try_from(with_count(4323).get_moves())?, 4323);
    Ok(())
}

#[test]
#[should_panic(expected = "TryFromIntError")]
fn panics() {
    u8::try_from(with_count(4324).get_moves()).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(10))]
    #[test]
    fn has_its_own_settings(is_wanted: bool) {
        prop_assume!(is_wanted);
        prop_assert_eq!(with_count(4325).get_moves(), 4325);
    }
}

#[ignore]
#[test]
fn is_ignored() {
    assert_eq!(with_count(4326).get_moves(), 4326);
}

// #[test]
// fn is_commented_out() {}
