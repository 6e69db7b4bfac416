//! A walk through one function, which hands each kind of code to the module that records it.

use super::statements::Value;
use crate::trace::copy::RecordingCopy;
use crate::trace::sensor::{Purpose, Sensor};
use crate::trace::syntax::{is_a_wrapper, is_plain};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Pat, Token, Type};

/// These calls are not recorded, since the `Option` before them says all that there is to say.
const UNWRAPPING: [&str; 3] = ["unwrap", "unwrap_or", "expect"];

pub struct Walk<'c, 'a> {
    pub copy: &'c mut RecordingCopy<'a>,
    pub self_is_the_puzzle: bool,
    /// Variables that cannot be passed through a recording call: each may be a `&mut`.
    pub borrowed: Vec<String>,
    /// Variables that are declared without a value, and so may have none yet.
    pub unset: Vec<String>,
    /// Parameters that still hold what the call gave them.
    pub as_given: Vec<String>,
    /// Whether an answer here would be a closure's, and not the function's.
    pub is_in_a_closure: bool,
}

impl<'c, 'a> Walk<'c, 'a> {
    pub fn new(copy: &'c mut RecordingCopy<'a>, self_is_the_puzzle: bool) -> Self {
        Walk {
            copy,
            self_is_the_puzzle,
            borrowed: vec!["self".into()],
            unset: Vec::new(),
            as_given: Vec::new(),
            is_in_a_closure: false,
        }
    }

    /// Adds a sensor on the line where `code` starts, with no subject or heading. Gives its number.
    pub fn sensor(&mut self, code: &impl Spanned, purpose: Purpose) -> usize {
        self.named_sensor(code, purpose, "", "")
    }

    pub fn named_sensor(
        &mut self,
        code: &impl Spanned,
        purpose: Purpose,
        subject: &str,
        heading: &str,
    ) -> usize {
        self.copy.sensors.push(Sensor {
            line: self.copy.line(code),
            purpose,
            subject: subject.into(),
            heading: heading.into(),
            old: None,
        });
        self.copy.sensors.len() - 1
    }

    /// Records a value as it is moved. `inside` deals with its parts.
    pub fn seen(&mut self, value: &Expr, sensor: usize, inside: impl FnOnce(&mut Self)) {
        let opening = format!("(crate::trace_seen!({sensor}, ");
        self.copy.before(value, opening);
        inside(self);
        self.copy.after(value, "))".into());
    }

    /// Records what a place holds, without moving it. `inside` deals with its parts.
    pub fn peeked(&mut self, place: &Expr, sensor: usize, inside: impl FnOnce(&mut Self)) {
        let opening = format!("(*crate::trace_seen!({sensor}, &");
        self.copy.before(place, opening);
        inside(self);
        self.copy.after(place, "))".into());
    }
}

impl Visit<'_> for Walk<'_, '_> {
    fn visit_expr(&mut self, code: &Expr) {
        match code {
            _ if is_plain(code, &self.as_given) => {}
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
            Expr::MethodCall(call) if UNWRAPPING.iter().any(|it| call.method == it) => {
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
                let sensor = self.named_sensor(code, Purpose::Reading, "", &heading);
                self.peeked(code, sensor, |walk| {
                    walk.copy.sensors[sensor].subject = walk.place(code)
                });
            }
            Expr::Reference(reference) => drop(self.place(&reference.expr)),
            Expr::Field(_) => drop(self.place(code)),
            // What is worked out while compiling cannot be recorded.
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
            "write" | "writeln" => arguments
                .by_ref()
                .take(1)
                .for_each(|it| self.writing_to(it)),
            "assert" => return arguments.take(1).for_each(|it| self.condition(it)),
            "format" => {}
            _ => return,
        }
        // The arguments are only borrowed, and one may have a name.
        for argument in arguments.filter(|it| !matches!(it, Expr::Assign(_))) {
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
