//! Tests `report.html` and `students.html` by reading their HTML as text.

use crate::{Desk, assert_has, flawed, unread};
use engine::Source;
use regex_lite::Regex;
use specimens::{edited, solution, untouched, written_up_to};

fn class(files: &[(&str, String)]) -> Desk {
    let desk = Desk::with(&[]);
    for (name, text) in files {
        desk.put(&format!("class/{name}.rs"), text);
    }
    desk
}

/// Grades the class without testing its files, and returns the HTML of `students.html`.
fn page(desk: &Desk, arguments: &str) -> String {
    desk.mark_with(arguments, unread).unwrap();
    desk.text("out/students.html")
}

/// Returns the text of the first capture group of the regex `pattern`, for each match in `html`.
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

/// The text that a browser would show for `html`: no tags, and one space between words.
fn words(html: &str) -> String {
    let text = Regex::new("<[^>]*>").unwrap().replace_all(html, " ");
    unescaped(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The visible text of each element in `html` that has this tag name, such as `li`.
fn each(html: &str, element: &str) -> Vec<String> {
    let found = all(html, &format!("<{element}(?: [^>]*)?>(.*?)</{element}>"));
    found.iter().map(|html| words(html)).collect()
}

/// The lines of a student's code that the page shows, each in the form `number|text`.
fn code_of(page: &str, student: &str) -> Vec<String> {
    let work = all(page, &format!("id=\"s-{student}\">(.*?)</details>")).remove(0);
    let lines = all(&work, "<li value=\"(.*?)</li>");
    let line = |html: &String| unescaped(&html.replacen("\">", "|", 1));
    lines.iter().map(line).collect()
}

#[test]
fn both_pages_agree_with_the_marks() {
    let flawed = String::from_utf8(flawed()).unwrap();
    let desk = class(&[
        ("a", solution()),
        ("b", flawed.clone()),
        ("c", flawed),
        ("d", untouched()),
        (
            "e",
            edited("swap: get_moves(&self) => get_moves(&mut self)"),
        ),
        ("f", String::new()),
    ]);
    desk.put("class/g.7z", "7z");
    desk.put("course.toml", "title = 'Lab 4'\nlate_penalty = 15");
    desk.put(
        "changes.csv",
        "student,add,days_late,reason\na,,0,\nb,7,0,Clear names\nc,,2,\nd,,0,\ne,,0,\n",
    );
    desk.mark("class --course course.toml --adjust changes.csv");

    let report = desk.text("out/report.html");
    assert_eq!(
        each(&report, "header"),
        ["Lab 4 7 students 95 of 100 is the median 2 with full marks"]
    );
    let charts = each(&report, "ol");
    assert_eq!(
        charts[0],
        "1 0+ 10+ 20+ 30+ 40+ 50+ 60+ 70+ 1 80+ 1 90+ 2 100"
    );
    assert_has(&charts[1], &["1 empty 4 2 legal_move 4", "7 reset 2"]);
    assert_has(
        &words(&report),
        &[
            "1 with nothing to grade, and 1 with no final score yet.",
            "Of 5 files.",
            "Not written yet 1 empty (step 1) still reaches",
            "Broken files 1 A header, the struct",
        ],
    );
    assert_has(
        &each(&report, "details")[0],
        &[
            "2 reset This rule was broken: A game starts",
            "moves = 0 moves = 12",
        ],
    );

    let page = desk.text("out/students.html");
    assert_has(&words(&page), &[&words(&desk.text("out/feedback/b.txt"))]);
    assert_eq!(
        each(&section(&page, "students"), "summary"),
        [
            "a ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ ✓ 100",
            "b ✓ ✓ ✓ ✓ ✓ ✓ ✗ ✓ ✓ 102 95 from the tests, plus 7 from the instructor: Clear names",
            "c ✓ ✓ ✓ ✓ ✓ ✓ ✗ ✓ ✓ 80 2 days late 95 from the tests, less 15 for being late",
            "d ✗ ✗ ✗ ✗ ✗ ✗ ✗ ✗ ✗ 0",
            "e ✓ ✓ ✓ ✓ ✗ ✓ ✓ ✓ ✓ 95 header or field changed",
            "f 0 not ready nothing to grade",
            "g none not ready could not be marked",
        ]
    );
    let [not_ready, remarked] = ["not-ready", "remarks"].map(|id| each(&section(&page, id), "li"));
    assert_eq!((not_ready.len(), remarked.len()), (2, 2));
    assert_has(
        &not_ready[0],
        &["g could not be marked No score", "Give a score or a file"],
    );
    assert_has(&not_ready[1], &["f nothing to grade", "give a score of 0"]);
    assert_has(&remarked[0], &["Score 0", "untouched"]);
    assert_has(
        &remarked[1],
        &["Score 95", "get_moves(&mut self)", "The coach says"],
    );
}

#[test]
fn the_class_report_counts_a_known_mistake_once_a_student_across_steps_and_draws_no_id() {
    let zero_in_empty = "swap: != ' ' { => != '0' {";
    let zero_in_a_move = "swap: [column as usize] = ' '; => [column as usize] = '0';";
    let desk = class(&[
        ("a", edited(zero_in_empty)),
        ("b", edited(&format!("{zero_in_empty}\n{zero_in_a_move}"))),
        ("c", edited("get_moves: 20260123")),
    ]);
    desk.mark("class");
    let report = desk.text("out/report.html");
    assert_has(
        &each(&report, "details")[0],
        &["2 empty add_a_move In board", "Rule:"],
    );
    assert_has(&words(&report), &["1 get_moves This rule was broken"]);
    assert!(!report.contains("20260123"));
    assert_has(
        &desk.text("out/feedback/c.txt"),
        &["Your code:", "20260123"],
    );
}

#[test]
fn only_the_course_file_says_what_is_given() {
    let claiming = solution().replace(
        "{\n        ",
        "{\n        // This method is given.\n        ",
    );
    let desk = class(&[("a", claiming), ("b", written_up_to(5))]);
    let all_theirs = page(&desk, "class");
    assert_has(&code_of(&all_theirs, "a").concat(), &["fn get_tile"]);

    desk.put(
        "course.toml",
        "given = ['new', 'reset', 'get_tile', 'display']",
    );
    let some_given = page(&desk, "class --course course.toml");
    assert!(!code_of(&some_given, "a").concat().contains("fn get_tile"));
}

#[test]
fn a_course_with_no_points_still_gives_its_pages() {
    let desk = class(&[("a", solution())]);
    assert_has(&page(&desk, "class --points 0,0,0,0,0,0,0,0,0"), &["of 0<"]);
    assert_eq!(desk.table("score|max_score"), ["0|0"]);
}

#[test]
fn names_remarks_and_code_stay_text() {
    let markup = "</pre></ol><script>alert(1)</script><img src=x onerror=\"alert(1)\">{{ 6 * 7 }}";
    let desk = class(&[(
        "a",
        edited(&format!(
            "top: // {markup} \u{202E}\u{1B}\nend: compile_error!({markup:?});"
        )),
    )]);
    let cell = format!("\"{}\"", markup.replace('"', "\"\""));
    desk.put("course.toml", format!("title = '{markup}'"));
    desk.put("roster.csv", format!("name,id\na,a\n{cell},d\n"));
    desk.put("changes.csv", format!("id,add,reason\na,1,{cell}\n"));
    desk.mark("class --course course.toml --roster roster.csv --adjust changes.csv");
    let page = desk.text("out/students.html");
    assert_eq!(each(&desk.text("out/report.html"), "h1"), [markup]);

    for unwanted in [
        "<script", "<img", "\u{202E}", "\u{1B}", "url(", "http:", "https:",
    ] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    assert_eq!(each(&page, "h1"), [markup]);
    assert_has(&code_of(&page, "a")[0], &[markup]);
    assert_has(
        &words(&section(&page, "remarks")),
        &[markup, "error: </pre>"],
    );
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
    let starter =
        std::fs::read_to_string(specimens::workspace().join(Source::STARTER_PATH)).unwrap();
    let is_handed_out = |line: &&str| !line.contains("///") || starter.contains(line);
    let untouched = untouched();
    let stubs: Vec<&str> = untouched.lines().filter(is_handed_out).collect();
    let stubs = stubs.join("\n") + "\n";
    let own = stubs
        .replace("todo!(\"empty()\")", "// My first try.\n        false")
        .replace("todo!(\"game_won()\")", "todo!(self.moves == 0)")
        .replace("todo!(\"reset()\")", "// Stuck here.\n        todo!()")
        + helper;
    let long = stubs.clone() + &"// More.\n".repeat(502);
    let desk = class(&[("a", own.clone()), ("b", stubs), ("c", long)]);
    let page = page(&desk, "class");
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
