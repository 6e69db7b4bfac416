//! Tests rules that every mark must obey, such as "one mistake costs one step". The files are
//! generated from seeds, and mix coding styles, logic mistakes and compile errors.
//!
//! `LAW_SEEDS=1000 cargo test -p engine --test laws -- --ignored` is a longer run.

use common::{Step, Steps};
use engine::{Compiler, Course, Mark, Source, Unconfined};
use specimens::Extent;
use specimens::drafts::{Dice, Draft, Flaw};

/// Judges a generated file, and gives the steps that it loses. A file that gets no score is an
/// error.
fn lost(compiler: &Compiler, draft: &Draft) -> Result<Steps, String> {
    let (source, course) = (Source::new("a draft", &draft.text()), Course::default());
    let report = engine::judge(&source, compiler, &Unconfined, &course)
        .unwrap()
        .report;
    match Mark::new(&report, &course).score {
        Some(_) => Ok(report.not_right()),
        None => Err(format!("no score: {:?}\n{}", report.unsure, source.text)),
    }
}

fn points(steps: &Steps) -> u32 {
    steps.iter().map(|step| step.usual_points()).sum()
}

/// Checks `law` on files generated from random seeds. The number of seeds is `LAW_SEEDS`, or 24,
/// divided by `share`, so a slow law can ask for fewer.
fn for_each_seed(
    extent: Extent,
    share: u64,
    law: impl Fn(&Compiler, &mut Dice) -> Result<(), String> + Sync,
) {
    let seeds: u64 = std::env::var("LAW_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    let compiler = Compiler::find().unwrap();
    let seeds: Vec<u64> = (0..seeds / share).collect();
    extent.check_each(&seeds, |&seed| {
        let held = law(&compiler, &mut Dice::seeded(seed * 8 + share));
        held.map_err(|message| format!("seed {seed}: {message}"))
    });
}

fn one_slip_costs_exactly_its_own_step_in_any_style(extent: Extent) {
    for_each_seed(extent, 1, |compiler, dice| {
        let mut draft = Draft::right(dice);
        let step = draft.spoil(dice);
        draft.maybe_damage(dice);
        draft.layout_seed = Some(dice.below(1 << 20) as u64);
        match lost(compiler, &draft)? {
            lost if lost == Steps::from([step]) => Ok(()),
            lost => Err(format!(
                "{:?} in {step} cost {lost:?}\n{}",
                draft.flaws[step],
                draft.text()
            )),
        }
    });
}
specimens::sweep!(one_slip_costs_exactly_its_own_step_in_any_style);

fn blanking_a_right_method_never_raises_the_mark_and_mending_never_lowers_it(extent: Extent) {
    for_each_seed(extent, 4, |compiler, dice| {
        let mut draft = Draft::right(dice);
        let flawed: Vec<Step> = (0..2 + dice.below(3)).map(|_| draft.spoil(dice)).collect();
        draft.maybe_damage(dice);
        let (mut blanked, mut mended) = (draft.clone(), draft.clone());
        blanked.flaws[dice.pick(&draft.steps_without_a_flaw())] = Some(Flaw::Unwritten);
        mended.flaws[dice.pick(&flawed)] = None;
        let losses = [
            lost(compiler, &mended)?,
            lost(compiler, &draft)?,
            lost(compiler, &blanked)?,
        ];
        if losses.iter().map(points).is_sorted() {
            return Ok(());
        }
        let text = draft.text();
        Err(format!("mended, as it is, and blanked: {losses:?}\n{text}"))
    });
}
specimens::sweep!(blanking_a_right_method_never_raises_the_mark_and_mending_never_lowers_it);

fn comments_spacing_order_and_names_never_change_the_mark(extent: Extent) {
    for_each_seed(extent, 3, |compiler, dice| {
        let mut draft = Draft::right(dice);
        for _ in 0..dice.below(4) {
            draft.spoil(dice);
        }
        draft.maybe_damage(dice);
        let plain = lost(compiler, &draft)?;
        draft.layout_seed = Some(dice.below(1 << 20) as u64);
        match lost(compiler, &draft)? {
            lost if lost == plain => Ok(()),
            lost => Err(format!("{lost:?} in place of {plain:?}\n{}", draft.text())),
        }
    });
}
specimens::sweep!(comments_spacing_order_and_names_never_change_the_mark);
