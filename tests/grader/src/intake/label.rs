//! What each platform's names say about whose work they hold.

use regex_lite::Regex;
use std::collections::BTreeMap;
use std::sync::LazyLock;

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {$(
        pub static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
    )*};
}

patterns! {
    MOODLE = r"(?s)^(.*?)_(\d+)_assignsubmission_[a-z]+(?:_.*)?$";
    BLACKBOARD = r"(?s)^(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_.*|\.txt)$";
    RECEIPT = r"(?m)^Name: *(.+?) \(([^()]+)\) *$";
    CANVAS_ANONYMOUS = r"(?s)^(LATE_)?(anon)_([0-9A-Za-z]+)_(?:(\d+)_(.*)|(?:text|link)\.html)$";
    CANVAS = r"(?s)^()(.*?[^\d_].*?)_(\d+)_(?:(\d+)_(.*)|(?:text|link)\.html)$";
    RESUBMISSION = r"(?s)^([^.]*?)(?:-(\d+))?(\..*)?$";
    WORK = r"(?is)^(.+?)(?:\.(?:rs\.txt|rs|zip|7z|rar|tar|tar\.gz|tgz))+$";
    OWN_WORK = r"(?i)^(?:cargo\.toml|starter|src|(?:lib|main|eight.?puzzle)\b.*\.rs.*)$";
}

/// A name and an id: the same for all of one student's entries, and for no one else's.
pub type Owner = (String, String);

/// What the name of a top-level entry says.
#[derive(Default)]
pub struct Label {
    pub owner: Owner,
    pub late: Option<bool>,
    /// Of the entries with one `slot`, those with the highest `attempt` count.
    pub slot: String,
    pub attempt: (String, u64, u64),
    pub is_blackboard: bool,
}

/// Whether names of Canvas's shape are Canvas's, and not just the like of `lab_1_2_name.rs`.
pub fn is_canvas(tops: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    let mut files = BTreeMap::new();
    tops.into_iter()
        .filter_map(|top| canvas(top.as_ref()))
        .all(|label| {
            let file = (label.owner, label.attempt.1);
            label.slot.is_empty() || *files.entry(file).or_insert(label.slot.clone()) == label.slot
        })
}

pub fn from_platform(top: &str, is_canvas: bool) -> Option<Label> {
    if let Some(found) = MOODLE.captures(top) {
        let owner = (found[1].into(), found[2].into());
        return Some(Label {
            owner,
            ..Label::default()
        });
    }
    if let Some(found) = BLACKBOARD.captures(top) {
        return Some(Label {
            owner: (found[1].into(), String::new()),
            attempt: (found[2].into(), 0, 0),
            is_blackboard: true,
            ..Label::default()
        });
    }
    canvas(top).filter(|_| is_canvas)
}

fn canvas(top: &str) -> Option<Label> {
    let found = CANVAS_ANONYMOUS
        .captures(top)
        .or_else(|| CANVAS.captures(top))?;
    let text = |part: Option<regex_lite::Match>| part.map_or("", |part| part.as_str()).to_string();
    let number = |part| text(part).parse().unwrap_or(0);
    let on_time = found[2]
        .strip_suffix("_LATE")
        .or(found[2].strip_suffix("_late"));
    let original = RESUBMISSION.captures(found.get(5).map_or("", |name| name.as_str()))?;
    Some(Label {
        owner: (on_time.unwrap_or(&found[2]).into(), found[3].into()),
        late: Some(on_time.is_some() || !text(found.get(1)).is_empty()),
        slot: (text(original.get(1)) + &text(original.get(3))).to_lowercase(),
        attempt: (String::new(), number(found.get(4)), number(original.get(2))),
        is_blackboard: false,
    })
}
