//! Advice on errors with arrays, their indices, and the loops over them.

use super::rule::Rule;
use super::rule::When::{Error, Misread};
use super::types::Family::{Array, Char, Number, Text, Tuple, Vector};

pub const RULES: &[Rule] = &[
    Rule {
        name: "range-in-square-brackets",
        when: Misread(|error| error.find(error.body_so_far(), "in [ VALUE . . VALUE ]")),
        say: "With square brackets, this is an array that holds one range. Delete them: `for i in \
            0..3`.",
    },
    Rule {
        name: "loop-without-a-range",
        when: Error(|error| {
            error.says("is not an iterator") && matches!(error.quotes(0).family, Number | Tuple)
                || error.mixes(Number, Array) && error.follows(". .")
        }),
        say: "A `for` loop needs a range or an array. `for i in 0..3` gives 0, 1 and 2, `for i in \
            0..items.len()` gives each index, and `for n in [2, 5]` gives each item.",
    },
    Rule {
        name: "string-as-a-list",
        when: Error(|error| {
            error.says("cannot be indexed") && error.quotes(0).referent() == Text
                || error.lacks(Text, "iter|charAt")
        }),
        say: "A string is not a list. Go through its characters with `text.chars()`, or get one \
            with `text.chars().nth(i)`, which gives an `Option`. Or use an array of `char` \
            instead.",
    },
    Rule {
        name: "no-iter",
        when: Error(|error| error.lacks(Array, "enumerate|flatten|filter|all|any|position|chars")),
        say: "This is an array, and that method is for going through its items. Put `.into_iter()` \
            first, as in `items.into_iter().enumerate()`. An array of `char`s needs no `.chars()`.",
    },
    Rule {
        name: "pair-without-enumerate",
        when: Error(|error| {
            error.has_code("E0308")
                && error.starts_with("( ... , ... ) in")
                && !error.line_has("enumerate|zip")
        }),
        say: "This loop takes a pair apart, and its items are not pairs. Give it one name, or `[a, \
            b]` if each item is an array of two. For an index with each item, write `for (i, item) \
            in items.iter().enumerate()`.",
    },
    Rule {
        name: "negative-index",
        when: Error(|error| {
            error.says("negative integer")
                || error.says("`usize: Neg`")
                || error.says("`-` to type `usize`")
        }),
        say: "A `usize`, such as an index, is never negative, and Rust does not count from the \
            end: the last of three is `[2]`. Start a `usize` at 0. Do sums that may go below 0 \
            with `i32`, and convert afterwards with `as usize`.",
    },
    Rule {
        name: "item-for-an-index",
        when: Error(|error| {
            error.says("indexed by") && matches!(error.quotes(1).referent(), Char | Array)
        }),
        say: "This is an item of an array, not its index. `for x in items` gives the items \
            themselves. To get the indices, write `for i in 0..3`.",
    },
    Rule {
        name: "index-is-no-usize",
        when: Error(|error| error.says("indexed by") && error.quotes(1).family == Number),
        say: "An index must be a `usize`. Convert each index with `as usize`: `[{operand} as \
            usize]`. If it can be negative, check that first.",
    },
    Rule {
        name: "brackets-of-the-wrong-kind",
        when: Error(|error| {
            error.says("expected function, found `[") || error.says("indexed by `(")
        }),
        say: "An array is indexed with square brackets, and each index has a pair of its own: \
            `items[0]`, or `grid[r][c]` for rows.",
    },
    Rule {
        name: "index-too-many",
        when: Error(|error| {
            error.has_code("E0608") && matches!(error.quotes(0).referent(), Number | Char)
        }),
        say: "There is one index too many: what stands before it is a single value. An array of \
            rows, such as the board, takes two indices. A flat list, such as `tiles`, takes one.",
    },
    Rule {
        name: "array-cannot-grow",
        when: Error(|error| {
            error.lacks(Array, "push|append|add|insert|remove|pop|clear")
                || error.has_code("E0282") && error.says("`[_; 0]`")
        }),
        say: "An array cannot grow or shrink. Make it at its full size, as in `let mut items = [0; \
            9];`, and assign to each place: `items[i] = n;`.",
    },
    Rule {
        name: "array-of-one-value",
        when: Misread(|error| {
            let found = error.on_the_line(&["[ CHAR , NUMBER ]", "= [ VALUE ] *"]);
            found.or(error.marked_if(error.has_code("E0435") || error.is_unknown("TYPE ; NUMBER")))
        }),
        say: "Make an array from a value (not a type), a `;` and a length (a number or a `const`, \
            not a variable): `let mut grid = [['x'; 4]; 2];` is 2 rows of 4.",
    },
    Rule {
        name: "string-for-an-array",
        when: Error(|error| error.mixes(Array, Text)),
        say: "An array of `char`s is not a string. Compare or fill it square by square, or use \
            another array: `['a', 'b']`.",
    },
    Rule {
        name: "numbers-for-the-board",
        when: Error(|error| {
            error.mixes(Array, Array)
                && (error.wanted.inner(), error.found.inner()) == (Char, Number)
        }),
        say: "The board is 3 rows of 3 `char`s, such as `'5'` and `' '`, and this array holds \
            numbers. Write characters, or convert square by square in a loop: `char::from_digit(5, \
            10)` is `Some('5')`.",
    },
    Rule {
        name: "rows-and-squares",
        when: Error(|error| {
            error.wanted.depth() != error.found.depth()
                && error.wanted.inner() == error.found.inner()
                || error.lacks(Array, "to_digit")
        }),
        say: "This mixes up a whole array, one row and one item. Rows nest, as in `[['a', 'b'], \
            ['c', 'd']]`. There, `grid[r]` is a row, and one square needs two indices, \
            `grid[r][c]`, or two loops.",
    },
    Rule {
        name: "vec-for-an-array",
        when: Error(|error| error.mixes(Array, Vector) || error.says("cannot be built directly")),
        say: "An array is needed here, and neither `vec!` nor `collect` makes one. Write it as \
            `[1, 2]` or `[['x'; 4]; 2]`, and fill it by index.",
    },
];
