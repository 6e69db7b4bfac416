use crate::{Home, statuses, stopped_at};
use common::Step;
use specimens::Planted;
use tutor::words::height;
use tutor::{Mistake, Pattern};

/// The one diagnosis that the table asks for, if it asks for any.
fn diagnosis_of(planted: &Planted) -> Option<&'static Mistake> {
    let cause = planted.cause.as_ref()?;
    let matching = Mistake::all().filter(|known| {
        known.steps.contains(&planted.step)
            && known.name == cause.name
            && known.advice.starts_with(&cause.start_of_advice)
    });
    match matching.collect::<Vec<_>>()[..] {
        [known] => Some(known),
        ref others => panic!("{} names {} diagnoses", planted.title, others.len()),
    }
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What is wrong with the coach's report on a planted mistake, if anything.
fn check(planted: &Planted) -> Result<(), String> {
    let home = Home::with(&planted.text);
    let (report, index) = (home.json(), planted.step as usize);
    let step = &report["steps"][index];
    let message = step["message"].as_str().unwrap();
    let (known, pattern) = (diagnosis_of(planted), step["pattern"].as_str());
    let lacks = |words: &String| !pattern.unwrap_or_default().contains(words);
    let fault = if statuses(&report) != stopped_at(index, "failed") {
        "is not blamed on its step"
    } else if step["diagnosis"].as_str() != known.map(|known| known.name) {
        "gets the wrong name"
    } else if known.is_some_and(|known| !on_one_line(message).contains(known.advice)) {
        "gets the wrong advice"
    } else if pattern.is_none() || planted.pattern.as_ref().is_some_and(lacks) {
        "does not get its pattern"
    } else if height(message) > 20 && height(&home.run(&[]).1) > 23 {
        // The folded ladder takes three rows, and the shell's prompt one.
        "does not fit the screen"
    } else {
        return Ok(());
    };
    let words = report["error"].as_str().unwrap_or(message);
    Err(format!("{} {fault}:\n{words}\n{pattern:?}", planted.title))
}

#[test]
fn each_planted_mistake_is_blamed_on_its_step_with_its_diagnosis() {
    let planted = specimens::planted_mistakes();
    assert!(planted.len() >= 50);
    let faults: Vec<String> = planted.iter().filter_map(|one| check(one).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn each_diagnosis_has_a_planted_mistake_of_its_own() {
    let planted = specimens::planted_mistakes();
    let proved: Vec<&Mistake> = planted.iter().filter_map(diagnosis_of).collect();
    for known in Mistake::all() {
        let is_proved = proved.iter().any(|other| {
            (other.steps, other.name, other.advice) == (known.steps, known.name, known.advice)
        });
        assert!(is_proved, "{known:?}");
    }
}

#[test]
fn a_pattern_has_its_map_beside_it_if_there_is_room() {
    let mut pattern = Pattern {
        words: "It panics in the top row".into(),
        maps: vec![['x', 'x', 'x', '.', '.', '.', '.', '.', '.']],
    };
    let rows = [
        format!("{:74}x x x", "Pattern: It panics in the top row."),
        format!("{:74}. . .", ""),
        format!("{:74}. . .", ""),
    ];
    assert_eq!(pattern.drawing(), rows.join("\n"));

    pattern.words = ["word"; 44].join(" ");
    let drawing = pattern.drawing();
    assert_eq!(
        on_one_line(&drawing),
        format!("Pattern: {}", pattern.sentence())
    );
    assert_eq!(height(&drawing), 3);
}

#[test]
fn each_right_solution_passes() {
    let right = specimens::right_solutions();
    assert!(right.len() >= 12);
    for (title, text) in right {
        let report = Home::with(text).json();
        assert_eq!(statuses(&report), ["passed"; 9], "{title}: {report:#}");
    }
}

#[test]
fn a_step_passes_while_every_later_one_is_unwritten() {
    for (written, step) in Step::ALL.into_iter().enumerate() {
        let report = Home::with(specimens::written_up_to(written)).json();
        assert_eq!(statuses(&report), stopped_at(written, "todo"));
        assert_eq!(report["steps"][written]["name"], step.name());
    }
}
