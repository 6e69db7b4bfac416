use crate::{Home, statuses, stopped_at};
use common::Step;
use engine::Mistake;
use engine::wording::height;

#[test]
fn each_planted_mistake_is_blamed_on_its_step_with_its_diagnosis() {
    let planted = specimens::planted_mistakes();
    assert!(planted.len() >= 50);
    let mut faults = Vec::new();
    for mistake in &planted {
        let home = Home::with(&mistake.text);
        let (report, index) = (home.json(), mistake.step as usize);
        let step = &report["steps"][index];
        // The folded ladder takes three rows, and the shell's prompt one.
        if statuses(&report) != stopped_at(index, "failed")
            || step["diagnosis"].as_str() != mistake.diagnosis.as_deref()
            || (height(step["message"].as_str().unwrap()) > 20 && height(&home.run(&[]).1) > 23)
        {
            let words = report["error"].as_str().or(step["message"].as_str());
            faults.push(format!("{}\n{}", mistake.title, words.unwrap()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn each_diagnosis_has_a_planted_mistake() {
    let planted = specimens::planted_mistakes();
    for known in Mistake::all() {
        let mut names = planted.iter().map(|mistake| mistake.diagnosis.as_deref());
        assert!(names.any(|name| name == Some(known.name)), "{}", known.name);
    }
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
