//! Times how long a right file takes to judge once it is compiled, with the shortcuts in
//! `judge/shortcuts.rs` and without them.

use engine::{Compiler, Course, Judgement, Shortcuts, Source, Unconfined};
use specimens::timing::{bare_compile, median, print_ratio, time};
use std::time::Instant;

const RUNS: usize = 21;

fn main() {
    let (compiler, source) = (
        Compiler::find().unwrap(),
        Source::new("right", &specimens::solution()),
    );
    let folder = engine::Scratch::new().unwrap();
    let mut rustc = bare_compile(folder.path());
    let bare = median((0..RUNS).map(|_| time(&mut rustc, 0)).collect());
    engine::prepare();
    for (work, shortcuts) in [
        ("with shortcuts", Shortcuts::Take),
        ("without", Shortcuts::Skip),
    ] {
        let judge = |_| {
            let build = compiler.build(&source, &Unconfined).unwrap();
            let start = Instant::now();
            Judgement::new(build, &Course::default(), shortcuts).unwrap();
            start.elapsed()
        };
        print_ratio(
            work,
            median((0..RUNS).map(judge).collect()),
            "bare rustc",
            bare,
        );
    }
}
