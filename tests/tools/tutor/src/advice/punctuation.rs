//! Brackets, quotes and semicolons: the syntax errors that no other language explains.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Typed};
use super::types::Family::Char;
use engine::item::Role;
use engine::unpaired::{EXTRA_BRACKET, UNCLOSED_BRACKET, UNCLOSED_QUOTE};

pub const RULES: &[Rule] = &[
    Rule {
        name: "empty-char",
        when: Error(|spot| {
            spot.says("empty character literal") || spot.lacks(Char, "is_empty|is_none")
        }),
        say: "A `char` is exactly one character, and is never empty. The empty square holds a \
            space, between single quotes: `' '`.",
        example: "reset: let gap = '';",
    },
    Rule {
        name: "unclosed-quote",
        when: Error(|spot| {
            spot.says(UNCLOSED_QUOTE) || spot.says("lifetimes cannot start with a number")
        }),
        say: "A quote or a comment here has no end. Text stands between two double quotes, `\"like \
            this\"`, and just one character between two single quotes, `'x'`. A `/*` ends at `*/`.",
        example: "reset: let text = \"ab;",
    },
    Rule {
        name: "unclosed-bracket",
        when: Error(|spot| spot.says(UNCLOSED_BRACKET) && spot.starts_with("(|[|{")),
        say: "This `{name}` has no partner of its kind. Add the closing one where it should end, \
            or delete this one if it is one too many. A block's `}` lines up under the start of \
            its first line.",
        example: "reset: if true {\n     return;",
    },
    Rule {
        name: "extra-bracket",
        when: Error(|spot| spot.says(EXTRA_BRACKET)),
        say: "This `{name}` closes nothing. Delete it, or an extra one above it, or add the \
            opening bracket of its kind that is missing before it.",
        example: "reset: let n = 1 + 2);",
    },
    Rule {
        name: "semicolon-too-soon",
        when: Misread(|spot| {
            let goes_on = spot.starts_with("| |")
                || spot.starts_with("& &")
                || spot.is_syntax() && spot.starts_with(".|else|{");
            let before_a_block = spot.marked_if(spot.is_syntax() && spot.starts_with("; {"));
            spot.previous_if(spot.follows(";") && goes_on)
                .or(before_a_block)
        }),
        say: "This `;` ends things too soon: what follows it is still part of them. Delete it.",
        example: "empty: row == 1;\n || row == 6",
    },
    Rule {
        name: "outside-any-function",
        when: Misread(|spot| spot.marked_if(spot.is_in(Role::Stray) && !spot.starts_with(";"))),
        say: "This is outside any function. If it is a note, put `//` before it. If it is code, \
            move it between the braces of its method, and check that no `}` above ends that method \
            too soon. Out here, a value must be a `const`.",
        example: "end: Student 01, section 2",
    },
    Rule {
        name: "half-an-if-let",
        when: Misread(|spot| {
            spot.on_the_line(&["if Some ( ... ) = ~=", "if let Some ( ... ) = ="])
        }),
        say: "To take the value out of an `Option`, which may be `None`, write `if let` and one \
            `=`: `if let Some(n) = answer { ... }`. To compare it with a value that you have, \
            write `==` and no `let`.",
        example: "reset: if Some(n) = Some(1) {}",
    },
    Rule {
        name: "less-than-after-a-cast",
        when: Typed(&["as TYPE < ~="]),
        say: "Rust misreads a `<` straight after a type. Put the cast in round brackets: `(n as \
            usize) < 3`. A `usize` is never below 0, so test `n < 0` before you convert, without \
            `as`.",
        example: "empty: row as usize < 6",
    },
    Rule {
        name: "keyword-as-a-name",
        when: Typed(&["let|mut move|type|match|loop|ref|in|final =|:", ". move"]),
        say: "This word is one of Rust's own, so nothing can be called by it. Give a variable \
            another name, here and wherever you use it. The puzzle's count is `moves`.",
        example: "reset: let move = 1;",
    },
    Rule {
        name: "block-without-braces",
        when: Error(|spot| spot.says("expected `{`") && spot.starts_with("WORD ... ;|}")),
        say: "The body of an `if`, an `else` or a loop always needs braces, even for one \
            statement: `if n < 0 { return false; }`.",
        example: "reset: if (true) return;",
    },
    Rule {
        name: "joined-lines",
        when: Misread(|spot| {
            let found = spot.on_the_line(&["VALUE|? ^ * NAME = ~="])?;
            Some(found.start..found.start + 1)
        }),
        say: "This statement has no end, so Rust joins the next line to it. Put a semicolon, `;`, \
            after it.",
        example: "reset: self.moves = 1\n *self = todo!();",
    },
    Rule {
        name: "missing-semicolon",
        when: Misread(|spot| {
            let wants_one = spot.says("`;`") && !spot.says("`,`") && spot.is_syntax();
            spot.previous_if(wants_one && spot.follows("VALUE|?|}") && spot.starts_with("^ WORD|*"))
        }),
        say: "This statement has no end: put a semicolon, `;`, after it. (If the next line is part \
            of it, what is missing is an operator, such as `||`.)",
        example: "reset: let a = 1\n let b = 2;",
    },
];
