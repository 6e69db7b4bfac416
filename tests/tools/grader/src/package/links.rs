//! Adds to the handout every page and picture that the students' pages link to.

use super::bundle::{Bundle, resolved};
use crate::kit;
use anyhow::bail;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Parser, Tag};
use regex_lite::Regex;

/// A link adds a file to the handout only from this folder, so that no link can give students the
/// solution or a class's marks.
const PAGES: &str = "docs/";

/// Adds the files that `page` links to, and those that they link to in turn. Fails on a link that
/// would not work for a student.
pub fn follow(bundle: &mut Bundle, page: &str) -> anyhow::Result<()> {
    for link in links_in(&bundle.text(page)) {
        match target(page, &link) {
            _ if is_on_the_web(&link) => {}
            Some(name) if bundle.holds(&name) => {}
            Some(name) if name.starts_with(PAGES) && kit::top().join(&name).is_file() => {
                ship(bundle, &name)?;
            }
            _ => bail!(
                "{page} links to {link}, which students would not have, so nothing was written.\n\
                 Put that file in {PAGES} and link to it there, or take the link out."
            ),
        }
    }
    Ok(())
}

fn ship(bundle: &mut Bundle, name: &str) -> anyhow::Result<()> {
    match name.to_lowercase().rsplit('.').next() {
        Some("md" | "html") => {
            bundle.copy(name)?;
            follow(bundle, name)
        }
        Some("svg" | "txt") => bundle.copy(name),
        _ => bundle.copy_as_it_is(name),
    }
}

fn links_in(page: &str) -> Vec<String> {
    let attribute = Regex::new(r#"(?i)\b(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#);
    let attribute = attribute.expect("the pattern is valid");
    let links = |event| match event {
        Event::Start(Tag::Link {
            link_type: LinkType::Email,
            ..
        }) => Vec::new(),
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            vec![dest_url.into_string()]
        }
        Event::Html(html) | Event::InlineHtml(html) => {
            let found = attribute.captures_iter(&html);
            found.map(|found| found.extract::<1>().1.concat()).collect()
        }
        _ => Vec::new(),
    };
    Parser::new(page).flat_map(links).collect()
}

/// Whether a link is a URL, and not the path of a local file. A single letter before the colon, as
/// in `C:/a.png`, is a Windows drive.
fn is_on_the_web(link: &str) -> bool {
    let scheme = link.split_once(':').map(|(scheme, _)| scheme);
    link.starts_with("//") || scheme.is_some_and(|scheme| scheme.len() > 1 && scheme != "file")
}

/// The path, from the top of the kit, of the file that `link` on `page` points to. Returns `None`
/// if the link leads out of the kit.
fn target(page: &str, link: &str) -> Option<String> {
    let path = percent_decode_str(link.split(['#', '?']).next()?).decode_utf8_lossy();
    resolved(page, &path)
}
