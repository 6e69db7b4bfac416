//! Inserts the calls that report the control flow of a student's code: functions, statements,
//! branches, loops and returned values.

use super::walk::Walk;
use crate::trace::copy::{entering, reaching};
use crate::trace::syntax::{
    bound_names, has_a_value, holds_a_let, is_literal, reports_itself, variables_in,
};
use crate::trace::tracepoint::Purpose;
use syn::visit::{self, Visit};
use syn::{Block, Expr, FnArg, Stmt, Type};

/// A condition with more characters than this is too long to head its column in the table of a
/// loop's values. The heading is then like "line 12 test".
const LONGEST_CONDITION: usize = 18;

/// What becomes of the value that a block ends with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// The function or closure returns the value, so the student is shown it after the words "gives
    /// back".
    IsTheAnswer,
    /// The code around the block uses the value, or drops it.
    IsUsedHere,
}

impl Walk<'_, '_> {
    pub fn function(&mut self, header: &syn::Signature, body: &Block) {
        let mut opening = self.entering_a_function(&header.ident);
        for parameter in &header.inputs {
            if let FnArg::Typed(typed) = parameter {
                if let Type::Reference(_) = *typed.ty {
                    self.borrowed.push(self.copy.text(&typed.pat));
                }
                opening += &self.bindings(bound_names(&typed.pat), Purpose::Parameter);
                self.parameters.push(self.copy.text(&typed.pat));
            }
        }
        self.copy.after(&body.brace_token.span.open(), opening);
        self.block(body, Value::IsTheAnswer);
    }

    fn entering_a_function(&mut self, name: &syn::Ident) -> String {
        let text = name.to_string();
        entering(self.named_point(name, Purpose::Function, &text, ""))
    }

    /// Records a closure. One that a `let` gives a `name` is shown like a helper function. Any
    /// other, such as the argument of `map`, is shown like the body of a loop.
    pub fn closure(&mut self, closure: &syn::ExprClosure, name: Option<&syn::Ident>) {
        let (mut opening, purpose) = match name {
            Some(name) => (self.entering_a_function(name), Purpose::Parameter),
            None => {
                let point = self.point(closure, Purpose::Closure);
                (entering(point), Purpose::LoopVariable)
            }
        };
        for input in &closure.inputs {
            opening += &self.bindings(bound_names(input), purpose);
        }
        let was_in_a_closure = std::mem::replace(&mut self.is_in_a_closure, name.is_none());
        self.in_a_block(&closure.body, opening, Value::IsTheAnswer);
        self.is_in_a_closure = was_in_a_closure;
    }

    pub fn block(&mut self, block: &Block, value: Value) {
        for (index, statement) in block.stmts.iter().enumerate() {
            if !matches!(statement, Stmt::Item(_)) {
                let point = self.point(statement, Purpose::Statement);
                self.copy.before(statement, reaching(point));
            }
            match statement {
                Stmt::Expr(last, None) if index + 1 == block.stmts.len() => {
                    self.result(last, value)
                }
                Stmt::Expr(Expr::MethodCall(call), Some(_)) => self.call_statement(statement, call),
                Stmt::Local(local) => self.declaration(local),
                Stmt::Item(syn::Item::Fn(helper)) if helper.sig.constness.is_none() => {
                    self.function(&helper.sig, &helper.block)
                }
                Stmt::Item(_) => {}
                _ => self.visit_stmt(statement),
            }
        }
    }

