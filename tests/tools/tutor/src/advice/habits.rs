//! Advice on syntax that Java, Python, C or JavaScript would accept, and that Rust cannot read.

use super::rule::Rule;
use super::rule::When::{Error, Misread, Syntax};

pub const RULES: &[Rule] = &[
    Rule {
        name: "foreign-constant",
        when: Syntax(&["# define", "static|final|const TYPE NAME =", "const NAME ="]),
        say: "A constant has its type after its name, and a value that is fixed before the program \
            runs: `const SIZE: usize = 3;`. For a variable inside a function, use `let`.",
    },
    Rule {
        name: "foreign-comment",
        when: Syntax(&["# ~[|!", "\\ \\", "\"\" TEXT", "'''", "` ` `"]),
        say: "A comment in Rust starts with `//`, not with `#`, backslashes, three quotes or \
            backquotes. Put `//` before each line of it, or delete it.",
    },
    Rule {
        name: "floor-division",
        when: Misread(|error| {
            let is_before_one = |&token: &usize| is_divided(error.rest_of_line(token));
            let before = error.line().find(is_before_one)?;
            error.is_syntax().then_some(before..before + 1)
        }),
        say: "In Rust, `//` starts a comment. Divide with one `/`: for whole numbers it drops the \
            remainder.",
    },
    Rule {
        name: "foreign-header",
        when: Syntax(&[
            "^ public|private|void|def|function|func WORD ... (",
            "^ TYPE NAME (",
            "^ static TYPE|void|fn NAME (",
            "fn NAME ... ) :|TYPE",
            "fn NAME ( TYPE NAME",
            "fn NAME ( ... , NAME ,|)",
        ]),
        say: "A Rust function starts with `fn`. Each parameter has its type after its name, and \
            the result's type follows `->`: `fn is_even(n: i32) -> bool { ... }`.",
    },
    Rule {
        name: "struct-fields-as-statements",
        when: Error(|error| {
            error.says("expected `:`, found `=`")
                || error.says("while parsing this struct") && error.body_has("Self|EightPuzzle {")
        }),
        say: "Inside the braces of a struct, write each field as `name: value`, with a comma after \
            it: `Point { x: 1, y: 2 }`.",
    },
    Rule {
        name: "three-part-loop",
        when: Syntax(&["for ( ... ;", "for ... NAME = ~=", "for NAME in range"]),
        say: "Rust has no `range(...)` and no `for (start; test; step)`. It counts with a range, \
            and its body has braces: `for i in 0..3 { ... }` gives 0, 1 and 2.",
    },
    Rule {
        name: "foreign-for-each",
        when: Syntax(&["for ( ... :|in", "for NAME :|of", "for TYPE|let|var NAME"]),
        say: "A `for` loop is a name, `in` and what to go through, with no type, `:` or round \
            brackets: `for item in items { ... }`, or `for i in 0..3 { ... }` to count.",
    },
    Rule {
        name: "for-with-a-condition",
        when: Syntax(&["for NAME <|>|!", "^ do {"]),
        say: "To repeat as long as a condition holds, write a `while`: `while i < 3 { ... }`.",
    },
    Rule {
        name: "switch",
        when: Syntax(&["^ switch|case ~=", "^ CHAR|NUMBER|_ :|-", "else = >"]),
        say: "Rust chooses with `match`, which has `=>` in each arm, `_` for all other values, and \
            no `case` or `break`: `match n { 1 => a, 2 => b, _ => c }`.",
    },
    Rule {
        name: "foreign-array",
        when: Syntax(&[
            "new NAME [",
            "^ TYPE [ ]",
            "^ TYPE NAME [",
            "let NAME [ NUMBER|]",
            "let mut NAME [",
            "{ NUMBER|CHAR ,",
        ]),
        say: "Declare an array with `let`, and no type or `new`. List its items in square \
            brackets, `let grid = [[1, 2], [3, 4]];`, or repeat one: `let mut grid = [['x'; 4]; \
            2];` is 2 rows of 4.",
    },
    Rule {
        name: "several-names",
        when: Syntax(&[
            "for|let|match NAME , NAME",
            "let mut NAME ,",
            "^ NAME ... , ... VALUE = ~=|>",
        ]),
        say: "Several names need round brackets, and so do their values: `(a, b) = (b, a);`, `let \
            (a, b) = (1, 2);` or `for (i, item) in items.iter().enumerate()`.",
    },
    Rule {
        name: "elif",
        when: Syntax(&["elif|elsif|elseif", "else (", "else NAME|! ... {"]),
        say: "Rust writes this as two words, `else if`, with the condition and then braces: `} \
            else if n > 0 { ... }`.",
    },
    Rule {
        name: "conditional-expression",
        when: Syntax(&["VALUE if ... else", "? NAME|NUMBER|CHAR ... :"]),
        say: "Rust chooses between two values with an ordinary `if`, the condition first: `if n > \
            0 { a } else { b }`.",
    },
    Rule {
        name: "colon-for-a-block",
        when: Syntax(&["if|while|for ... ~: : ^ ~:", "~: : return", "else|loop :"]),
        say: "Rust marks a block with braces, not with `:` and indentation: `if n > 0 { ... }`. \
            Replace the `:` with `{`, and end the block with `}`.",
    },
    Rule {
        name: "arrow-function",
        when: Syntax(&[". NAME ( NAME -|= >", ". NAME ( lambda NAME"]),
        say: "Rust writes a small function with its parameter between bars, and no arrow or \
            `lambda`: `prices.map(|n| n * 2)`.",
    },
    Rule {
        name: "list-comprehension",
        when: Syntax(&["[|( ... for"]),
        say: "Rust has no list comprehensions. Write a `for` loop. To fill an array, make it \
            first: `let mut grid = [['x'; 4]; 2];`.",
    },
    Rule {
        name: "in-as-a-test",
        when: Syntax(&["if|while|return|let ... in", "not in", "(|& NAME in"]),
        say: "Rust has no test with `in` or `not in`. Compare, as in `n >= 1 && n <= 6`, or ask \
            `(1..7).contains(&n)` or `[2, 5].contains(&n)`, with `!` before it for `not`.",
    },
    Rule {
        name: "is-and-not",
        when: Misread(|error| error.on_the_line(&["VALUE is WORD|CHAR|NUMBER", "not [|(|NAME"])),
        say: "Rust writes `==` for `is`, `!=` for `is not`, and `!` for `not`.",
    },
    Rule {
        name: "cast-before",
        when: Syntax(&["( TYPE ) NAME|NUMBER|CHAR|("]),
        say: "Rust writes a cast after the value, with `as`: `n as usize`, or `(n + 1) as u32`. No \
            cast turns 5 into `'5'`: for that, use `char::from_digit(n, 10)`, and `.unwrap()` what \
            it gives.",
    },
    Rule {
        name: "foreign-array-type",
        when: Syntax(&[":|> TYPE [", ":|> [ ... ; NUMBER ] [", "[ TYPE ,"]),
        say: "An array's type is `[item; length]`, and rows nest: 2 rows of 4 characters is \
            `[[char; 4]; 2]`.",
    },
    Rule {
        name: "new-keyword",
        when: Syntax(&["new NAME"]),
        say: "Rust has no `new` keyword. Build a struct by naming its fields, `Self { board: ..., \
            ... }`, or call a function of its type, with `::`, as in `String::new()`.",
    },
    Rule {
        name: "let-before-an-assignment",
        when: Syntax(&["let self .", "let NAME [ NAME", "let NAME +|- ="]),
        say: "`let` makes a new variable, and what you are changing exists already. Delete the \
            `let`, and just assign to it.",
    },
    Rule {
        name: "type-for-let",
        when: Syntax(&[
            "^ TYPE|var|auto|final|mut|EightPuzzle NAME =|;|,|:|NAME",
            "let NAME NAME|mut|NUMBER|CHAR|TEXT|[",
            "NAME : =",
            "mut|final let",
            "let ... , NAME = ~=",
        ]),
        say: "A new variable starts with `let`, never a type or `var`. Then come one name, `=` and \
            the value: `let n = 0;`, or `let mut n = 0;` if it will change. A type is optional, \
            and follows the name and a `:`, as in `let n: usize = 0;`.",
    },
    Rule {
        name: "names-in-a-call",
        when: Syntax(&[".|:|= NAME ( NAME : ~:", ".|: NAME ( TYPE NAME"]),
        say: "A call takes only the values, in order, with no types or names: `shelf.take(2, 5)`.",
    },
    Rule {
        name: "no-comma-between-rows",
        when: Syntax(&["] [ ... , ... ,"]),
        say: "Put a comma between the rows of an array: `[[1, 2], [3, 4]]`.",
    },
    Rule {
        name: "comma-between-indices",
        when: Syntax(&["NAME [ ... , ~] ... ]", "] . ["]),
        say: "Each index takes square brackets of its own, the row first: `grid[r][c]`.",
    },
];

/// Whether `rest`, the end of a line, looks like Python's floor division, as `// 3;` does. Rust
/// takes that for a comment.
fn is_divided(rest: &str) -> bool {
    let divisor = rest
        .trim()
        .strip_prefix("//")
        .unwrap_or_default()
        .trim_start();
    divisor.starts_with(|c: char| c.is_ascii_digit()) && divisor.ends_with([';', '{'])
}
