//! `report.html`, read as text.

use crate::{Desk, assert_has, ended, flawed, right};
use common::Step;
use engine::Source;
use regex_lite::Regex;
use specimens::{edited, solution, with_body, written_up_to};
use std::fs;

const STARTERS_COMMENT: &str = "// Change nothing before you return false.";

/// A class of these files, beside a kit of its own, so that the real starter's state does not matter.
fn class(files: &[(&str, String)]) -> Desk {
    let desk = Desk::with(&[]);
    for (name, text) in files {
        desk.put(&format!("class/{name}.rs"), text);
    }
    desk.put("kit/starter/src/lib.rs", starter());
    desk.put("kit/solution/src/lib.rs", solution());
    desk
}

fn starter() -> String {
    let body = format!("{STARTERS_COMMENT}\n        todo!(\"empty\")");
    with_body(&specimens::untouched(), Step::Empty, &body)
}

/// Grades the class, and gives the page.
fn page(desk: &Desk, flags: &[&str]) -> String {
    let mut command = desk.grader(&[&["grade", "class", "--out", "out"], flags].concat());
    let (code, shown) = ended(command.env("CARGO_MANIFEST_DIR", desk.path("kit/tests/grader")));
    assert_eq!(code, 0, "{shown}");
    desk.text("out/report.html")
}

/// What the first group of `pattern` captures, each time that it matches.
fn all(html: &str, pattern: &str) -> Vec<String> {
    let pattern = Regex::new(&format!("(?s){pattern}")).unwrap();
    let found = pattern.captures_iter(html);
    found.map(|found| found[1].to_string()).collect()
}

fn section(page: &str, id: &str) -> String {
    all(page, &format!("id=\"{id}\">(.*?)</section>")).remove(0)
}

fn unescaped(html: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#x27;", "'"),
        ("&#x2f;", "/"),
        ("&amp;", "&"),
    ];
    let replace = |text: String, (entity, sign)| text.replace(entity, sign);
    entities.into_iter().fold(html.into(), replace)
}

