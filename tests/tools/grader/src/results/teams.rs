//! Compares the marks of teammates, for a course site where uploading one member's mark marks the
//! team.

use super::gate::Decision;
use super::row::GradeRow;
use engine::Score;
use std::collections::HashMap;

/// Adds to each row's facts the marks of everyone who shares that row's work. A team's marks are
/// then sent to the course site only if they all agree.
pub fn add_teammates_marks(rows: &mut [GradeRow]) {
    let mut teams: HashMap<_, Vec<Option<Score>>> = HashMap::new();
    for row in rows.iter() {
        if let (Ok(handin), Some(site)) = (&row.student.member.handin, &row.facts.site) {
            let team = teams.entry(handin.owner.clone()).or_default();
            match row.decision() {
                Decision::Send | Decision::AlreadyOnSite => team.push(Some(site.mark)),
                Decision::Exempt(_) => {}
                _ => team.push(None),
            }
        }
    }
    for row in rows {
        if let (Ok(handin), Some(site)) = (&row.student.member.handin, &mut row.facts.site) {
            site.teammates = teams[&handin.owner].clone();
        }
    }
}
