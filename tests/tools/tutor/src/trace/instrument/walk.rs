//! Walks one function's syntax tree, and hands each kind of code to the module that records it.

use super::statements::Value;
use crate::trace::copy::RecordingCopy;
use crate::trace::syntax::{is_a_wrapper, is_plain};
use crate::trace::tracepoint::{Purpose, Tracepoint};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Pat, Token, Type};

/// Calls of these methods are not recorded, since the trace already shows the `Option` that they
/// unwrap.
const UNWRAPPING: [&str; 3] = ["unwrap", "unwrap_or", "expect"];

/// A pass over one function's syntax tree that inserts calls to report what the function does as it
/// runs.
pub struct Walk<'c, 'a> {
    pub copy: &'c mut RecordingCopy<'a>,
    pub self_is_the_puzzle: bool,
    /// Variables that may be a `&mut`. Their values are not reported when they are used as
    /// arguments, since passing one through the macro that prints values would move it.
    pub borrowed: Vec<String>,
    /// Variables that were declared without a value, as in `let n;`, and so may not be readable
    /// yet.
    pub unset: Vec<String>,
    /// The names of the function's parameters, without any that a later variable has shadowed.
    pub parameters: Vec<String>,
    /// Whether the walk is inside an unnamed closure, where a returned value is the closure's and
    /// not the function's.
    pub is_in_a_closure: bool,
}

impl<'c, 'a> Walk<'c, 'a> {
    pub fn new(copy: &'c mut RecordingCopy<'a>, self_is_the_puzzle: bool) -> Self {
        Walk {
            copy,
            self_is_the_puzzle,
            borrowed: vec!["self".into()],
            unset: Vec::new(),
            parameters: Vec::new(),
            is_in_a_closure: false,
        }
    }

    /// Adds a tracepoint, a place that reports when it is reached, on the line where `code` starts,
    /// and returns its number. It has no name to show its value under.
    pub fn point(&mut self, code: &impl Spanned, purpose: Purpose) -> usize {
        self.named_point(code, purpose, "", "")
    }

    pub fn named_point(
        &mut self,
        code: &impl Spanned,
        purpose: Purpose,
        label: &str,
        heading: &str,
    ) -> usize {
        self.copy.points.push(Tracepoint {
            line: self.copy.line(code),
            purpose,
            label: label.into(),
            heading: heading.into(),
            old: None,
        });
        self.copy.points.len() - 1
    }

    /// Wraps an expression in a macro that reports its value and passes the value on. `inside`
    /// inserts any reporting calls that its sub-expressions need.
    pub fn record_moved(&mut self, value: &Expr, point: usize, inside: impl FnOnce(&mut Self)) {
        let opening = format!("(crate::trace_seen!({point}, ");
        self.copy.before(value, opening);
        inside(self);
        self.copy.after(value, "))".into());
    }

    /// Wraps a variable, field or element in a macro that reports its value without moving it.
    /// `inside` inserts any reporting calls that its sub-expressions, such as indices, need.
    pub fn record_borrowed(&mut self, place: &Expr, point: usize, inside: impl FnOnce(&mut Self)) {
        let opening = format!("(*crate::trace_seen!({point}, &");
        self.copy.before(place, opening);
        inside(self);
        self.copy.after(place, "))".into());
    }
}

impl Visit<'_> for Walk<'_, '_> {
    fn visit_expr(&mut self, code: &Expr) {
        match code {
            _ if is_plain(code, &self.parameters) => {}
            Expr::Block(_) | Expr::If(_) | Expr::Match(_) => self.result(code, Value::IsUsedHere),
            Expr::Return(syn::ExprReturn {
                expr: Some(value), ..
            }) => self.result(value, Value::IsTheAnswer),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => self.jump(code),
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. }) => self.looping(code, body),
            Expr::Closure(closure) => self.closure(closure, None),
            Expr::Assign(assign) => self.assignment(code, &assign.left, &assign.right),
            Expr::Binary(binary) => self.binary(code, binary),
            Expr::MethodCall(call) if call.method == "write_str" => {
                self.writing_to(&call.receiver);
                call.args.iter().for_each(|text| self.visit_expr(text));
            }
            Expr::MethodCall(call) if UNWRAPPING.iter().any(|name| call.method == name) => {
                self.visit_expr(&call.receiver)
            }
            Expr::MethodCall(call) => {
                self.call(code, Some(&call.receiver), &call.method, &call.args)
            }
            Expr::Call(call) => match &*call.func {
                Expr::Path(path) if !is_a_wrapper(code) => {
                    let name = &path.path.segments.last().expect("a path has a name").ident;
                    self.call(code, None, name, &call.args);
                }
                _ => visit::visit_expr_call(self, call),
            },
            Expr::Index(_) => {
                let heading = self.copy.heading(code);
                let point = self.named_point(code, Purpose::Reading, "", &heading);
                self.record_borrowed(code, point, |walk| {
                    walk.copy.points[point].label = walk.place(code)
                });
            }
            Expr::Reference(reference) => drop(self.place(&reference.expr)),
            Expr::Field(_) => drop(self.place(code)),
            // An array's length and a `const` block are evaluated at compile time, so cannot be
            // recorded.
            Expr::Repeat(list) => self.visit_expr(&list.expr),
            Expr::Const(_) => {}
            _ => visit::visit_expr(self, code),
        }
    }

    fn visit_block(&mut self, block: &Block) {
        self.block(block, Value::IsUsedHere);
    }

    fn visit_macro(&mut self, used: &syn::Macro) {
        let Ok(arguments) = used.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            return;
        };
        let mut arguments = arguments.iter();
        match self.copy.text(&used.path).as_str() {
            "write" | "writeln" => {
                if let Some(destination) = arguments.next() {
                    self.writing_to(destination);
                }
            }
            "assert" => return arguments.take(1).for_each(|test| self.condition(test)),
            "format" => {}
            _ => return,
        }
        // A format macro only borrows its arguments. A named one, `width = 3`, parses as an
        // assignment but is not one, so it is skipped.
        for argument in arguments.filter(|arg| !matches!(arg, Expr::Assign(_))) {
            self.visit_expr(argument);
        }
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Guard(guarded) = pattern {
            self.condition(&guarded.guard);
        }
    }

    fn visit_type(&mut self, _: &Type) {}
}
