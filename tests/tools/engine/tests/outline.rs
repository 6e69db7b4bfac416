//! Tests how a file is cut into items: a mistake in one method must not change how the other
//! methods are cut out of the file.

use common::Step;
use engine::Outline;
use engine::item::Role;
use specimens::Extent;

/// The text of each step's method, or `None` for a method that is missing, defined twice or
/// incomplete, as from an unpaired bracket.
fn methods(text: &str) -> [Option<&str>; 9] {
    let outline = Outline::new(text);
    Step::ALL.map(|step| {
        let found: Vec<_> = outline
            .items
            .iter()
            .filter(|item| item.role == Role::Method(step))
            .collect();
        match found[..] {
            [method] if method.is_whole => Some(&text[outline.range_of(method)]),
            _ => None,
        }
    })
}

#[test]
fn a_bracket_or_a_quote_added_or_lost_anywhere_spares_the_other_methods() {
    let text = specimens::solution();
    let (outline, whole) = (Outline::new(&text), methods(&text));
    for token in &outline.tokens {
        let touched = outline.item_at(token.offset).map(|item| item.role);
        let (before, rest) = text.split_at(token.offset);
        let mut slips = Vec::new();
        if token.opens() || token.closes() || token.text.starts_with(['"', '\'']) {
            slips.push(format!("{before}{}", &rest[1..]));
        }
        if token.starts_line && touched.is_some() {
            let on_its_own_line = |extra| format!("{before}{extra}\n{:1$}{rest}", "", token.indent);
            slips.extend(["{", "}", "(", "\"", "'"].map(on_its_own_line));
        }
        for slip in slips {
            for (step, method) in Step::ALL.into_iter().zip(methods(&slip)) {
                if touched != Some(Role::Method(step)) {
                    assert_eq!(
                        method, whole[step as usize],
                        "a slip at line {}:\n{slip}",
                        token.line
                    );
                }
            }
        }
    }
}

fn a_file_cut_short_anywhere_can_be_outlined(extent: Extent) {
    let text = specimens::solution();
    let defined_from = text.find("struct EightPuzzle").unwrap() + "struct EightPuzzle".len();
    for end in extent.pick((0..text.len()).step_by(3)) {
        assert_eq!(
            Outline::new(&text[..end]).defines_puzzle(),
            end >= defined_from
        );
        assert!(!Outline::new(&text[end..]).is_untouched(&[]));
    }
}
specimens::sweep!(a_file_cut_short_anywhere_can_be_outlined);
