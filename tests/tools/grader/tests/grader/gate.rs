//! The five rules of the upload, as a table.

use engine::Score;
use grader::lms::export::{Cell, Exemption};
use grader::results::gate::Decision::{
    self, AlreadyOnSite, AnotherMarkOnSite, Exempt, NotReady, Ready, Send,
};
use grader::results::gate::{Facts, Hold, Site, decide};

type Change = fn(&mut Facts, &mut Site);

/// Each row changes the facts of a graded file that earns 80, with an empty cell on the site.
fn check(table: &[(Change, Decision)]) {
    for (index, (change, expected)) in table.iter().enumerate() {
        let mut facts = Facts::default();
        let mut site = Site {
            mark: Score::whole(80),
            ..Site::default()
        };
        change(&mut facts, &mut site);
        facts.site = Some(site);
        assert_eq!(decide(&facts), *expected, "row {index}: {facts:?}");
    }
}

fn other() -> Cell {
    Cell::Other("95 of 100 on the site, and 80 of 100 now".into())
}

#[test]
#[rustfmt::skip]
fn a_mark_is_finished() {
    check(&[
        (|_, _| {}, Send),
        (|row, _| row.unscored = Some(Hold::NoScore), NotReady(Hold::NoScore)),
        (|row, _| row.has_nothing_to_grade = true, NotReady(Hold::NothingToGrade)),
        (|row, _| row.lacks_lateness = true, NotReady(Hold::LatenessUnknown)),
        (|row, _| row.lacks_hand_points = true, NotReady(Hold::NoHandPoints)),
        (|row, site| (row.lacks_hand_points, site.may_replace) = (true, true), NotReady(Hold::NoHandPoints)),
        (|row, site| (row.lacks_hand_points, site.cell) = (true, Cell::ThisMark), NotReady(Hold::NoHandPoints)),
    ]);
}

#[test]
#[rustfmt::skip]
fn it_is_about_this_work_and_this_student() {
    check(&[
        (|row, _| row.has_a_line_about_other_work = true, NotReady(Hold::OtherWork)),
        (|row, _| row.has_an_untied_low_score = true, NotReady(Hold::UntiedLowScore)),
        (|row, _| row.is_unmatched = true, NotReady(Hold::Unmatched)),
        (|_, site| site.has_altered_id = true, NotReady(Hold::AlteredId)),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_cell_holds_no_mark() {
    check(&[
        (|_, site| site.cell = Cell::ThisMark, AlreadyOnSite),
        (|_, site| site.cell = other(), AnotherMarkOnSite),
        (|_, site| (site.cell, site.may_replace) = (Cell::ThisMark, true), Send),
        (|_, site| (site.cell, site.may_replace) = (other(), true), Send),
        (|_, site| (site.exemption, site.may_replace) = (Some(Exemption::Locked), true), Exempt(Exemption::Locked)),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_team_has_one_mark() {
    check(&[
        (|_, site| site.teammates = vec![Some(site.mark); 2], Send),
        (|_, site| site.teammates = vec![Some(site.mark), Some(Score::whole(97))], NotReady(Hold::TeamDisagrees)),
        (|_, site| (site.teammates, site.may_replace) = (vec![Some(site.mark), None], true), NotReady(Hold::TeamDisagrees)),
        (|_, site| (site.teammates, site.cell) = (vec![None], other()), AnotherMarkOnSite),
        (|_, site| site.may_be_a_teammate = true, NotReady(Hold::MayBeATeammate)),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_export_is_fresh() {
    check(&[
        (|_, site| site.is_stale = true, Ready),
        (|_, site| (site.is_stale, site.may_replace) = (true, true), Ready),
        (|row, site| (site.is_stale, row.lacks_hand_points) = (true, true), NotReady(Hold::NoHandPoints)),
    ]);
}
