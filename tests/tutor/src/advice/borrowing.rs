//! `self`, `mut` and borrowing.

use super::habits::BUILD_A_STRUCT;
use super::mix_ups::BACKWARDS;
use super::names::call_of;
use super::site::Site;
use super::{Advice, say, say_at};
use common::Step;
use engine::item::Role;

pub const ONLY_LOOKS: &str = "It cannot change a field, or call a method that can, such as \
     `empty`. Read `self.board` directly, and keep anything that changes in a `let mut` variable.";
pub const NO_SELF_YET: &str = "`new` has no `self`, because the puzzle does not exist yet. Keep \
     the parts in `let` variables, and end the body by building it: `Self { board: ..., ... }`, \
     with all four fields.";
pub const REPLACE_SELF: &str = "To replace the whole puzzle, assign to `*self`, with the star. Or \
     set its fields one by one.";

pub fn advise(site: &Site) -> Option<Advice> {
    let function = site.function();
    match site.code() {
        "E0424" if site.step() == Some(Step::New) => {
            let called = site
                .starts_with("self . NAME (")
                .then(|| site.word(site.at + 2));
            let call = called.and_then(|name| call_of(site, &name));
            say_at(
                site.span.range.clone(),
                call.map_or(NO_SELF_YET.into(), |call| call.words),
            )
        }
        "E0424" if site.follows("let|mut") => say_at(
            site.span.range.clone(),
            format!("`self` cannot be declared again with `let`. {REPLACE_SELF}"),
        ),
        "E0424" if site.step().is_none() && site.starts_with("self .") => say_at(
            site.span.range.clone(),
            format!(
                "`{function}` has no `self`. Put it inside `impl EightPuzzle` with `&self` as its \
                 first parameter, or pass it what it needs."
            ),
        ),
        "E0594" | "E0596" if site.says("behind a `&`") && site.quoted(0).contains("self") => {
            let called = site.function_named(&site.word(site.at + 2));
            let is_a_helper = called.is_some_and(|item| item.role == Role::Helper);
            say(match site.step() {
                Some(_) if is_a_helper && site.precedes(". NAME (") => format!(
                    "`{function}` only looks, so it cannot call a helper that takes `&mut self`. \
                     Make your helper take `&self`, or read `self.board` directly."
                ),
                Some(_) => format!(
                    "`{function}` takes `&self`, so it only looks. Leave its header as it is. \
                     {ONLY_LOOKS}"
                ),
                None => format!(
                    "`{function}` takes `&self`, so it may only look at the puzzle. If this \
                     helper of yours must change it, or call a method that can, give it `&mut \
                     self`."
                ),
            })
        }
        "E0384" if site.starts_with("self =") => say(format!(
            "`self` is only a reference to the puzzle. {REPLACE_SELF}"
        )),
        "E0384" | "E0594" | "E0596" => not_mutable(site),
        "E0499" | "E0502" | "E0503" | "E0308"
            if site.has(site.line(), "swap (") && site.has(site.line(), "board") =>
        {
            say(
                "`swap` takes two places in one flat list, or two separate variables, so it \
                 cannot work across the board. Copy one value into a `let` variable, and then use \
                 plain assignments.",
            )
        }
        "E0499" | "E0502" | "E0503" | "E0506" => say(
            "This changes something that is still borrowed, by a `&` or by a loop over it. Copy \
             the value that you need into a `let` variable first, with no `&`, or loop over \
             indices: `for i in 0..3`.",
        ),
        "E0382" if site.has(site.body(), &format!("^ {} + ~=", variable(site))) => say(format!(
            "`+` uses `{}` up, and the longer text is not stored. Write `+=` there.",
            variable(site)
        )),
        "E0382" => say(format!(
            "`{0}` was given away when it was used earlier. Do this before that line, or give a \
             copy there with `{0}.clone()`.",
            variable(site)
        )),
        "E0381" if is_declared_twice(site) => say(format!(
            "Each `let {0}` makes a new variable, so the first one may never get a value. Keep \
             only the first, as `let mut`, and assign with `{0} = ...;`.",
            variable(site)
        )),
        "E0381" if site.says("partially assigned") => say(format!(
            "A struct cannot be filled in one field at a time. {BUILD_A_STRUCT}"
        )),
        "E0381" => say(format!(
            "`{}` may have no value yet: Rust fills in no defaults. Give it one in its `let mut`, \
             such as `= 0`, `= false`, or `= [['x'; 4]; 2]` for an array of 2 rows of 4.",
            variable(site)
        )),
        "E0515" if site.step().is_none() => say(
            "A reference cannot outlive the function that made its value. Give back the value \
             itself, with no `&` here or in the header: a `String` in place of a `&str`.",
        ),
        "E0507" if site.says("`*self`") && site.precedes(". NAME (") => say(format!(
            "The header of `{}` takes `self` with no `&`, which uses the puzzle up. Write `&self` \
             there, or `&mut self` if it changes a field.",
            site.word(site.at + 2)
        )),
        "E0067" | "E0070" if site.follows(")") => say(
            "A call gives a value, not a place to store one. Assign to the field or the variable \
             itself, with no round brackets after it.",
        ),
        "E0070" if site.follows("as TYPE") && site.precedes("self . empty_row|empty_column ;") => {
            say(BACKWARDS)
        }
        "E0067" | "E0070" if site.follows("as TYPE") => say(
            "The left of `=` cannot be converted. Put the `as` on the right, and convert to the \
             type of the field: `n as usize`.",
        ),
        "E0434" => say(
            "A function inside another cannot see the outer one's variables, or its `self`. Pass \
             this in as a parameter.",
        ),
        "E0063" if site.says("`EightPuzzle`") => say(format!(
            "A struct needs a value for every field, and some are missing. {BUILD_A_STRUCT}"
        )),

        "E0308" if site.says("differ in mutability") && site.starts_with("& ~mut") => {
            say("This value is going to be changed, so lend it with `&mut`, not `&`.")
        }
        "E0308" if site.follows("self . board =") && site.says("found `EightPuzzle`") => {
            say(format!(
                "This is a whole puzzle, and `board` is only one of its fields. {REPLACE_SELF}"
            ))
        }
        "E0308" if site.follows("self =") && site.says("found `EightPuzzle`") => say(format!(
            "`self` is only a reference to the puzzle. {REPLACE_SELF}"
        )),
        _ => None,
    }
}

