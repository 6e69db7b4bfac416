//! A value of the wrong type. If it is a variable, the slip may as well be where that was declared,
//! and `rustc` cannot tell which.

use super::site::Site;
use super::{Advice, declarations, indices, iterators, operators, origins};

const RULES: [fn(&Site) -> Option<Advice>; 4] = [
    iterators::advise,
    indices::advise,
    operators::advise,
    origins::advise,
];

pub fn advise(site: &Site) -> Option<Advice> {
    let advice = RULES.iter().find_map(|rule| rule(site))?;
    Some(match declarations::involved(site) {
        Some(name) => advice.or_instead(format!(
            "If `{}` holds the wrong kind of value, mend line {} instead.",
            site.word(name),
            site.tokens()[name].line
        )),
        None => advice,
    })
}
