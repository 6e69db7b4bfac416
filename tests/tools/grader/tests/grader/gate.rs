//! Tests the five rules that decide whether a mark is sent to the course site, with a table of
//! cases for each rule.

use engine::Score;
use grader::lms::export::{Cell, Exemption};
use grader::results::gate::Decision::{
    self, AlreadyOnSite, AnotherMarkOnSite, Exempt, NotReady, Ready, Send,
};
use grader::results::gate::{RowFacts, SiteFacts, WhyNotReady, decide};

type Change = fn(&mut RowFacts, &mut SiteFacts);

/// Checks whether the mark is sent to the course site, for each case in `table`. A case starts from
/// a student whose file earns 80 and whose cell on the site is empty, and changes some of those
/// facts.
fn check(table: &[(Change, Decision)]) {
    for (index, (change, expected)) in table.iter().enumerate() {
        let mut facts = RowFacts::default();
        let mut site = SiteFacts {
            mark: Score::whole(80),
            ..SiteFacts::default()
        };
        change(&mut facts, &mut site);
        facts.site = Some(site);
        assert_eq!(decide(&facts), *expected, "row {index}: {facts:?}");
    }
}

fn another_mark() -> Cell {
    Cell::Other("95 of 100 on the site, and 80 of 100 now".into())
}

#[test]
#[rustfmt::skip]
fn only_a_finished_mark_is_sent() {
    check(&[
        (|_, _| {}, Send),
        (|row, _| row.unscored = Some(WhyNotReady::NoScore), NotReady(WhyNotReady::NoScore)),
        (|row, _| row.has_nothing_to_grade = true, NotReady(WhyNotReady::NothingToGrade)),
        (|row, _| row.lacks_lateness = true, NotReady(WhyNotReady::LatenessUnknown)),
        (|row, _| row.lacks_hand_points = true, NotReady(WhyNotReady::NoHandPoints)),
        (|row, site| (row.lacks_hand_points, site.may_replace) = (true, true), NotReady(WhyNotReady::NoHandPoints)),
        (|row, site| (row.lacks_hand_points, site.cell) = (true, Cell::ThisMark), NotReady(WhyNotReady::NoHandPoints)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_mark_is_sent_only_if_it_is_for_this_work_and_this_student() {
    check(&[
        (|row, _| row.outdated = vec!["score=60".into()], NotReady(WhyNotReady::OtherWork)),
        (|row, _| row.has_unconfirmed_score = true, NotReady(WhyNotReady::UnconfirmedScore)),
        (|row, _| row.is_unmatched = true, NotReady(WhyNotReady::Unmatched)),
        (|_, site| site.has_altered_id = true, NotReady(WhyNotReady::AlteredId)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_mark_on_the_site_stays_unless_it_may_be_replaced() {
    check(&[
        (|_, site| site.cell = Cell::ThisMark, AlreadyOnSite),
        (|_, site| site.cell = another_mark(), AnotherMarkOnSite),
        (|_, site| (site.cell, site.may_replace) = (Cell::ThisMark, true), Send),
        (|_, site| (site.cell, site.may_replace) = (another_mark(), true), Send),
        (|_, site| (site.exemption, site.may_replace) = (Some(Exemption::Locked), true), Exempt(Exemption::Locked)),
    ]);
}

#[test]
#[rustfmt::skip]
fn one_team_has_one_mark() {
    check(&[
        (|_, site| site.teammates = vec![Some(site.mark); 2], Send),
        (|_, site| site.teammates = vec![Some(site.mark), Some(Score::whole(97))], NotReady(WhyNotReady::TeamDisagrees)),
        (|_, site| (site.teammates, site.may_replace) = (vec![Some(site.mark), None], true), NotReady(WhyNotReady::TeamDisagrees)),
        (|_, site| (site.teammates, site.cell) = (vec![None], another_mark()), AnotherMarkOnSite),
        (|_, site| site.may_be_a_teammate = true, NotReady(WhyNotReady::MayBeATeammate)),
    ]);
}

#[test]
#[rustfmt::skip]
fn nothing_is_sent_with_a_stale_export() {
    check(&[
        (|_, site| site.is_stale = true, Ready),
        (|_, site| (site.is_stale, site.may_replace) = (true, true), Ready),
        (|row, site| (site.is_stale, row.lacks_hand_points) = (true, true), NotReady(WhyNotReady::NoHandPoints)),
    ]);
}