/// The name at the start of what the message quotes first, such as `board` for `board[_][_]`.
fn variable(site: &Site) -> String {
    let is_in_a_name = |c: &char| c.is_alphanumeric() || *c == '_';
    site.quoted(0)
        .trim_start_matches('*')
        .chars()
        .take_while(is_in_a_name)
        .take(40)
        .collect()
}

fn is_declared_twice(site: &Site) -> bool {
    let declaration = format!("let|mut {}", variable(site));
    site.find(site.body(), &declaration)
        .is_some_and(|first| site.has(first.end..site.at, &declaration))
}

fn not_mutable(site: &Site) -> Option<Advice> {
    let name = variable(site);
    let before = site.body().start..site.at;
    let is_a_helpers = site.step().is_none() && site.has(site.header(), &format!("{name} : &"));
    let is_the_loops = |pattern| site.has(before.clone(), &format!("{pattern} {name} in|,|)"));
    if site.says("behind a `&`") && is_a_helpers {
        say(format!(
            "`{}` borrows this with `&`, which only lets it look. Write `&mut` in its header, and \
             in place of any `&` where it is called.",
            site.function()
        ))
    } else if site.says("behind a `&`") {
        say(
            "This is reached through a `&`, which only lets you look. To change it, borrow with \
             `&mut` or `.iter_mut()`, or assign through indices: `grid[r][c] = ...`.",
        )
    } else if site.starts_with("& mut")
        && site
            .help("already a mutable borrow")
            .or(site.help("removing `&mut`"))
            .is_some()
    {
        say(format!(
            "`{name}` is a `&mut` reference already. Pass it as it is, with no `&mut`."
        ))
    } else if site.starts_with("NAME = self . empty_row|empty_column ;")
        && site.step() == Some(Step::Empty)
    {
        say(BACKWARDS)
    } else if name.is_empty() || name == "self" || site.says("static") {
        None
    } else if site.has(before.clone(), &format!("let {name} = self . board")) {
        say(format!(
            "`{name}` is a copy. To change the board, assign to `self.board` with two indices. To \
             change only the copy, declare it with `let mut {name}`."
        ))
    } else if site.has(before.clone(), &format!("let {name}")) {
        say(format!(
            "A variable cannot change unless it is declared with `mut`. Write `let mut {name}` \
             where you declare it."
        ))
    } else if ["for", "for (", "for ( NAME ,"]
        .into_iter()
        .any(is_the_loops)
    {
        say(format!(
            "`{name}` is the loop's own copy, and the loop moves it on by itself. To change an \
             array, loop over its indices and assign to `grid[r][c]`. To keep a count, use a `let \
             mut` of your own."
        ))
    } else if site.has(site.header(), &format!("{name} :")) && site.step().is_none() {
        say(format!(
            "`{name}` is this helper's own copy. To change the caller's value, write `&mut` \
             before its type in the header, and pass a `&mut`. To change only the copy, write \
             `mut {name}` there."
        ))
    } else if site.has(site.header(), &format!("{name} :")) {
        say(format!(
            "A parameter cannot be changed. Leave the header as it is, and make a copy that can: \
             `let mut {name} = {name};`."
        ))
    } else {
        say(format!(
            "`{name}` cannot change unless it is declared as `mut {name}`. Add the `mut` there."
        ))
    }
}
