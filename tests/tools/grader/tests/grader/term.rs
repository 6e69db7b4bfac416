//! Simulates whole terms from fixed random seeds. New work, uploads, marks changed by hand, and
//! rounded or outdated gradebook exports come in any order, and every upload is checked.

use crate::upload::{GRADEBOOK, feedback, marks};
use crate::{Desk, flawed, right};
use specimens::drafts::Dice;
use std::collections::BTreeMap;

const TERMS: u64 = 6;
const RUNS_IN_A_TERM: usize = 10;
const IDS: [u32; 4] = [1, 2, 3, 4];

/// Each student's mark, by id. Marks are out of 15, so that a score of 95% is 14.25 and an export
/// that rounds its marks loses digits.
type Marks = BTreeMap<u32, f64>;

struct Term {
    desk: Desk,
    dice: Dice,
    is_on_moodle: bool,
    /// The mark that each student's work in the download earns. A student with no file to grade has
    /// no entry.
    finished: Marks,
    /// The marks that the simulated course site holds at present.
    site: Marks,
    /// The marks that the course site held when the latest export was taken.
    exported: Marks,
}

impl Term {
    fn download_new_work(&mut self) {
        let id = self.dice.pick(&IDS);
        let choices = [
            (right(), Some(15.0)),
            (flawed(), Some(14.25)),
            (Vec::new(), None),
        ];
        let (work, mark) = self.dice.pick(&choices);
        let name = if self.is_on_moodle {
            format!("class/s{id}_{id}_assignsubmission_file/lib.rs")
        } else {
            format!("class/s{id}_{id}_80{id}_lib.rs")
        };
        self.desk.put(&name, work);
        self.finished.remove(&id);
        self.finished.extend(mark.map(|mark| (id, mark)));
    }

    fn change_a_mark_by_hand(&mut self) {
        let id = self.dice.pick(&IDS);
        let mark = self
            .dice
            .pick(&[None, None, Some(0.0), Some(14.25), Some(15.0)]);
        self.site.remove(&id);
        self.site.extend(mark.map(|mark| (id, mark)));
    }

    fn take_an_export(&mut self) {
        let decimals = if self.is_on_moodle {
            self.dice.below(4)
        } else {
            2
        };
        let scale = 10_f64.powi(decimals as i32);
        let shown = |mark: &f64| format!("{:.decimals$}", (mark * scale).round() / scale);
        let most = shown(&15.0);
        let mut export = if self.is_on_moodle {
            "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n".into()
        } else {
            format!("Student,ID,Section,Lab (9)\nPoints Possible,,,{most}\n")
        };
        for id in IDS {
            let cell = self.site.get(&id).map(shown).unwrap_or_default();
            export += &if self.is_on_moodle {
                format!("Participant {id},s{id},{cell},{most},-\n")
            } else {
                format!("s{id},{id},,{cell}\n")
            };
        }
        self.desk.put("export.csv", export);
        self.exported = self.site.clone();
    }

    fn marks_in_the_upload(&self) -> Marks {
        let (id_at, mark_at) = if self.is_on_moodle { (0, 1) } else { (1, 3) };
        let read = |line: &String| {
            let cells: Vec<&str> = line.trim_start_matches("Participant ").split(',').collect();
            (
                cells[id_at].parse().unwrap(),
                cells[mark_at].parse().unwrap(),
            )
        };
        marks(&self.desk)[1..].iter().map(read).collect()
    }

    fn grade_and_perhaps_upload(&mut self, is_stale: bool) {
        let named = (self.dice.below(4) == 0).then(|| self.dice.pick(&IDS));
        let flag = named.map_or(String::new(), |id| format!(" --replace-marks={id}"));
        let shown = self.desk.mark(&format!("{GRADEBOOK}{flag}"));
        assert_eq!(self.desk.path("out/upload").exists(), !is_stale, "{shown}");
        if is_stale {
            return;
        }
        // The upload must hold every finished mark whose cell was empty in the export, and no other
        // mark unless `--replace-marks` named that student.
        let mut expected = self.finished.clone();
        expected.retain(|id, _| !self.exported.contains_key(id) || named == Some(*id));
        let sent = self.marks_in_the_upload();
        assert_eq!(sent, expected, "{shown}");
        if sent.is_empty() {
            assert!(!self.desk.path("out/upload/feedback.zip").exists());
        } else {
            assert_eq!(feedback(&self.desk).len(), sent.len());
        }
        if self.dice.below(3) > 0 {
            self.site.extend(sent);
        }
    }
}

#[test]
fn every_empty_cell_is_filled_and_no_mark_is_replaced_unasked() {
    for seed in 0..TERMS {
        println!("seed {seed}");
        let mut term = Term {
            desk: Desk::with(&[]),
            dice: Dice::seeded(seed),
            is_on_moodle: seed % 2 == 0,
            finished: Marks::new(),
            site: Marks::new(),
            exported: Marks::new(),
        };
        term.download_new_work();
        for run in 0..RUNS_IN_A_TERM {
            for _ in 0..term.dice.below(4) {
                if term.dice.below(3) > 0 {
                    term.download_new_work();
                } else {
                    term.change_a_mark_by_hand();
                }
            }
            let is_stale = run > 0 && term.dice.below(5) == 0;
            if is_stale {
                term.desk.backdate("export.csv", 24 * 60);
            } else {
                term.take_an_export();
            }
            term.grade_and_perhaps_upload(is_stale);
        }
    }
}
