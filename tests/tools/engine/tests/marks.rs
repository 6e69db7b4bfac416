//! Tests the marks that particular right, wrong and broken files earn.

use common::{Step, Steps};
use engine::{
    Compiler, Course, FileState, Judgement, Mark, Report, Score, Shortcuts, Source, Unconfined,
    Unsure, Verdict,
};
use specimens::drafts::{Dice, Draft};
use specimens::{Extent, check_each, edited, slips, solution};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

static COMPILER: LazyLock<Compiler> = LazyLock::new(|| Compiler::find().unwrap());

fn judged(text: &str, course: &Course) -> Report {
    let source = Source::new(Source::STARTER_PATH, text);
    engine::judge(&source, &COMPILER, &Unconfined, course)
        .unwrap()
        .report
}

fn score(edits: &str, course: &str) -> f64 {
    let course = Course::parse(course).unwrap();
    Mark::new(&judged(&edited(edits), &course), &course)
        .score
        .unwrap()
        .number()
}

/// Checks that under the default course the file loses the points of `steps` and no others. Gives
/// the file's state if so, and otherwise a message that starts with `title`.
fn loses(title: &str, text: &str, steps: &[Step]) -> Result<FileState, String> {
    let report = judged(text, &Course::default());
    let lost: Vec<Step> = report.not_right().into_iter().collect();
    let left = 100 - steps.iter().map(|step| step.usual_points()).sum::<u32>();
    let score = Mark::new(&report, &Course::default()).score;
    if lost == steps && score == Some(Score::whole(left)) {
        return Ok(report.file_state);
    }
    let (unsure, first_broken) = (&report.unsure, report.broken_parts.first());
    Err(format!("{title}: {lost:?} {unsure:?} {first_broken:?}"))
}

fn each_right_solution_is_intact_and_loses_nothing(extent: Extent) {
    extent.check_each(
        &specimens::right_solutions(),
        |(title, text)| match loses(title, text, &[])? {
            FileState::Intact => Ok(()),
            other => Err(format!("{title}: {other:?}")),
        },
    );
}
specimens::sweep!(each_right_solution_is_intact_and_loses_nothing);

fn each_slip_costs_its_own_steps_and_no_others(extent: Extent) {
    extent.check_each(&slips::all(), |slip| {
        let status = match loses(&slip.title, &slip.text, &slip.lost)? {
            FileState::Intact => "graded",
            FileState::CompileError => "compile_error",
            FileState::InterfaceChanged => "interface_changed",
        };
        (status == slip.status)
            .then_some(())
            .ok_or(format!("{}: {status}", slip.title))
    });
}
specimens::sweep!(each_slip_costs_its_own_steps_and_no_others);

fn a_file_that_would_spoil_a_game_loses_one_step(extent: Extent) {
    extent.check_each(&specimens::subtle::mistakes(), |mistake| {
        loses(&mistake.title, &mistake.text, &[mistake.step]).map(drop)
    });
}
specimens::sweep!(a_file_that_would_spoil_a_game_loses_one_step);

/// Judges a file, and gives its verdicts as text and the steps that passed by a shortcut, a quick
/// check that saves an ordinary test run. The text leaves out how long a step took, since that
/// differs from run to run.
fn verdicts_and_shortcuts(text: &str, shortcuts: Shortcuts) -> ([String; 9], Steps) {
    let source = Source::new(Source::STARTER_PATH, text);
    let build = COMPILER.build(&source, &Unconfined).unwrap();
    let judgement = Judgement::new(build, &Course::default(), shortcuts).unwrap();
    let verdicts = judgement.report.verdicts.0.map(|verdict| match verdict {
        Verdict::Passed(_) => "passed".into(),
        other => format!("{other:?}"),
    });
    (verdicts, judgement.passed_by_a_shortcut)
}

