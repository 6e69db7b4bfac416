//! Where things are in a student's file, which need not compile. No step is judged from this.

use common::Step;
use rustc_lexer::TokenKind;

#[derive(Debug, Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    line: usize,
    offset: usize,
}

#[derive(Debug)]
pub(crate) struct Function {
    name: String,
    /// The step it is the method for, if any.
    step: Option<Step>,
    pub header: String,
    pub line: usize,
    last_line: usize,
    calls: Vec<String>,
    is_stub: bool,
}

#[derive(Debug)]
pub(crate) struct Struct {
    pub line: usize,
    pub is_public: bool,
    pub fields: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Outline {
    functions: Vec<Function>,
    pub(crate) puzzle: Option<Struct>,
    pub mounts_tests: bool,
    /// False if the file ends in an attribute or the like, which would attach to the probe.
    pub(crate) ends_with_an_item: bool,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let (tokens, ends_with_an_item) = tokens(text);
        let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        let ends = group_ends(&words);
        // The first `{` after `from`, unless the item ends sooner.
        let body = |from: usize| {
            let mut index = from;
            while !matches!(*words.get(index)?, "{" | ";") && index < from + 200 {
                index = ends[index] + 1;
            }
            (words[index] == "{").then(|| (index, ends[index]))
        };
        let mut outline = Outline {
            ends_with_an_item,
            ..Outline::default()
        };
        let (mut block, mut block_end, mut function_end): (&[&str], _, _) = (&[], 0, 0);
        for index in 0..words.len() {
            let start = match words[..index] {
                [.., "pub"] => index - 1,
                [.., "pub", "const"] => index - 2,
                [.., "pub", "(", _, ")"] => index - 4,
                _ => index,
            };
            let opens_an_item = matches!(words[index], "impl" | "struct" | "fn");
            match (
                &words[index..],
                opens_an_item.then(|| body(index)).flatten(),
            ) {
                (["shared_tests", "!", ..], _) => outline.mounts_tests = true,
                _ if index < function_end => {}
                (["impl", ..], Some((open, close))) => {
                    (block, block_end) = (&words[index..open], close)
                }
                (["struct", "EightPuzzle", ..], found) if outline.puzzle.is_none() => {
                    let fields =
                        found.map(|(open, close)| fields(text, &tokens, &ends, open, close));
                    outline.puzzle = Some(Struct {
                        line: tokens[index].line,
                        is_public: start + 1 == index,
                        fields: fields.unwrap_or_default(),
                    });
                }
                (["fn", name, ..], Some((open, close))) if *name != "(" => {
                    function_end = close;
                    let inside = words.get(open + 1..close).unwrap_or_default();
                    outline.functions.push(Function {
                        name: name.to_string(),
                        step: step_of(name, block).filter(|_| index < block_end),
                        header: one_line(text, &tokens[start..open]),
                        line: tokens[index].line,
                        last_line: tokens[close].line,
                        calls: calls(inside),
                        is_stub: matches!(inside, ["todo", "!", ..]) && ends[open + 3] + 2 >= close,
                    });
                }
                _ => {}
            }
        }
        outline
    }

    pub fn defines_puzzle(&self) -> bool {
        self.puzzle.is_some()
    }

    pub(crate) fn method(&self, step: Step) -> Option<&Function> {
        self.functions.iter().find(|f| f.step == Some(step))
    }

    pub fn line_of(&self, step: Step) -> Option<usize> {
        Some(self.method(step)?.line)
    }

    pub(crate) fn step_at(&self, line: usize) -> Option<Step> {
        let holds = |f: &&Function| (f.line..=f.last_line).contains(&line);
        self.functions.iter().find(holds)?.step
    }

    /// Whether the file has the nine methods, each a bare `todo!()`, and no other function.
    pub fn is_untouched(&self) -> bool {
        self.functions.len() == 9 && self.functions.iter().all(|f| f.is_stub)
    }

    /// Whether one step's method seems to call another's, directly or through helpers.
    pub fn calls(&self, caller: Step, callee: Step) -> bool {
        let mut reached = vec![caller.method()];
        let mut next = 0;
        while let Some(&name) = reached.get(next) {
            for function in self.functions.iter().filter(|f| f.name == name) {
                for called in &function.calls {
                    if reached.len() < 500 && !reached.contains(&called.as_str()) {
                        reached.push(called);
                    }
                }
            }
            next += 1;
        }
        reached[1..].contains(&callee.method())
    }
}

/// The tokens without comments, and whether the last one ends an item.
fn tokens(text: &str) -> (Vec<Token<'_>>, bool) {
    let (mut tokens, mut ends_with_an_item) = (Vec::new(), false);
    let (mut offset, mut line) = (0, 1);
    for token in rustc_lexer::tokenize(text) {
        let text = &text[offset..offset + token.len];
        match token.kind {
            TokenKind::Whitespace => {}
            TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                ends_with_an_item &= !text.starts_with("///") && !text.starts_with("/**");
            }
            _ => {
                ends_with_an_item = matches!(text, "}" | ";");
                tokens.push(Token { text, line, offset });
            }
        }
        offset += token.len;
        line += text.matches('\n').count();
    }
    (tokens, ends_with_an_item)
}

/// For an opening bracket, the index of its partner. For any other token, its own index.
fn group_ends(words: &[&str]) -> Vec<usize> {
    let mut ends: Vec<usize> = (0..words.len()).collect();
    let mut open = Vec::new();
    for (index, word) in words.iter().enumerate() {
        match *word {
            "(" | "[" | "{" => open.push(index),
            ")" | "]" | "}" => ends[open.pop().unwrap_or(index)] = index,
            _ => {}
        }
    }
    ends
}

fn step_of(name: &str, block: &[&str]) -> Option<Step> {
    let step = Step::ALL.into_iter().find(|step| step.method() == name)?;
    match (step, block) {
        (Step::Display, [.., "Display", "for", "EightPuzzle"]) => Some(step),
        (Step::Display, _) => None,
        (_, ["impl", "EightPuzzle"]) => Some(step),
        _ => None,
    }
}

fn calls(body: &[&str]) -> Vec<String> {
    let called = (0..body.len()).filter_map(|index| match body[..=index] {
        [.., "Self" | "EightPuzzle", ":", ":", "new", "("] => Some("new"),
        [.., "new", "("] => None,
        [.., "self", ".", "to_string", "("] => Some("fmt"),
        [.., name, "("] => Some(name),
        _ => None,
    });
    called.map(String::from).collect()
}

fn fields(text: &str, tokens: &[Token], ends: &[usize], open: usize, close: usize) -> Vec<String> {
    let (mut fields, mut start, mut index) = (Vec::new(), open + 1, open + 1);
    while index <= close {
        if index == close || tokens[index].text == "," {
            fields.extend((start < index).then(|| one_line(text, &tokens[start..index])));
            start = index + 1;
        }
        index = ends[index] + 1;
    }
    fields
}

/// The tokens as they were written, but with single spaces and no comments.
fn one_line(text: &str, tokens: &[Token]) -> String {
    let spaced = |token: &Token| match text[..token.offset].ends_with(char::is_whitespace) {
        true => format!(" {}", token.text),
        false => token.text.to_string(),
    };
    tokens.iter().map(spaced).collect::<String>().trim().into()
}