/// What a reader sees, with one space between words.
fn words(html: &str) -> String {
    let text = Regex::new("<[^>]*>").unwrap().replace_all(html, " ");
    unescaped(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The words of each of these elements.
fn each(html: &str, element: &str) -> Vec<String> {
    let found = all(html, &format!("<{element}(?: [^>]*)?>(.*?)</{element}>"));
    found.iter().map(|html| words(html)).collect()
}

/// Each line of a student's code, after its number.
fn code_of(page: &str, student: &str) -> Vec<String> {
    let work = all(page, &format!("id=\"s-{student}\">(.*?)</details>")).remove(0);
    let lines = all(&work, "<li value=\"(.*?)</li>");
    let line = |html: &String| unescaped(&html.replacen("\">", "|", 1));
    lines.iter().map(line).collect()
}

fn groups(page: &str) -> Vec<String> {
    each(&section(page, "same"), "tr")
}

#[test]
fn the_page_agrees_with_the_marks() {
    let desk = class(&[
        ("a", solution()),
        ("b", edited("reset: self.board = board_from(tiles);")),
        ("c", edited("reset: self.board = board_from(tiles); ")),
        ("d", edited("swap: != ' ' { => != '0' {")),
        ("e", starter()),
        (
            "f",
            edited("swap: get_moves(&self) => get_moves(&mut self)"),
        ),
        ("g", String::new()),
    ]);
    desk.put("course.toml", "title = 'Lab 4'\nlate_penalty = 15");
    desk.put(
        "changes.csv",
        "student,add,late,reason\nb,7,,Clear names\nc,,true,\n",
    );
    let page = page(
        &desk,
        &["--course", "course.toml", "--adjust", "changes.csv"],
    );
    assert_eq!(
        each(&page, "header"),
        ["Lab 4 7 students 80 of 100 is the median 2 with full marks"]
    );
    let charts = each(&page, "ol");
    assert_eq!(
        charts[0],
        "1 0+ 10+ 20+ 30+ 40+ 50+ 60+ 70+ 2 80+ 90+ 2 100"
    );
    assert_has(&charts[1], &["1 empty 4 2 legal_move 5", "7 reset 3"]);
    assert_has(
        &words(&page),
        &[
            "Not shown: 1 with nothing to grade, and 1 with no score yet.",
            "Of 6 files.",
            &words(&desk.text("out/feedback/b.txt")),
        ],
    );
    assert_eq!(
        each(&section(&page, "students"), "summary"),
        [
            "a ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ 100",
            "b ✓ ✓ ✓ ✓ ✓ ✓ ✗ ✓ ✓ 102 95 from the tests, plus 7 from the instructor: Clear names",
            "c ✓ ✓ ✓ ✓ ✓ ✓ ✗ ✓ ✓ 80 late 95 from the tests, less 15 for being late",
            "d ✗ ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ 80",
            "e ✗ ✗ ✗ ✗ ✗ ✗ ✗ ✗ ✗ 0 needs a person",
            "f ✓ ✓ ✓ ✓ ✗ ✓ ✓ ✓ ✓ none header or field changed",
            "g 0 nothing to grade",
        ]
    );
    let looks = each(&section(&page, "looks"), "tr");
    assert_eq!(looks.len(), 4, "a heading and three rows: {looks:?}");
    assert_has(&looks[1], &["f none", "get_moves(&mut self)"]);
    assert_has(&looks[2], &["e 0", "untouched"]);
    assert_has(&looks[3], &["g 0 nothing to grade"]);
}

#[test]
fn every_mistake_is_drawn_and_can_be_shown_without_names() {
    let desk = Desk::with(&[]);
    let mut planted = specimens::planted_mistakes();
    planted.retain(|planted| planted.cause.is_some());
    planted.sort_by_key(|planted| planted.step);
    planted.dedup_by_key(|planted| planted.step);
    for (number, planted) in planted.iter().enumerate() {
        desk.put(&format!("class/pupil{number}.rs"), &planted.text);
    }
    desk.put("class/pupil-again.rs", &planted[8].text);
    let shown = desk.grade("class", &[]);
    assert_has(&shown, &["and 4 more, in report.html"]);
    assert_has(shown.lines().last().unwrap(), &["report.html"]);

    let page = desk.text("out/report.html");
    let mistakes = each(&section(&page, "mistakes"), "details");
    assert_eq!(mistakes.len(), 9);
    assert!(mistakes[0].starts_with("2 display"), "{}", mistakes[0]);
    assert_has(&mistakes[0], &["pupil-again", "pupil8"]);
    for (number, planted) in planted[..8].iter().enumerate() {
        let (mistake, step) = (&mistakes[number + 1], planted.step.name());
        assert!(mistake.starts_with(&format!("1 {step}")), "{mistake}");
        assert_has(mistake, &["expected actual", &format!("pupil{number}")]);
    }
    let named = r#"(?s)<div class="named">.*?</div>|<section class="named".*?</section>"#;
    let nameless = Regex::new(named).unwrap().replace_all(&page, "");
    assert!(!nameless.contains("pupil"), "{nameless}");
}

#[test]
fn names_notes_and_code_stay_text() {
    let markup = "</pre></ol><script>alert(1)</script><img src=x onerror=\"alert(1)\">{{ 6 * 7 }}";
    let desk = class(&[
        ("a", edited(&format!("top: // {markup} \u{202E}\u{1B}"))),
        ("b", edited(&format!("new: panic!(\"{{}}\", {markup:?})"))),
        ("c", edited(&format!("end: compile_error!({markup:?});"))),
    ]);
    let cell = format!("\"{}\"", markup.replace('"', "\"\""));
    desk.put("course.toml", format!("title = '{markup}'"));
    desk.put("roster.csv", format!("name,id\na,a\nb,b\nc,c\n{cell},d\n"));
    desk.put("changes.csv", format!("id,add,reason\na,1,{cell}\n"));
    let flags = "--course course.toml --roster roster.csv --adjust changes.csv";
    let page = page(&desk, &Vec::from_iter(flags.split(' ')));

    for unwanted in [
        "<script", "<img", "\u{202E}", "\u{1B}", "url(", "http:", "https:",
    ] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    assert_eq!(each(&page, "h1"), [markup]);
    assert_has(&code_of(&page, "a")[0], &[markup]);
    assert_has(&words(&section(&page, "looks")), &[markup, "error: </pre>"]);
    let rows = each(&section(&page, "students"), "summary");
    let with_markup = rows.iter().filter(|row| row.contains(markup));
    assert_eq!(with_markup.count(), 2, "a name and a reason: {rows:?}");
    for link in all(&page, "href=\"(.*?)\"") {
        let is_there = match unescaped(&link).split_once('#') {
            Some((_, id)) => page.contains(&format!("id=\"{id}\"")),
            None => desk.path("out").join(unescaped(&link)).is_file(),
        };
        assert!(is_there, "{link}");
    }
}

#[test]
fn only_their_own_code_is_shown_with_its_line_numbers() {
    let helper = "/// Mine.\n///\n/// All mine.\nfn helper() {\n\treturn;\n}\n";
    let own = starter()
        .replace("todo!(\"empty\")", "// My first try.\n        false")
        .replace("todo!(\"game_won()\")", "todo!(self.moves == 0)")
        .replace("todo!(\"reset()\")", "// Stuck here.\n        todo!()")
        + helper;
    let long = starter() + &"// More.\n".repeat(502);
    let desk = class(&[("a", own.clone()), ("b", starter()), ("c", long)]);
    let page = page(&desk, &[]);
    let mut shown = Vec::new();
    for line in code_of(&page, "a") {
        let (number, text) = line.split_once('|').unwrap();
        let in_the_file = own.lines().nth(number.parse::<usize>().unwrap() - 1);
        assert_eq!(in_the_file.unwrap().replace('\t', "    "), text);
        shown.push(text.trim().to_string());
    }
    let expected = "\
        pub fn empty(&mut self, row: i32, column: i32) -> bool {\n// My first try.\nfalse\n}\n\n\
        pub fn game_won(&self) -> bool {\ntodo!(self.moves == 0)\n}\n\n\
        // Stuck here.\n\n\
        /// Mine.\n///\n/// All mine.\nfn helper() {\nreturn;\n}";
    assert_eq!(shown.join("\n"), expected);
    assert!(code_of(&page, "b").is_empty());
    assert_eq!(code_of(&page, "c").len(), 500);
    assert_has(&page, &["The file has 2 more lines"]);
}

/// The same program, as someone else might have typed it.
fn disguised(text: &str) -> String {
    let renames = [
        (r"(?s)(.*)(fn on_board.*?\n\}\n)(\nfn.*?\n\}\n)", "$1$3$2"),
        (r"\brow\b", "r"),
        (r"\bcolumn\b", "columnNumber"),
        (r"\bplace\b", "i"),
        (r"\bnumber\b", "n"),
        (r"\bon_board\b", "inside"),
        (r"\bGOAL\b", "WON"),
        (r"\bat\(", "look("),
        (r"let (mut )?board\b", "let ${1}grid"),
        (r" board\[i", " grid[i"),
        (r"(?m)^    board$", "    grid"),
        (r"\{ board,", "{ board: grid,"),
        (r"//.*", "// In my own words."),
        (r";\n", " ;\n\n"),
        (r"moves: 0,", "moves: 0"),
    ];
    let rename = |text: String, (old, new): (&str, &str)| -> String {
        Regex::new(old).unwrap().replace_all(&text, new).into()
    };
    renames.into_iter().fold(text.into(), rename) + "fn main() {}\n"
}

#[test]
fn files_are_grouped_whatever_their_comments_spacing_order_and_names() {
    let own = edited(
        "end: const GOAL: [[char; 3]; 3] = [['1', '2', '3'], ['4', '5', '6'], ['7', '8', ' ']];\n\
         end: impl EightPuzzle { fn at(&self, row: usize) -> [char; 3] { self.board[row] } }\n\
         game_won: (0..3).all(|row| self.at(row) == GOAL[row])\n\
         new: let board = board_from(tiles); Self { board, empty_row: 0, empty_column: 2, moves: 0, }",
    );
    let differing = |old: &str, new: &str| {
        assert!(own.contains(old), "{old}");
        own.replace(old, new)
    };
    let desk = class(&[
        ("own", own.clone()),
        ("own-disguised", disguised(&own)),
        ("reference", solution()),
        ("reference-disguised", disguised(&solution())),
        ("broken", edited("get_moves: self.moves }")),
        (
            "broken-disguised",
            disguised(&edited("get_moves: self.moves }")),
        ),
        ("little", written_up_to(1)),
        ("little-again", written_up_to(1)),
        ("constant", differing("'7', '8', ' '", "'8', '7', ' '")),
        ("helper", differing("row < 3", "row < 4")),
        ("variable", differing("row = row as", "row = column as")),
        ("method", differing(".all(", ".any(")),
        ("macro", differing("  write!(", "  writeln!(")),
        (
            "string",
            differing("({row}, {column})", "({column}, {row})"),
        ),
        ("type", differing("row as usize", "row as u8")),
        (
            "field",
            differing(
                "empty_row: 0, empty_column: 2",
                "empty_column: 0, empty_row: 2",
            ),
        ),
    ]);
    let page = page(&desk, &[]);
    assert_eq!(
        groups(&page),
        [
            "The reference solution 2 files reference reference-disguised",
            "Group 1 2 files broken broken-disguised",
            "Group 2 2 files own own-disguised",
        ]
    );
    assert_has(&page, &["Not compared: 2 files"]);
    let marks = desk.table("student|score");
    assert_has(
        &marks.join(" "),
        &["own-disguised|100", "reference-disguised|100"],
    );
}

#[test]
fn given_methods_are_nobodys_work() {
    let given = [Step::New, Step::Reset, Step::GetTile, Step::Display];
    let source = |text: &str| Source::new("lib.rs", text);
    let with_given = |text: &str| source(text).with_given(&source(&solution()), &given);
    let begun = with_given(&with_body(&starter(), Step::GetMoves, "self.moves"));
    let desk = class(&[
        ("a", begun.clone()),
        ("b", begun.clone()),
        ("c", with_given(&written_up_to(5))),
    ]);
    let check = |page: &str| {
        assert_eq!(groups(page), ["The reference solution 1 file c"]);
        assert_eq!(code_of(page, "b").len(), 3, "only `get_moves`");
        assert_has(page, &["left out: new, reset, get_tile, display"]);
    };
    // Either the comment in the method or the course file is enough to say so.
    check(&page(&desk, &[]));
    desk.put(
        "class/b.rs",
        begun.replace("// This method is given.", "//"),
    );
    desk.put(
        "course.toml",
        "given = ['new', 'reset', 'get_tile', 'display']",
    );
    check(&page(&desk, &["--course", "course.toml"]));
}

#[test]
fn a_kit_with_no_puzzles_and_a_course_with_no_points_still_give_a_page() {
    let desk = class(&[("a", solution()), ("b", solution())]);
    fs::remove_dir_all(desk.path("kit")).unwrap();
    let page = page(&desk, &["--points", "0,0,0,0,0,0,0,0,0"]);
    assert_eq!(groups(&page), ["Group 1 2 files a b"]);
    assert_has(&page, &["no file was compared with it"]);
}

#[test]
fn the_page_is_replaced_unless_it_was_edited() {
    let desk = Desk::with(&[("a.rs", &flawed())]);
    desk.grade("class", &[]);
    assert_has(&desk.text("out/report.html"), &["the count not reset"]);
    desk.put("class/a.rs", right());
    desk.grade("class", &[]);
    assert_has(&desk.text("out/report.html"), &["No known mistake"]);

    desk.put("out/report.html", "my own page");
    let (code, shown) = desk.run(&["grade", "class", "--out", "out"]);
    assert_eq!(code, 2, "{shown}");
    assert_has(&shown, &["report.html is in the way"]);
    assert_eq!(desk.text("out/report.html"), "my own page");
}
