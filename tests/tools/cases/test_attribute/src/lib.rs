//! Takes a `#[test]` function, and gives the same function and an entry for it in a list of tests.
//!
//! Rust's own `#[test]` drops its function from every build except that of `cargo test`. The crate
//! `cases` uses this attribute instead, so that the coach and the grader can call the tests in
//! `tests/steps`.

use proc_macro::{TokenStream, TokenTree};

/// Keeps the test function, and writes a call of `list_test!` after it, which adds the test to the
/// list of tests that the coach and the grader run. A function that has `#[ignore]` is dropped
/// instead.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, mut function: TokenStream) -> TokenStream {
    let mut attributes = Vec::new();
    let mut tokens = function.clone().into_iter();
    for token in &mut tokens {
        match token {
            TokenTree::Ident(word) if word.to_string() == "fn" => break,
            TokenTree::Group(brackets) => {
                let first_word = brackets.stream().into_iter().next();
                attributes.extend(first_word.map(|word| word.to_string()));
            }
            _ => {}
        }
    }
    let has = |name: &str| attributes.iter().any(|attribute| attribute == name);
    if has("ignore") {
        return TokenStream::new();
    }
    let name = tokens.next().expect("#[test] stands before a function");
    let (line, should_panic) = (name.span().line(), has("should_panic"));
    let entry = format!("list_test!({name}, {line}, {should_panic});");
    function.extend(entry.parse::<TokenStream>());
    function
}
