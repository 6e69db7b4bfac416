//! Inserts the calls that report what a student's code changes: variables, fields, and text that it
//! writes.

use super::walk::Walk;
use crate::trace::copy::RECORDER;
use crate::trace::syntax::{bound_names, is_literal, is_repeatable, root_of};
use crate::trace::tracepoint::Purpose;
use syn::visit::Visit;
use syn::{Expr, Ident, Local, Stmt};

/// The puzzle's fields, in the order that the function `fields` in `recorder.rs` prints them.
const FIELDS: [&str; 4] = ["board", "empty_row", "empty_column", "moves"];
/// Methods that take their receiver by value, so that it cannot be read after the call.
const CONSUMING_METHODS: [&str; 3] = ["for_each", "unwrap", "expect"];

impl Walk<'_, '_> {
    /// Returns statements that report the values of these variables, for the caller to insert into
    /// the student's code. Each variable is added to the list of places that report.
    pub fn bindings(&mut self, names: Vec<&Ident>, purpose: Purpose) -> String {
        let mut statements = String::new();
        for name in names {
            let text = name.to_string();
            self.parameters.retain(|given| *given != text);
            let point = self.named_point(name, purpose, &text, &text);
            statements += &self.copy.showing(name, point);
        }
        statements
    }

    pub fn declaration(&mut self, local: &Local) {
        let names = bound_names(&local.pat);
        let texts = names.iter().map(|name| name.to_string());
        let Some(start) = &local.init else {
            return self.unset.extend(texts);
        };
        match &*start.expr {
            Expr::Closure(closure) => return self.closure(closure, names.first().copied()),
            Expr::Reference(_) => self.borrowed.extend(texts),
            _ => {}
        }
        self.visit_local_init(start);
        let bindings = self.bindings(names, Purpose::Binding);
        // A value such as `None` or `Vec::new()` is not reported: its type is not known yet, and
        // the line itself shows what the variable holds.
        if !is_literal(&start.expr) {
            self.copy.after(local, bindings);
        }
    }

    /// Records a method call that stands as a statement, such as `list.swap(a, b);`. Such a call is
    /// made to change `list`, so `list` is reported before and after it.
    pub fn call_statement(&mut self, statement: &Stmt, call: &syn::ExprMethodCall) {
        let changed = root_of(&call.receiver)
            .filter(|_| !CONSUMING_METHODS.iter().any(|name| call.method == name));
        let Some(place) = changed else {
            return self.visit_stmt(statement);
        };
        let old = self.point(place, Purpose::Operand);
        let showing = self.copy.showing(place, old);
        self.copy.before(statement, showing);
        self.visit_stmt(statement);
        let name = self.place(place);
        let showing = self.reading_back(place, &name, Some(old));
        self.copy.after(statement, showing);
    }

    /// Records an assignment, by reading its target back afterwards. A target that is not safe to
    /// evaluate twice, such as `list[next()]`, is not read back.
    pub fn assignment(&mut self, whole: &Expr, target: &Expr, value: &Expr) {
        let places = match target {
            Expr::Tuple(parts) => parts.elems.iter().collect(),
            _ => vec![target],
        };
        let (mut before, mut after, mut olds) = (String::new(), String::new(), Vec::new());
        for place in &places {
            // An array element's old value is not read, since a bad index would then panic earlier
            // than it does in the student's own code.
            let has_a_value = root_of(place).is_some_and(|root| std::ptr::eq(root, *place))
                && !self.unset.contains(&self.copy.text(place));
            let old = has_a_value.then(|| self.point(place, Purpose::Operand));
            before.extend(old.map(|old| self.copy.showing(place, old)));
            olds.push(old);
        }
        self.copy.before(whole, format!("{{ {before}"));
        for (place, old) in places.into_iter().zip(olds) {
            let name = self.place(place);
            if is_repeatable(place) {
                after += &self.reading_back(place, &name, old);
            }
        }
        self.visit_expr(value);
        self.copy.after(whole, format!("; {after}}}"));
    }

    fn reading_back(&mut self, place: &Expr, name: &str, old: Option<usize>) -> String {
        let heading = self.copy.heading(place);
        let point = self.named_point(place, Purpose::Store, name, &heading);
        self.copy.points[point].old = old;
        self.copy.showing(place, point)
    }

    /// Returns the code to insert before and after a call such as `self.reset(..)`, to report how
    /// it changes the four fields. The call borrows all of `self` mutably, so no other borrow can
    /// stop the fields being read there.
    pub fn watching_the_fields(&mut self, call: &Ident) -> (String, String) {
        let purpose = Purpose::FieldAfterACall;
        let olds = FIELDS.map(|_| self.point(call, Purpose::Operand));
        let news = FIELDS.map(|field| self.named_point(call, purpose, field, ""));
        for (old, new) in olds.into_iter().zip(news) {
            self.copy.points[new].old = Some(old);
        }
        let [before, after] =
            [olds, news].map(|points| format!("{RECORDER}::fields({}, &self)", points[0]));
        (
            format!("({{ {before}; let trace_answer = "),
            format!("; {after}; trace_answer }})"),
        )
    }

    /// Records the text that a `write!` sends to this destination.
    pub fn writing_to(&mut self, destination: &Expr) {
        let point = self.named_point(destination, Purpose::Writing, "writes", "writes");
        self.copy.before(destination, "(".into());
        let closing = format!(").trace_tee({point})");
        self.copy.after(destination, closing);
    }
}
