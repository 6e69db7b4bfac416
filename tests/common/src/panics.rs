//! A panic as a value, so that it can be explained instead of printed.

use crate::step::Step;
use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Panic {
    pub message: String,
    /// The line of the puzzle's `lib.rs`, unless the panic came from inside a library.
    pub line: Option<usize>,
}

thread_local! {
    /// `Some` while this thread is inside [`Panic::catch`].
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

impl Panic {
    /// Runs `call` and prints nothing if it panics. Panics elsewhere print as usual.
    pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Panic> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                CAUGHT.with_borrow_mut(|caught| match caught {
                    Some(text) => *text = info.to_string(),
                    None => usual(info),
                });
            }));
        });
        CAUGHT.set(Some(String::new()));
        let result = panic::catch_unwind(AssertUnwindSafe(call));
        let text = CAUGHT.take().unwrap_or_default();
        result.map_err(|_| Panic::read(&text))
    }

    /// Reads Rust's own form: `panicked at FILE:LINE:COLUMN:`, then the message on a new line.
    pub fn read(text: &str) -> Panic {
        let (place, message) = text.split_once('\n').unwrap_or(("", text));
        let line = place.rsplit_once("lib.rs:");
        Panic {
            message: message.into(),
            line: line.and_then(|(_, rest)| rest.split(':').next()?.parse().ok()),
        }
    }

    /// The form that [`Panic::read`] reads.
    pub fn written(&self) -> String {
        let place = self.line.map(|line| format!("lib.rs:{line}"));
        format!("{}\n{}", place.unwrap_or_default(), self.message)
    }

    /// Whether it came from `todo!()` or `unimplemented!()`.
    pub fn is_todo(&self) -> bool {
        let mut openings = ["not yet implemented", "not implemented"].iter();
        openings.any(|opening| self.message.starts_with(opening))
    }

    /// The step whose stub this is, going by the words inside the starter's `todo!`.
    pub fn stub(&self) -> Option<Step> {
        let words = self.message.strip_prefix("not yet implemented: ")?;
        Step::named(words.split(['(', ',']).next()?)
    }

    /// If a call of `step` only met a `todo!()`, a sentence that says whose.
    pub fn unwritten(&self, step: Step) -> Option<String> {
        self.is_todo().then(|| match self.stub() {
            Some(stub) if stub != step => format!("{step} calls {stub}, which is not written yet."),
            _ => format!("{step} is not written yet."),
        })
    }

    /// `panicked at line 40: index out of bounds`, short and safe to print.
    pub fn sentence(&self) -> String {
        let message = crate::text::excerpt(&self.message, 150);
        match self.line {
            Some(line) => format!("panicked at line {line}: {message}"),
            None => format!("panicked: {message}"),
        }
    }
}

/// The words that were given to a `panic!` which `catch_unwind` has caught.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or_default()
}
