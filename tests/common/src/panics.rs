//! Catches a panic and keeps it as a value, so that the kit can explain it in its own words.

use crate::step::Step;
use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// What a panic said, and where it happened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Panic {
    pub message: String,
    /// The line of the puzzle's `lib.rs` that panicked, or `None` if the panic was in another file.
    pub line: Option<usize>,
}

thread_local! {
    /// The panic hook stores a panic's text here instead of printing it. The value is `Some` only
    /// while this thread is inside [`Panic::catch`].
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

impl Panic {
    /// Runs `call`. If `call` panics, the panic is returned as the error and is not printed. A
    /// panic outside `call` is printed as usual.
    pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual_hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                CAUGHT.with_borrow_mut(|caught| match caught {
                    Some(text) => *text = info.to_string(),
                    None => usual_hook(info),
                });
            }));
        });
        CAUGHT.set(Some(String::new()));
        let result = panic::catch_unwind(AssertUnwindSafe(call));
        let text = CAUGHT.take().unwrap_or_default();
        result.map_err(|_| Panic::read(&text))
    }

    /// Reads a panic from the text that Rust prints for it: `panicked at FILE:LINE:COLUMN:`, and
    /// then the message on a new line.
    pub fn read(text: &str) -> Panic {
        let (place, message) = text.split_once('\n').unwrap_or(("", text));
        let line = place.rsplit_once("lib.rs:");
        Panic {
            message: message.into(),
            line: line.and_then(|(_, rest)| rest.split(':').next()?.parse().ok()),
        }
    }

    /// Writes the panic as text for another process, which can get it back with [`Panic::read`].
    pub fn written(&self) -> String {
        let place = self.line.map(|line| format!("lib.rs:{line}"));
        format!("{}\n{}", place.unwrap_or_default(), self.message)
    }

    /// Whether the panic came from `todo!()` or `unimplemented!()`.
    pub fn is_todo(&self) -> bool {
        let mut openings = ["not yet implemented", "not implemented"].iter();
        openings.any(|opening| self.message.starts_with(opening))
    }

    /// The step whose unwritten method caused this panic. Each `todo!` in the file that students
    /// start from names its method, so the message `not yet implemented: empty(1, 2)` gives
    /// `Step::Empty`.
    pub fn stub(&self) -> Option<Step> {
        let words = self.message.strip_prefix("not yet implemented: ")?;
        Step::named(words.split(['(', ',']).next()?)
    }

    /// If this panic came from a `todo!()`, gives a sentence that says which method is not written
    /// yet. That may be the method of `step`, which was called, or a method that it calls.
    pub fn unwritten(&self, step: Step) -> Option<String> {
        self.is_todo().then(|| match self.stub() {
            Some(stub) if stub != step => format!("{step} calls {stub}, which is not written yet."),
            _ => format!("{step} is not written yet."),
        })
    }

    /// Describes the panic on one short line that is safe to print, such as
    /// `panicked at line 40: index out of bounds`.
    pub fn sentence(&self) -> String {
        let message = crate::text::excerpt(&self.message, 150);
        match self.line {
            Some(line) => format!("panicked at line {line}: {message}"),
            None => format!("panicked: {message}"),
        }
    }
}

/// Gets a panic's message from the error value that `catch_unwind` returns. The message is empty if
/// the value is not a string.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or_default()
}
