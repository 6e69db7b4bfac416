//! The four rules of the upload, as a table.

use engine::Score;
use grader::lms::export::Exemption;
use grader::results::final_score::Unscored;
use grader::results::gate::{Cell, Facts, Hold, Site, Work, decide};

type Change = fn(&mut Facts, &mut Site);

/// Each row changes the facts of a graded file that earns 80, with an empty cell on the site.
fn check(table: &[(Change, Option<Hold>)]) {
    for (index, (change, expected)) in table.iter().enumerate() {
        let (mut facts, mut site) = (
            Facts::default(),
            Site {
                mark: Score::whole(80),
                ..Site::default()
            },
        );
        change(&mut facts, &mut site);
        facts.site = Some(site);
        assert_eq!(decide(&facts).err(), *expected, "row {index}: {facts:?}");
    }
}

fn mark(points: u32) -> Cell {
    Cell::Mark(Score::whole(points))
}

#[test]
#[rustfmt::skip]
fn a_mark_is_finished() {
    check(&[
        (|_, _| {}, None),
        (|row, _| row.unscored = Some(Unscored::NoMark), Some(Hold::NoScore)),
        (|row, _| row.unscored = Some(Unscored::DaysUnknown), Some(Hold::DaysUnknown)),
        (|row, _| row.course_has_hand_points = true, Some(Hold::NoHandPoints)),
        (|row, _| (row.course_has_hand_points, row.has_add) = (true, true), None),
        (|row, _| (row.course_has_hand_points, row.has_score) = (true, true), None),
        (|row, _| row.work = Work::NoFile, Some(Hold::NothingToGrade)),
        (|row, _| (row.work, row.has_add) = (Work::Nothing, true), Some(Hold::NothingToGrade)),
        (|row, _| (row.work, row.has_score) = (Work::Nothing, true), None),
        (|row, _| (row.work, row.add_changes_points) = (Work::Elsewhere, true), Some(Hold::NoScore)),
    ]);
}

#[test]
#[rustfmt::skip]
fn it_is_about_this_work_and_this_student() {
    check(&[
        (|row, _| row.has_a_line_about_other_work = true, Some(Hold::OtherWork)),
        (|row, _| (row.has_score, row.has_an_untied_zero) = (true, true), Some(Hold::UntiedZero)),
        (|row, _| (row.work, row.has_score) = (Work::Unmatched, true), Some(Hold::Unmatched)),
        (|row, _| row.work = Work::MayBeUnmatched, Some(Hold::Unmatched)),
        (|row, _| (row.work, row.has_score) = (Work::MayBeUnmatched, true), None),
        (|_, site| site.has_altered_id = true, Some(Hold::AlteredId)),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_cell_is_the_kits_to_replace() {
    check(&[
        (|_, site| site.cell = mark(80), None),
        (|_, site| site.cell = mark(95), Some(Hold::PersonsMark)),
        (|_, site| site.cell = mark(0), Some(Hold::PersonsMark)),
        (|_, site| site.cell = Cell::Words, Some(Hold::PersonsMark)),
        (|_, site| site.cell = Cell::ZeroFromBeforeAnyWork, None),
        (|_, site| (site.cell, site.offered) = (mark(60), vec![Score::whole(60)]), None),
        (|_, site| (site.cell, site.replaces_any_mark) = (mark(95), true), None),
        (|_, site| (site.exemption, site.replaces_any_mark) = (Some(Exemption::Locked), true), Some(Hold::Exempt(Exemption::Locked))),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_team_has_one_mark() {
    check(&[
        (|_, site| site.teammates = vec![Some(site.mark); 2], None),
        (|_, site| site.teammates = vec![Some(site.mark), Some(Score::whole(97))], Some(Hold::TeamDisagrees)),
        (|_, site| site.teammates = vec![Some(site.mark), None], Some(Hold::TeamDisagrees)),
        (|row, site| (row.has_score, site.may_be_a_teammate) = (true, true), Some(Hold::MayBeATeammate)),
    ]);
}
