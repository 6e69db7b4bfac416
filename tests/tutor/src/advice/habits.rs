//! What Java, Python, C or JavaScript would accept, and Rust cannot read.

use super::site::Site;
use super::{Advice, say_at};
use engine::item::Role;
use engine::unpaired::EXTRA_BRACKET;

struct Habit {
    /// None may match right Rust, since they are tried all along the line of a syntax error.
    patterns: &'static [&'static str],
    advice: &'static str,
}

pub const COUNTING_LOOP: &str = "Rust has no `range(...)` and no `for (start; test; step)`. It \
     counts with a range: `for i in 0..3 { ... }` gives 0, 1 and 2.";
pub const IN_A_RANGE: &str = "Neither `in` nor `==` tests for a range or a list. Compare, as in \
     `n >= 1 && n <= 6`, or ask `[1, 2, 3].contains(&n)`.";
pub const CAST: &str = "Rust writes a cast after the value, with `as`: `n as usize`, or `(n + 1) \
     as u32`.";
pub const NEW_ARRAY: &str = "Make an array from a value and a length, with a `;` between them: \
     `let mut grid = [['x'; 4]; 2];` is 2 rows of 4. The type comes from the value.";
pub const TWO_INDICES: &str = "Each index takes square brackets of its own, the row first: \
     `grid[r][c]`.";
pub const CONSTANT: &str = "Rust writes a constant with its type after the name: `const SIZE: \
     usize = 3;`.";
pub const BUILD_A_STRUCT: &str = "Build a puzzle by naming each of its four fields: `Self { \
     board: ..., empty_row: ..., ... }`.";
pub const OR_ELSE: &str = "To use another value in place of `None`, write `.unwrap_or(...)` \
     after the `Option`, with that value in the brackets.";
pub const WHOLE_NUMBERS: &str = "Rust has no type of this name. Whole numbers are `i32`, `u32` \
     (never negative) and `usize` (for indices).";
pub const ONLY_VALUES: &str = "A call takes only the values, in order, with no types or names: \
     `shelf.take(2, 5)`.";