    /// Records the expression that a block ends with, following each branch of an `if` or a
    /// `match`.
    pub fn result(&mut self, last: &Expr, value: Value) {
        match last {
            Expr::Block(inner) => self.block(&inner.block, value),
            Expr::If(choice) => {
                self.whole_condition(&choice.cond, &choice.then_branch);
                self.block(&choice.then_branch, value);
                if let Some((_, otherwise)) = &choice.else_branch {
                    self.result(otherwise, value);
                }
            }
            Expr::Match(choice) => {
                self.condition(&choice.expr);
                for arm in &choice.arms {
                    self.visit_pat(&arm.pat);
                    let opening = reaching(self.point(&arm.pat, Purpose::Statement))
                        + &self.bindings(bound_names(&arm.pat), Purpose::Binding);
                    self.in_a_block(&arm.body, opening, value);
                }
            }
            // A returned expression that spans several lines has no one line to show its value
            // beside.
            _ if value == Value::IsTheAnswer
                && has_a_value(last)
                && self.copy.is_on_one_line(last) =>
            {
                let (label, heading) = if self.is_in_a_closure {
                    (
                        "the closure gives",
                        format!("line {} gives", self.copy.line(last)),
                    )
                } else {
                    ("gives back", "gives back".into())
                };
                let point = self.named_point(last, Purpose::Answer, label, &heading);
                self.record_moved(last, point, |walk| walk.visit_expr(last));
            }
            _ => self.visit_expr(last),
        }
    }

    fn in_a_block(&mut self, body: &Expr, opening: String, value: Value) {
        self.copy.before(body, format!("{{ {opening}"));
        self.result(body, value);
        self.copy.after(body, " }".into());
    }

    /// Records the condition of an `if` or a `while`, which leads into `body`.
    fn whole_condition(&mut self, condition: &Expr, body: &Block) {
        if holds_a_let(condition) || is_literal(condition) {
            self.condition(condition);
        } else {
            let mut heading = self.copy.heading(condition);
            if reports_itself(condition) {
                heading.clear();
            } else if heading.len() > LONGEST_CONDITION {
                heading = format!("line {} test", self.copy.line(condition));
            }
            let is_on_one_line = self.copy.is_on_one_line(condition);
            let label = if is_on_one_line { "" } else { "the whole test" };
            let point = self.named_point(condition, Purpose::Condition, label, &heading);
            self.record_moved(condition, point, |walk| walk.condition(condition));
        }
        if let Expr::Let(binding) = condition {
            let bindings = self.bindings(bound_names(&binding.pat), Purpose::Binding);
            self.copy.after(&body.brace_token.span.open(), bindings);
        }
    }

    pub fn looping(&mut self, whole: &Expr, body: &Block) {
        let point = self.point(whole, Purpose::Loop);
        self.copy.before(whole, format!("{{ {}", entering(point)));
        let mut turn = entering(self.point(whole, Purpose::Turn));
        if let Expr::While(syn::ExprWhile { cond: test, .. }) = whole {
            // The condition must be recorded as part of each iteration, so the loop is rewritten as
            // `while true { REPORT_THE_TURN; if CONDITION { BODY } else { break } }`.
            turn += &self.bindings(variables_in(test), Purpose::LoopVariable);
            self.copy.before(test, format!("true {{ {turn} if "));
            self.whole_condition(test, body);
            self.block(body, Value::IsUsedHere);
            let last_test = reaching(self.point(whole, Purpose::LastTest));
            let closing = format!(" else {{ {last_test} break }} }}");
            self.copy.after(body, closing);
        } else {
            if let Expr::ForLoop(looping) = whole {
                self.items_of_a_loop(&looping.expr);
                turn += &self.bindings(bound_names(&looping.pat), Purpose::LoopVariable);
            }
            self.copy.after(&body.brace_token.span.open(), turn);
            self.block(body, Value::IsUsedHere);
        }
        self.copy.after(whole, " }".into());
    }

    fn items_of_a_loop(&mut self, items: &Expr) {
        if !matches!(items, Expr::Range(_)) || is_literal(items) {
            return self.visit_expr(items);
        }
        let heading = self.copy.heading(items);
        let point = self.named_point(items, Purpose::Reading, "the range", &heading);
        self.record_moved(items, point, |walk| walk.visit_expr(items));
    }

    /// Records a `break`, a `continue` or a `return` with no value.
    pub fn jump(&mut self, jump: &Expr) {
        let words = self.copy.heading(jump);
        let point = self.named_point(jump, Purpose::Jump, &words, "then");
        self.copy.before(jump, format!("{{ {}", reaching(point)));
        visit::visit_expr(self, jump);
        self.copy.after(jump, " }".into());
    }
}
