//! Feedback as a comment. An upload replaces the site's comment, so a teacher's words go with it.

use crate::text::{LazyRegex, regex};

/// These two lines mark off the grader's part, even once a site has stripped every tag.
const OPENING: &str = "[Automatic feedback]";
const CLOSING: &str = "[End of automatic feedback]";

/// The comment without the grader's part, which `gap` replaces.
pub fn without_feedback(comment: &str, gap: &str) -> String {
    static PART: LazyRegex =
        regex!(r"(?s)(<pre>)?\[Automatic feedback\].*\[End of automatic feedback\](</pre>)?");
    PART.replace(comment, gap).into()
}

pub fn feedback_as_html(feedback: &str) -> String {
    let feedback = escaped(feedback.trim_end());
    format!("<pre>{OPENING}\n{feedback}\n{CLOSING}</pre>")
}

/// The tag also keeps a spreadsheet from taking `-2 for style` for a formula.
pub fn paragraph(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text => format!("<p>{}</p>", escaped(text)),
    }
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