/// The first on the line is the one advised on. At one token, it is the first in this list.
const HABITS: &[Habit] = &[
    Habit {
        patterns: &["^ import|using std :|. :|fmt"],
        advice: "Rust's word for this is `use`, as in `use std::fmt;`.",
    },
    Habit {
        patterns: &[
            "# include",
            "^ import|package|using NAME",
            "^ from NAME import",
        ],
        advice: "This line is from another language. Delete it: the assignment needs nothing \
             imported.",
    },
    Habit {
        patterns: &[
            "# define",
            "^ final|static|const TYPE NAME =",
            "^ NAME static final TYPE NAME =",
        ],
        advice: CONSTANT,
    },
    Habit {
        patterns: &["# ~[|!", "\\ \\", "^ / NAME NAME", "\"\" TEXT", "'''"],
        advice: "A comment in Rust starts with `//`, not with one slash, `#`, backslashes or \
             three quotes. Put `//` before each line of it.",
    },
    Habit {
        patterns: &["` ` `"],
        advice: "These backquotes came with pasted text, and are not Rust. Delete each line of \
             them.",
    },
    Habit {
        patterns: &["`", "f|$ TEXT"],
        advice: "Rust has no f-strings or backquoted strings. Use plain double quotes, with `{}` \
             for each value: `writeln!(f, \"{} kg\", weight)?;`.",
    },
    Habit {
        patterns: &[
            "for ( ... ;",
            "for ( ... NAME =",
            "for NAME|let ... NAME = ~=",
            "for NAME = ~=",
            "for NAME in range ... :",
        ],
        advice: COUNTING_LOOP,
    },
    Habit {
        patterns: &["for NAME : ~TYPE", "for ( NAME , NAME ) :"],
        advice: "A `for` loop has `in` where this has `:`, as in `for item in items { ... }`.",
    },
    Habit {
        patterns: &[
            "for ( ... :|of|in",
            "for NAME of",
            "foreach (|NAME",
            "for TYPE|let|var|const NAME",
        ],
        advice: "A `for` loop takes no round brackets and no type: `for item in items { ... }`, \
             or `for i in 0..3 { ... }` to count.",
    },
    Habit {
        patterns: &[
            "for NAME , NAME in",
            "let NAME , NAME",
            "match NAME , NAME",
            "^ NAME , ... VALUE = ~=|>",
            "^ NAME . ... , ... VALUE = ~=|>",
            "^ NAME [ ... ] ... , ... VALUE = ~=|>",
        ],
        advice: "Several names need round brackets: `(a, b) = (b, a);`, `let (a, b) = (1, 2);` or \
             `for (i, item) in items.iter().enumerate()`.",
    },
    Habit {
        patterns: &["let ... , NAME = ~="],
        advice: "One `let` declares one variable. End it with `;`, and start another `let`.",
    },
    Habit {
        patterns: &["^ @ NAME"],
        advice: "Rust has no `@` annotations. Delete this line. A test is marked with `#[test]`.",
    },
    Habit {
        patterns: &["elif|elsif|elseif", "else (", "else NAME|! ... {"],
        advice: "Rust writes this as two words, `else if`, with the condition and then braces: `} \
             else if n > 0 { ... }`.",
    },
    Habit {
        patterns: &[
            "VALUE . . . VALUE",
            "in NUMBER to|,",
            "in NUMBER : NUMBER",
            "NAME [ ... ~: : ~:",
            "NAME [ : NUMBER",
        ],
        advice: "A range has two dots: `0..3` is 0, 1 and 2, and `0..=3` takes in 3 as well.",
    },
    Habit {
        patterns: &[
            "if|while|for ... ~:|NUMBER : ~:",
            "if|while|for ... NUMBER : ~NUMBER",
            "else|loop :",
        ],
        advice: "Rust marks a block with braces, not with `:` and indentation: `if n > 0 { ... \
             }`. Replace the `:` with `{`, and end the block with `}`.",
    },
    Habit {
        patterns: &["if|while ... not in", "VALUE not in"],
        advice: "Rust has no `not in`. Compare, as in `n < 1 || n > 6`, or ask with `!` for \
             `not`: `![1, 2, 3].contains(&n)`.",
    },
    Habit {
        patterns: &[
            "if|while ... in",
            "( NAME in",
            "^ NAME in ... & &",
            "& & NAME in",
            "| | NAME in",
        ],
        advice: IN_A_RANGE,
    },
    Habit {
        patterns: &["VALUE and|or|AND|OR", "not|NOT NAME|NUMBER|["],
        advice: "Rust writes `&&` for `and`, `||` for `or`, and `!` for `not`. Replace each of \
             these words.",
    },
    Habit {
        patterns: &[
            "VALUE is None|not|True|False|null|CHAR|NUMBER|TEXT",
            "= = =",
            "! = =",
            "VALUE < > VALUE",
        ],
        advice: "Rust compares with `==` for \"is equal\" and `!=` for \"is not\". Use one of \
             those.",
    },
    Habit {
        patterns: &[
            "VALUE = < VALUE|-",
            "^ if|while|return ... = >",
            "( NAME = > NUMBER",
            "& & NAME = >",
            "| | NAME = > NUMBER ~,",
        ],
        advice: "The `=` comes second in a comparison: write `<=` or `>=`.",
    },
    Habit {
        patterns: &["VALUE = + NUMBER"],
        advice: "The `+` comes first: `n += 1;` adds one to `n`.",
    },
    Habit {
        patterns: &["+ +", "- - ;|,|)|]|}", "^ - - NAME"],
        advice: "Rust has no `++` or `--`. Write `n += 1;` or `n -= 1;`, as a statement of its \
             own.",
    },
    Habit {
        patterns: &["VALUE ? ? NUMBER|CHAR"],
        advice: OR_ELSE,
    },
    Habit {
        patterns: &[": unsigned int"],
        advice: WHOLE_NUMBERS,
    },
    Habit {
        patterns: &["? ... ~: : ~:", "VALUE if ... else"],
        advice: "Rust chooses between two values with an ordinary `if`, the condition first: `if \
             n > 0 { a } else { b }`.",
    },
    Habit {
        patterns: &["[|( ... for"],
        advice: "Rust has no list comprehensions. Write a `for` loop. To fill an array, make it \
             first: `let mut grid = [['x'; 4]; 2];`.",
    },
    Habit {
        patterns: &["( char ) NAME|NUMBER|("],
        advice: "Rust has no `(char)` cast. To turn the number 5 into `'5'`, use \
             `char::from_digit(n, 10)`, and `.unwrap()` what it gives.",
    },
    Habit {
        patterns: &[
            "( TYPE ) NAME|NUMBER|CHAR|(",
            "[|= NAME usize|u32|i32 ]|;",
            "static_cast <",
        ],
        advice: CAST,
    },
    Habit {
        patterns: &["as usize|isize|u8|u32|u64|i32|i64|char < ~="],
        advice: "Rust misreads a `<` straight after a type. Put the cast in round brackets: `(n \
             as usize) < 3`. A `usize` is never below 0, so test `n < 0` before you convert, \
             without `as`.",
    },
    Habit {
        patterns: &["throw|raise NAME"],
        advice: "Rust has no exceptions. Give back what the method's documentation asks for, or \
             stop the program with `panic!(\"why\");`.",
    },
    Habit {
        patterns: &["^ assert|print|println NAME|TEXT"],
        advice: "In Rust this is a macro, with a `!` and round brackets: `assert!(n > 0);` or \
             `println!(\"hello\");`.",
    },
    Habit {
        patterns: &["try {|:", "} except|catch"],
        advice: "Rust has no `try` and `catch`. Test with an `if` first, so that nothing can go \
             wrong.",
    },
    Habit {
        patterns: &["new NAME [", "; NUMBER ] : : new", "new Array|ArrayList"],
        advice: NEW_ARRAY,
    },
    Habit {
        patterns: &[
            "^ TYPE [ ]",
            "^ TYPE NAME [",
            "let NAME [ NUMBER|]",
            "let mut NAME [ NUMBER|]",
        ],
        advice: "Declare an array with `let` and no type. List its items in square brackets, `let \
             grid = [[1, 2], [3, 4]];`, or repeat one: `let mut grid = [['x'; 4]; 2];`.",
    },
    Habit {
        patterns: &[
            ":|> TYPE [",
            ":|> [ ... ; NUMBER ] [",
            ": [ TYPE ,",
            ": [ [ TYPE ,",
        ],
        advice: "An array's type is `[item; length]`, and rows nest: 2 rows of 4 characters is \
             `[[char; 4]; 2]`.",
    },
    Habit {
        patterns: &["Option < TYPE > (", "Some <"],
        advice: "`Option<u32>` is only the type. Its values are written `Some(5)` and `None`.",
    },
    Habit {
        patterns: &["let|mut move|type|match|loop|ref|in|final|box =|:"],
        advice: "This word is one of Rust's own, so it cannot name a variable. Choose another \
             name, here and wherever you use it.",
    },
    Habit {
        patterns: &["self . move ~("],
        advice: "`move` is one of Rust's own words. The field is called `moves`.",
    },
    Habit {
        patterns: &[
            "let self .",
            "let mut self .",
            "let NAME [ NAME",
            "let NAME +|- =",
        ],
        advice: "`let` makes a new variable, and what you are changing exists already. \
             Delete the `let`, and just assign to it.",
    },
    Habit {
        patterns: &["^ < < < <", "^ = = = =", "^ > > > >"],
        advice: "Git left these marks round two versions of your code. Keep one version, and \
             delete the other and the three lines of marks.",
    },
    Habit {
        patterns: &[
            "^ StringBuilder|StringBuffer NAME",
            "new StringBuilder|StringBuffer",
        ],
        advice: "Rust has no `StringBuilder`. In `fmt`, write each piece straight to `f`: \
             `write!(f, \"{}\", c)?;`.",
    },
    Habit {
        patterns: &[
            "lambda NAME|:",
            "= ( ... ) = >",
            "= NAME = >",
            "= function (",
        ],
        advice: "Write a small function with `fn`, outside this one: `fn is_even(n: i32) -> bool \
             { n % 2 == 0 }`.",
    },
    Habit {
        patterns: &[
            ". NAME ( ( ... , ... ) =|- >",
            ". NAME ( NAME =|- >",
            "= ( NAME ) - >",
        ],
        advice: "Rust has no arrow functions. The parameter goes between bars: `|n| n > 0`, or \
             `|(a, b)| a == b` for a pair.",
    },
    Habit {
        patterns: &["Some|Ok NAME|NUMBER"],
        advice: "The value goes in round brackets: `Some(5)`.",
    },
    Habit {
        patterns: &["^ NUMBER NAME|let|if|for|while|return|pub"],
        advice: "This looks like a line number that came with pasted text. Delete it from each \
             line.",
    },
    Habit {
        patterns: &["new NAME"],
        advice: "Rust has no `new` keyword. Build a struct by naming its fields, `Self { board: \
             ..., ... }`, or call a function of its type, with `::`, as in `String::new()`.",
    },
    Habit {
        patterns: &[
            "^ public|private|protected|void|def|function|func WORD ... (",
            "^ TYPE NAME (",
            "^ static TYPE|void NAME (",
            "fn NAME ... ) :|TYPE",
            "fn NAME ... ) = >",
            "fn TYPE NAME",
        ],
        advice: HEADER,
    },
    Habit {
        patterns: &["static fn"],
        advice: "Delete `static`. A function with no `self` belongs to the type already, and is \
             called as `Self::name(...)`.",
    },
    Habit {
        patterns: &["VALUE mod NAME|NUMBER"],
        advice: "Rust writes `%` for the remainder: `n % 2`.",
    },
    Habit {
        patterns: &["fn NAME NAME"],
        advice: "A name cannot hold a space. Join its words with `_`, as in `is_even`.",
    },
    Habit {
        patterns: &[
            ".|: NAME ( NAME :|= ~:|=",
            "= NAME ( NAME : ~:",
            ".|: NAME ( TYPE NAME",
            ". NAME ( & mut self",
        ],
        advice: ONLY_VALUES,
    },
    Habit {
        patterns: &[
            "^ TYPE|var|auto|final|mut NAME =|;|,|:|NAME",
            "^ EightPuzzle NAME =|;",
            "let NAME NAME|mut|NUMBER|CHAR|TEXT|[",
            "let mut NAME NAME|NUMBER|CHAR|TEXT|[",
            "^ NAME : =",
            "let NAME : =",
            "mut|final let",
        ],
        advice: "A new variable starts with `let`, never a type or `var`. Then come one name, `=` \
             and the value: `let n = 0;`, or `let mut n = 0;` if it will change. A type is \
             optional, and follows the name and a `:`, as in `let n: usize = 0;`.",
    },
    Habit {
        patterns: &[
            "^ switch (|NAME",
            "^ case CHAR|NUMBER|_",
            "^ CHAR|NUMBER|_|default :",
            "^ CHAR|NUMBER|_|None - >",
            "^ Some ( ... ) - >",
            "^ ( ... , ... ) - >",
        ],
        advice: "Rust has `match` in place of `switch`, with `=>` in each arm, and no `case` or \
             `break`: `match n { 1 => a, 2 => b, _ => c }`.",
    },
    Habit {
        patterns: &["for NAME <|>|!", "for NAME = ="],
        advice: "A loop that runs as long as a condition holds is a `while`: `while i < 3 { ... \
             }`. A `for` goes through a range: `for i in 0..3 { ... }`.",
    },
    Habit {
        patterns: &["= vec ["],
        advice: "`vec` is a macro, so its name ends in `!`: write `vec![...]`.",
    },
    Habit {
        patterns: &["^ mut NAME +|- ="],
        advice: "`mut` belongs where the variable is declared, as in `let mut n = 0;`. Move it \
             there.",
    },
    Habit {
        patterns: &["^ NAME ( mut NAME ,|.", ". NAME ( mut"],
        advice: "To lend a value that the call may change, write `&mut` before it.",
    },
    Habit {
        patterns: &["mut & self"],
        advice: "The `&` comes first: write `&mut self`.",
    },
    Habit {
        patterns: &["else = >"],
        advice: "The arm for all other values starts with `_`, not `else`: `_ => ...`.",
    },
    Habit {
        patterns: &[". collect|parse|sum < NAME"],
        advice: "A type in a call needs `::` before it: `.collect::<String>()`.",
    },
    Habit {
        patterns: &["^ do {"],
        advice: "Rust has no `do` loop. Use `while n > 0 { ... }`, or `loop { ... }` with a \
             `break`.",
    },
    Habit {
        patterns: &["self|this - > NAME"],
        advice: "Rust reaches a field or a method with a dot, never `->`: write `self.` before \
             its name.",
    },
    Habit {
        patterns: &["{ NUMBER|CHAR ,", "{ - NUMBER ,"],
        advice: "An array takes square brackets, not braces, and so does each of its rows: `[[1, \
             2], [3, 4]]`.",
    },
    Habit {
        patterns: &["] [ ... , ... ,"],
        advice: "Put a comma between the rows of an array: `[[1, 2], [3, 4]]`.",
    },
    Habit {
        patterns: &["NAME [ ... , ~] ... ]", "] . ["],
        advice: TWO_INDICES,
    },
    Habit {
        patterns: &[
            "^ NAME NAME NAME",
            "^ TODO|NOTE :",
            "^ NAME if|for NAME NAME",
        ],
        advice: "This reads as words, not as code. Put `//` before it to make it a comment, or \
             delete it.",
    },
];

pub const HEADER: &str = "A Rust function starts with `fn`. Each parameter has its type after its \
     name, and the result's type follows `->`: `fn is_even(n: i32) -> bool { ... }`.";

pub fn advise(site: &Site) -> Option<Advice> {
    if !site.code().is_empty() {
        return None;
    }
    let line = match site.item {
        // Outside a function, all but the first words may well be prose.
        Some(item) if item.role == Role::Stray => {
            site.find(site.line(), "(|=|;|#|@|`|TEXT|import|include")?;
            item.start..item.start + 1
        }
        // A `}` may be left over because another language's block has no `{`.
        _ if site.error.message == EXTRA_BRACKET && site.starts_with("}") => {
            site.body().start..site.at
        }
        _ => site.line(),
    };
    for start in line {
        for habit in HABITS {
            if let Some(found) = site.find_any(start..start + 1, habit.patterns) {
                return say_at(site.bytes(found), habit.advice);
            }
        }
    }
    None
}