/// Checks that each file gets the same verdicts with the shortcuts, the quick checks for a pass, as
/// without them. A shortcut must be taken on at least one file, or else the ordinary way would only
/// be compared with itself.
fn assert_shortcuts_change_nothing(texts: &[String]) {
    let took_a_shortcut = AtomicBool::new(false);
    check_each(texts, |text| {
        let (quick, taken) = verdicts_and_shortcuts(text, Shortcuts::Take);
        let (ordinary, taken_ordinarily) = verdicts_and_shortcuts(text, Shortcuts::Skip);
        assert_eq!(taken_ordinarily, Steps::new());
        took_a_shortcut.fetch_or(!taken.is_empty(), Ordering::Relaxed);
        if quick != ordinary {
            return Err(format!("{quick:?}\n{ordinary:?}"));
        }
        Ok(())
    });
    assert!(took_a_shortcut.into_inner(), "no shortcut was taken");
}

#[test]
fn every_step_of_the_solution_can_pass_by_a_shortcut() {
    // A quick check may give up on a busy machine, so each step gets several chances.
    let mut never_by_a_shortcut = Steps::from(Step::ALL);
    for _ in 0..10 {
        let (_, taken) = verdicts_and_shortcuts(&solution(), Shortcuts::Take);
        never_by_a_shortcut.retain(|step| !taken.contains(step));
        if never_by_a_shortcut.is_empty() {
            return;
        }
    }
    panic!("no shortcut was taken for {never_by_a_shortcut:?}");
}

fn drafts(seeds: std::ops::Range<u64>) -> Vec<String> {
    let draft = |seed| {
        let dice = &mut Dice::seeded(seed);
        let mut draft = Draft::right(dice);
        for _ in 0..seed % 3 {
            draft.spoil(dice);
        }
        draft.text()
    };
    seeds.map(draft).collect()
}

#[test]
fn the_shortcuts_give_the_ordinary_verdicts() {
    assert_shortcuts_change_nothing(&drafts(0..3));
}

#[test]
#[ignore = "slow"]
fn the_shortcuts_give_the_ordinary_verdicts_on_subtle_files_too() {
    let subtle = specimens::subtle::mistakes().into_iter();
    let subtle: Vec<String> = subtle.map(|mistake| mistake.text).collect();
    assert_shortcuts_change_nothing(&drafts(3..9));
    assert_shortcuts_change_nothing(&subtle);
}

fn each_compile_mistake_spares_the_methods_that_it_is_not_in(extent: Extent) {
    let mut mistakes = specimens::compile_mistakes();
    mistakes.retain(|mistake| mistake.step.is_some());
    extent.check_each(&mistakes, |it| {
        loses(&it.title, &it.text, it.step.as_slice()).map(drop)
    });
}
specimens::sweep!(each_compile_mistake_spares_the_methods_that_it_is_not_in);

#[test]
fn a_file_with_no_indentation_keeps_the_helpers_below_a_broken_block() {
    let text = edited("display: if true { write!(f, \"\")");
    let flat: Vec<&str> = text.lines().map(str::trim_start).collect();
    loses("no indentation", &flat.join("\n"), &[Step::Display]).unwrap();
}

#[test]
fn work_pasted_under_the_starter_or_over_it_counts() {
    let (starter, work) = (specimens::untouched(), edited("get_moves: 7"));
    for text in [format!("{starter}{work}"), format!("{work}{starter}")] {
        assert_eq!(
            loses("pasted", &text, &[Step::GetMoves]),
            Ok(FileState::CompileError)
        );
    }
}

/// Pairs a file with the reason that it should get no score: it is unclear where an item ends or
/// belongs, at the line that holds `words`.
fn unclear_at(words: &str, text: String) -> (String, Unsure) {
    let index = text.lines().position(|line| line.contains(words));
    let line = index.expect("the file holds these words") + 1;
    (text, Unsure::UnclearBoundaries { line })
}

