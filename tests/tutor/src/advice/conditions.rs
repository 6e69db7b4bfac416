//! Another kind of value where `true` or `false` is needed.

use super::habits::{IN_A_RANGE, OR_ELSE};
use super::site::Site;
use super::types::Kind;
use super::{Advice, say};

pub const ASK_THE_OPTION: &str = "An `Option` is not true or false. Ask it `.is_some()` or \
     `.is_none()`, or compare it with `Some(...)`.";

pub fn advise(site: &Site, found: Kind) -> Option<Advice> {
    match found {
        Kind::Number if site.follows(". .") || site.follows(". . =") => say(IN_A_RANGE),
        _ if site.has(site.line(), "^ self . NAME = ... & & self . NAME = ~=") => say(
            "`&&` joins conditions, not statements. Give each assignment a line of its own, and \
             end it with `;`.",
        ),
        Kind::Option if site.precedes("| | NUMBER|CHAR ;|)") => say(OR_ELSE),
        Kind::Option if site.starts_with("None") => {
            say("A `bool` is needed here, and is never `None`. For \"no\", write `false`.")
        }
        Kind::Option => say(ASK_THE_OPTION),
        Kind::Number | Kind::Char | Kind::Text if site.follows(") =|! =") => say(
            "The call on the left gives `true` or `false` already. Delete this comparison, and \
             use the call by itself, or with `!` before it to test for `false`.",
        ),
        Kind::Number | Kind::Char
            if site.follows("| |")
                || site.follows("& &")
                || site.precedes("| |")
                || site.precedes("& &") =>
        {
            say("Each side of `||` or `&&` must be a whole comparison: `n == 1 || n == 2`.")
        }
        Kind::Number if site.has(site.marked(), "! ~=") => say(
            "`!` does not turn a number into `true` or `false`. To test for 0, delete it and \
             compare: `n == 0`.",
        ),
        Kind::Number | Kind::Char | Kind::Text => say(
            "A `bool` is needed here, and Rust never takes a number or text for one. Write `true` \
             or `false`, or a comparison such as `n != 0`.",
        ),
        _ => None,
    }
}
