//! Puts the grader's feedback into a student's comment on the course site. An upload replaces the
//! whole comment, so whatever a teacher wrote there must be uploaded again with the feedback.

use crate::text::{LazyRegex, regex};

/// The line before the grader's part of a comment. It is plain text, so that the part can be found
/// again after a course site has stripped the HTML tags.
const OPENING: &str = "[Automatic feedback]";
/// The line after the grader's part of a comment.
const CLOSING: &str = "[End of automatic feedback]";

/// Returns `comment` with the grader's earlier feedback replaced by `gap`, which leaves only what a
/// teacher wrote.
pub fn without_feedback(comment: &str, gap: &str) -> String {
    static PART: LazyRegex =
        regex!(r"(?s)(<pre>)?\[Automatic feedback\].*\[End of automatic feedback\](</pre>)?");
    PART.replace(comment, gap).into()
}

pub fn feedback_as_html(feedback: &str) -> String {
    let feedback = escaped(feedback.trim_end());
    format!("<pre>{OPENING}\n{feedback}\n{CLOSING}</pre>")
}

/// Makes an HTML paragraph of `text`, or nothing if it is blank. The `<p>` in front also keeps a
/// spreadsheet from taking a comment such as `-2 for style` for a formula.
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
