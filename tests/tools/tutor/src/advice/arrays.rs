//! Arrays, their indices, and the loops over them.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Array, Char, Number, Text, Tuple, Vector};

pub const RULES: &[Rule] = &[
    Rule {
        name: "range-in-square-brackets",
        when: Misread(|spot| spot.find(spot.so_far(), "in [ VALUE . . VALUE ]")),
        say: "With square brackets, this is an array that holds one range. Delete them: `for i in \
            0..3`.",
        example: "reset: for i in [0..3] { tiles[i + 1]; }",
    },
    Rule {
        name: "loop-without-a-range",
        when: Error(|spot| {
            spot.says("is not an iterator") && matches!(spot.quotes(0).family, Number | Tuple)
                || spot.mixes(Number, Array) && spot.follows(". .")
        }),
        say: "A `for` loop needs a range or an array. `for i in 0..3` gives 0, 1 and 2, `for i in \
            0..items.len()` gives each index, and `for n in [2, 5]` gives each item.",
        example: "reset: for i in 3 {}",
    },
    Rule {
        name: "string-as-a-list",
        when: Error(|spot| {
            spot.says("cannot be indexed") && spot.quotes(0).referent() == Text
                || spot.lacks(Text, "iter|charAt")
        }),
        say: "A string is not a list. Go through its characters with `text.chars()`, or get one \
            with `text.chars().nth(i)`, which gives an `Option`. Or use an array of `char` \
            instead.",
        example: "reset: \"ab\"[0];",
    },
    Rule {
        name: "no-iter",
        when: Error(|spot| spot.lacks(Array, "enumerate|flatten|filter|all|any|position|chars")),
        say: "This is an array, and that method is for going through its items. Put `.iter()` \
            first, as in `items.iter().enumerate()`. An array of `char`s needs no `.chars()`.",
        example: "reset: tiles.enumerate();",
    },
    Rule {
        name: "pair-without-enumerate",
        when: Error(|spot| {
            spot.is("E0308")
                && spot.starts_with("( ... , ... ) in")
                && !spot.line_has("enumerate|zip")
        }),
        say: "This loop takes a pair apart, and its items are not pairs. Give it one name, or `[a, \
            b]` if each item is an array of two. For an index with each item, write `for (i, item) \
            in items.iter().enumerate()`.",
        example: "reset: for (i, n) in tiles {}",
    },
    Rule {
        name: "negative-index",
        when: Error(|spot| {
            spot.says("negative integer")
                || spot.says("`usize: Neg`")
                || spot.says("`-` to type `usize`")
        }),
        say: "A `usize`, such as an index, is never negative, and Rust does not count from the \
            end: the last of three is `[2]`. Start a `usize` at 0. Do sums that may go below 0 \
            with `i32`, and convert afterwards with `as usize`.",
        example: "reset: tiles[-1];",
    },
    Rule {
        name: "item-for-an-index",
        when: Error(|spot| {
            spot.says("indexed by") && matches!(spot.quotes(1).referent(), Char | Array)
        }),
        say: "This is an item of an array, not its index. `for x in items` gives the items \
            themselves. To get the indices, write `for i in 0..3`.",
        example: "reset: for line in self.board { self.board[line]; }",
    },
    Rule {
        name: "index-is-no-usize",
        when: Error(|spot| spot.says("indexed by") && spot.quotes(1).family == Number),
        say: "An index must be a `usize`. Convert each index with `as usize`: `[{operand} as \
            usize]`. If it can be negative, check that first.",
        example: "empty: [true][row]",
    },
    Rule {
        name: "brackets-of-the-wrong-kind",
        when: Error(|spot| spot.says("expected function, found `[") || spot.says("indexed by `(")),
        say: "An array is indexed with square brackets, and each index has a pair of its own: \
            `items[0]`, or `grid[r][c]` for rows.",
        example: "reset: tiles(0);",
    },
    Rule {
        name: "index-too-many",
        when: Error(|spot| spot.is("E0608") && matches!(spot.quotes(0).referent(), Number | Char)),
        say: "There is one index too many: what stands before it is a single value. An array of \
            rows, such as the board, takes two indices. A flat list, such as `tiles`, takes one.",
        example: "reset: tiles[0][0];",
    },
    Rule {
        name: "array-cannot-grow",
        when: Error(|spot| {
            spot.lacks(Array, "push|append|add|insert|remove|pop|clear")
                || spot.is("E0282") && spot.says("`[_; 0]`")
        }),
        say: "An array cannot grow or shrink. Make it at its full size, as in `let mut items = [0; \
            9];`, and assign to each place: `items[i] = n;`.",
        example: "reset: [1].push(2);",
    },
    Rule {
        name: "array-of-one-value",
        when: Misread(|spot| spot.on_the_line(&["[ CHAR , NUMBER ]", "= [ VALUE ] *"])),
        say: "Make an array from a value, a `;` and a length: `let mut grid = [['x'; 4]; 2];` is 2 \
            rows of 4.",
        example: "reset: let all = [0] * 9;",
    },
    Rule {
        name: "array-of-a-type",
        when: Error(|spot| spot.is("E0435") || spot.is_unknown("TYPE ; NUMBER")),
        say: "An array is made from a value, not a type, and a length that is a number or a \
            `const`, not a variable: `let mut grid = [['x'; 4]; 2];` is 2 rows of 4.",
        example: "reset: let all = [char; 9];",
    },
    Rule {
        name: "string-for-an-array",
        when: Error(|spot| spot.mixes(Array, Text)),
        say: "An array of `char`s is not a string. Compare or fill it square by square, or use \
            another array: `['a', 'b']`.",
        example: "game_won: self.board[0] == \"abc\"",
    },
    Rule {
        name: "numbers-for-the-board",
        when: Error(|spot| {
            spot.mixes(Array, Array) && (spot.wanted.inner(), spot.found.inner()) == (Char, Number)
        }),
        say: "The board is 3 rows of 3 `char`s, such as `'5'` and `' '`, and this array holds \
            numbers. Write characters, or convert square by square in a loop: `char::from_digit(5, \
            10)` is `Some('5')`.",
        example: "reset: self.board = tiles;",
    },
    Rule {
        name: "rows-and-squares",
        when: Error(|spot| {
            spot.wanted.depth() != spot.found.depth() && spot.wanted.inner() == spot.found.inner()
                || spot.lacks(Array, "to_digit")
        }),
        say: "This mixes up a whole array, one row and one item. Rows nest, as in `[['a', 'b'], \
            ['c', 'd']]`. There, `grid[r]` is a row, and one square needs two indices, \
            `grid[r][c]`, or two loops.",
        example: "game_won: self.board[0] == 'x'",
    },
    Rule {
        name: "vec-for-an-array",
        when: Error(|spot| spot.mixes(Array, Vector) || spot.says("cannot be built directly")),
        say: "An array is needed here, and neither `vec!` nor `collect` makes one. Write it as \
            `[1, 2]` or `[['x'; 4]; 2]`, and fill it by index.",
        example: "reset: self.board = vec![vec!['x'; 3]; 3];",
    },
    Rule {
        name: "collect-without-a-type",
        when: Error(|spot| spot.is("E0282|E0283") && spot.line_has("collect (")),
        say: "`collect` must be told what to build. Give the variable a type: `let items: Vec<_> = \
            ...` for a list, or `let text: String = ...` for one string.",
        example: "reset: let all = tiles.iter().collect();",
    },
];
