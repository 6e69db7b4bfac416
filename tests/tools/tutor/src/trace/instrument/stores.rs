//! Records what the code changed: variables, fields, and the text that it wrote.

use super::walk::Walk;
use crate::trace::copy::RECORDER;
use crate::trace::sensor::Purpose;
use crate::trace::syntax::{bound_names, is_fixed, is_repeatable, root_of};
use syn::visit::Visit;
use syn::{Expr, Ident, Local, Stmt};

/// In the order that the recorder sends them.
const FIELDS: [&str; 4] = ["board", "empty_row", "empty_column", "moves"];
/// After one of these, its receiver is gone.
const CONSUMING_METHODS: [&str; 3] = ["for_each", "unwrap", "expect"];

impl Walk<'_, '_> {
    /// Statements that report each of these variables.
    pub fn bindings(&mut self, names: Vec<&Ident>, purpose: Purpose) -> String {
        let mut statements = String::new();
        for name in names {
            let text = name.to_string();
            self.as_given.retain(|given| *given != text);
            let sensor = self.named_sensor(name, purpose, &text, &text);
            statements += &self.copy.showing(name, sensor);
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
        // `None` or `Vec::new()` has no type yet, and the line itself says what it holds.
        if !is_fixed(&start.expr) {
            self.copy.after(local, bindings);
        }
    }

    /// `list.swap(a, b);` is there for what it does to `list`.
    pub fn call_statement(&mut self, statement: &Stmt, call: &syn::ExprMethodCall) {
        let changed = root_of(&call.receiver)
            .filter(|_| !CONSUMING_METHODS.iter().any(|it| call.method == it));
        let Some(place) = changed else {
            return self.visit_stmt(statement);
        };
        let old = self.sensor(place, Purpose::Operand);
        let showing = self.copy.showing(place, old);
        self.copy.before(statement, showing);
        self.visit_stmt(statement);
        let name = self.place(place);
        let showing = self.reading_back(place, &name, Some(old));
        self.copy.after(statement, showing);
    }

    /// Each place that is assigned to is read back afterwards, where that is safe.
    pub fn assignment(&mut self, whole: &Expr, target: &Expr, value: &Expr) {
        let places = match target {
            Expr::Tuple(parts) => parts.elems.iter().collect(),
            _ => vec![target],
        };
        let (mut before, mut after, mut olds) = (String::new(), String::new(), Vec::new());
        for place in &places {
            // An element is not read before, since that could panic too soon.
            let has_a_value = root_of(place).is_some_and(|root| std::ptr::eq(root, *place))
                && !self.unset.contains(&self.copy.text(place));
            let old = has_a_value.then(|| self.sensor(place, Purpose::Operand));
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
        let sensor = self.named_sensor(place, Purpose::Store, name, &heading);
        self.copy.sensors[sensor].old = old;
        self.copy.showing(place, sensor)
    }

    /// What goes before and after a call that takes all of `self`, so that nothing else can have it.
    pub fn watching_the_fields(&mut self, call: &Ident) -> (String, String) {
        let purpose = Purpose::FieldAfterACall;
        let olds = FIELDS.map(|_| self.sensor(call, Purpose::Operand));
        let news = FIELDS.map(|field| self.named_sensor(call, purpose, field, ""));
        for (old, new) in olds.into_iter().zip(news) {
            self.copy.sensors[new].old = Some(old);
        }
        let [before, after] =
            [olds, news].map(|it| format!("{RECORDER}::fields({}, &self)", it[0]));
        (
            format!("({{ {before}; let trace_answer = "),
            format!("; {after}; trace_answer }})"),
        )
    }

    /// Records the text that a `write!` sends to this destination.
    pub fn writing_to(&mut self, destination: &Expr) {
        let sensor = self.named_sensor(destination, Purpose::Writing, "writes", "writes");
        self.copy.before(destination, "(".into());
        let closing = format!(").trace_tee({sensor})");
        self.copy.after(destination, closing);
    }
}
