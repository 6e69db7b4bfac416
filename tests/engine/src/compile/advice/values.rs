//! A value of the wrong type. If it is a variable, the slip may as well be where that was declared,
//! and `rustc` cannot tell which.

use super::site::Site;
use super::{Advice, indices, iterators, operators, origins};

const RULES: [fn(&Site) -> Option<Advice>; 4] = [
    iterators::advise,
    indices::advise,
    operators::advise,
    origins::advise,
];

pub fn advise(site: &Site) -> Option<Advice> {
    let mut advice = RULES.iter().find_map(|rule| rule(site))?;
    let names_another_place = advice.slip.is_some() || advice.otherwise.is_some();
    if !names_another_place && let Some(name) = declaration(site) {
        advice.otherwise = Some(format!(
            "If `{}` holds the wrong kind of value, mend line {} instead.",
            site.word(name),
            site.tokens()[name].line
        ));
    }
    Some(advice)
}

/// The name in the `let` or `for` of the variable that the error is about.
pub fn declaration(site: &Site) -> Option<usize> {
    variables(site).into_iter().find_map(|variable| {
        let name = site.word(variable);
        let declares_it = |&index: &usize| {
            site.word(index) == name
                && ["let|mut|for", "let|for (|&", "let|for ( NAME ,"]
                    .iter()
                    .any(|start| site.is_before(index, start))
        };
        (site.body().start..variable).rfind(declares_it)
    })
}

/// The marked name, and the one that the marked code is stored in or compared with.
fn variables(site: &Site) -> Vec<usize> {
    let mut variables = Vec::new();
    let marked = site.marked();
    let is_an_operator = !site.has(marked.clone(), "VALUE");
    if marked.len() == 1 || (marked.len() == 2 && site.starts_with("*|&")) {
        variables.push(marked.end - 1);
    }
    if is_an_operator && site.follows("~. NAME") {
        variables.push(site.at - 1);
    } else if site.follows("~.|let|mut NAME =|<|>") {
        variables.push(site.at - 2);
    } else if site.follows("~. NAME =|!|<|>|+|- =") {
        variables.push(site.at - 3);
    }
    variables
}