fn what_the_kit_cannot_judge_gets_no_score(extent: Extent) {
    let in_a_module = format!("pub use mine::EightPuzzle;\nmod mine {{\n{}}}", solution());
    let a_constant_of_a_wrong_new = "swap: pub fn new => pub const fn new
new: Self { board: [['1'; 3]; 3], empty_row: 0, empty_column: 0, moves: tiles[0] }
game_won: const WON: EightPuzzle = EightPuzzle::new([1, 2, 3, 4, 5, 6, 7, 8, 0]); self.board == WON.board";
    for (text, reason) in extent.pick([
        (in_a_module, Unsure::Elsewhere(Step::Empty)),
        (
            "mod puzzle;\npub use puzzle::*;".into(),
            Unsure::Elsewhere(Step::Empty),
        ),
        (
            edited("get_moves: std::intrinsics::black_box(self.moves)"),
            Unsure::LaterRust,
        ),
        (
            edited(
                "swap: use std::fmt; => use std::{fmt, intrinsics::black_box};\nget_moves: black_box(self.moves)",
            ),
            Unsure::LaterRust,
        ),
        unclear_at(
            "fmt::Write, Men",
            edited(
                "swap: use std::fmt; => use std::fmt; use std::{fmt::Write, Men};\nget_moves: write!(String::new(), \"\").unwrap(); self.moves",
            ),
        ),
        unclear_at(
            "const NONE",
            edited(
                "swap: use std::fmt; => use std::fmt const NONE: u32 = 0;\nget_moves: self.moves + NONE",
            ),
        ),
        unclear_at(
            "/* old try",
            edited(
                "swap: pub fn new => /* old try\n pub fn get_moves(&self) -> u32 { 7 }\n pub fn new",
            ),
        ),
        (
            edited("end: #[unsafe(no_mangle)] pub fn main() {}"),
            Unsure::NoProgram,
        ),
        (
            edited(a_constant_of_a_wrong_new),
            Unsure::NoStandIn(Step::New),
        ),
    ]) {
        let report = judged(&text, &Course::default());
        assert_eq!(report.unsure, Some(reason));
        assert_eq!(Mark::new(&report, &Course::default()).score, None);
    }
}
specimens::sweep!(what_the_kit_cannot_judge_gets_no_score);

#[test]
fn work_that_is_mangled_throughout_gets_no_score() {
    let escaped = |text: String| text.replace('<', "&lt;").replace('>', "&gt;");
    let as_on_a_web_page = escaped(solution().replace('&', "&amp;"));
    let as_a_diff = solution().replace('\n', "\n+");
    let on_one_line = solution().replace('\n', " ");
    for text in [
        as_on_a_web_page,
        escaped(solution()),
        solution().replace('\'', "&#39;"),
        solution().replace('"', "&quot;"),
        as_a_diff,
        on_one_line,
    ] {
        let report = judged(&text, &Course::default());
        assert_eq!(report.unsure, Some(Unsure::Unreadable), "{text}");
    }
}

#[test]
fn a_file_with_no_work_or_with_headers_that_can_be_read_keeps_its_zero() {
    let all_changed = solution()
        .replace("pub fn", "fn")
        .replace("fmt::Display", "fmt::Binary");
    for text in ["I ran out of time.".into(), all_changed] {
        loses("nothing earns", &text, &Step::ALL).unwrap();
    }
}

#[test]
fn a_broken_file_loses_the_penalty_unless_only_steps_worth_nothing_are_broken() {
    let course = "broken_file_penalty = 7.5\npoints = [20, 20, 20, 20, 20, 0, 0, 0, 0]";
    for (edits, expected) in [
        ("empty: oops", 72.5),
        ("top: Student 01", 92.5),
        ("swap: get_moves(&self) => get_moves(&mut self)", 72.5),
        ("display: oops", 100.0),
        ("end: use std::intrinsics::black_box;", 100.0),
        ("swap: let mut board => let board", 100.0),
    ] {
        assert_eq!(score(edits, course), expected, "{edits}");
    }
    assert_eq!(score("empty: oops", "broken_file_penalty = 100"), 0.0);
}

#[test]
fn a_near_miss_earns_its_share_and_a_constant_answer_does_not() {
    for (edits, expected) in [
        (
            "swap: !on_board(row, column) || self.board => self.board",
            85.0,
        ),
        ("swap: self.empty_column = column as usize; =>", 85.0),
        ("swap: self.moves += 1; =>", 85.0),
        (
            "empty: todo!()\nlegal_move: self.empty(row - 1, column) || self.empty(row + 1, column) || self.empty(row, column - 1) || self.empty(row, column + 1)",
            65.0,
        ),
        ("game_won: false", 85.0),
        ("get_moves: 0", 95.0),
        ("swap: || self.empty(row, column + 1) =>", 80.0),
    ] {
        assert_eq!(score(edits, "near_miss_percent = 25"), expected, "{edits}");
    }
}
