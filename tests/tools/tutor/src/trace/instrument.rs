//! Walks a function, and chooses what the recording copy is to report of it.

use super::copy::{RECORDER, RecordingCopy, entering};
use super::sensor::{Purpose, slot};
use super::syntax::{
    bound_names, holds_a_let, is_a_wrapper, is_comparison, is_compound_assignment, is_fixed,
    is_place, is_plain, is_repeatable, is_silent, root_of, variable, variables_in,
};
use common::Step;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Ident, ImplItemFn, Local, Pat, Stmt, Token, Type};

/// In the order that the recorder sends them.
const FIELDS: [&str; 4] = ["board", "empty_row", "empty_column", "moves"];
const STEPS_THAT_CHANGE_FIELDS: [Step; 4] =
    [Step::Empty, Step::LegalMove, Step::AddAMove, Step::Reset];
/// After one of these, its receiver is gone.
const CONSUMING_METHODS: [&str; 3] = ["for_each", "unwrap", "expect"];

pub struct Instrument<'c, 'a> {
    copy: &'c mut RecordingCopy<'a>,
    self_is_the_puzzle: bool,
    /// Variables that cannot be passed through a recording call: each may be a `&mut`.
    borrowed: Vec<String>,
    /// Variables that are declared without a value, and so may have none yet.
    unset: Vec<String>,
    /// Parameters that still hold what the call gave them.
    as_given: Vec<String>,
}

/// What becomes of a block's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    IsTheAnswer,
    IsUsedHere,
}

impl<'c, 'a> Instrument<'c, 'a> {
    pub fn function(
        copy: &'c mut RecordingCopy<'a>,
        function: &ImplItemFn,
        self_is_the_puzzle: bool,
    ) {
        let mut walk = Instrument {
            copy,
            self_is_the_puzzle,
            borrowed: vec!["self".into()],
            unset: Vec::new(),
            as_given: Vec::new(),
        };
        walk.enter_function(&function.sig, &function.block);
    }

    fn enter_function(&mut self, header: &syn::Signature, body: &Block) {
        if header.constness.is_some() {
            return;
        }
        let mut opening = entering(self.copy.sensor(&header.ident, Purpose::Function));
        for parameter in &header.inputs {
            if let FnArg::Typed(typed) = parameter {
                if let Type::Reference(_) = *typed.ty {
                    self.borrowed.push(self.copy.text(&typed.pat));
                }
                opening += &self.bindings(&typed.pat);
                self.as_given.push(self.copy.text(&typed.pat));
            }
        }
        self.copy.after(&body.brace_token.span.open(), opening);
        self.block(body, Value::IsTheAnswer);
    }

    /// Statements that show each variable of a pattern.
    fn bindings(&mut self, pattern: &Pat) -> String {
        let mut statements = String::new();
        for name in bound_names(pattern).into_iter().map(|name| &name.ident) {
            self.as_given.retain(|given| name != given);
            let sensor = self
                .copy
                .sensor_of(name, Purpose::Binding, &name.to_string());
            statements += &self.copy.showing(name, sensor);
        }
        statements
    }

    fn block(&mut self, block: &Block, value: Value) {
        for (index, statement) in block.stmts.iter().enumerate() {
            if !matches!(statement, Stmt::Item(_)) {
                let reaching = self.copy.reaching(statement, Purpose::Statement);
                self.copy.before(statement, reaching);
            }
            match statement {
                Stmt::Expr(last, None) if index + 1 == block.stmts.len() => {
                    self.result(last, value)
                }
                Stmt::Expr(Expr::MethodCall(call), Some(_)) => self.call_statement(statement, call),
                Stmt::Local(local) => self.declaration(local),
                Stmt::Item(syn::Item::Fn(helper)) => {
                    self.enter_function(&helper.sig, &helper.block)
                }
                Stmt::Item(_) => {}
                _ => self.visit_stmt(statement),
            }
        }
    }

    fn declaration(&mut self, local: &Local) {
        let names = bound_names(&local.pat)
            .into_iter()
            .map(|name| name.ident.to_string());
        let Some(start) = &local.init else {
            return self.unset.extend(names);
        };
        if let Expr::Reference(_) = *start.expr {
            self.borrowed.extend(names);
        }
        self.visit_local_init(start);
        let bindings = self.bindings(&local.pat);
        // `None` or `Vec::new()` has no type yet, and the line itself says what it holds.
        if !is_fixed(&start.expr) {
            self.copy.after(local, bindings);
        }
    }

    /// `list.swap(a, b);` is there for what it does to `list`.
    fn call_statement(&mut self, statement: &Stmt, call: &syn::ExprMethodCall) {
        self.visit_stmt(statement);
        let changed = root_of(&call.receiver)
            .filter(|_| !CONSUMING_METHODS.iter().any(|it| call.method == it));
        if let Some(place) = changed {
            let name = self.place(place);
            let showing = self.reading_back(place, &name, None);
            self.copy.after(statement, showing);
        }
    }

    /// The value that a block ends with.
    fn result(&mut self, last: &Expr, value: Value) {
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
                    let opening =
                        self.copy.reaching(&arm.pat, Purpose::Statement) + &self.bindings(&arm.pat);
                    self.in_a_block(&arm.body, opening, value);
                }
            }
            // A value that takes several lines to work out belongs to none of them.
            _ if value == Value::IsTheAnswer
                && is_silent(last)
                && self.copy.is_on_one_line(last) =>
            {
                let sensor = self.copy.sensor(last, Purpose::Answer);
                self.seen(last, sensor, |walk| walk.visit_expr(last));
            }
            _ => self.visit_expr(last),
        }
    }

    fn in_a_block(&mut self, body: &Expr, opening: String, value: Value) {
        self.copy.before(body, format!("{{ {opening}"));
        self.result(body, value);
        self.copy.after(body, " }".into());
    }

    /// That of an `if` or a `while`, which leads into `body`.
    fn whole_condition(&mut self, condition: &Expr, body: &Block) {
        if holds_a_let(condition) || is_fixed(condition) || !self.copy.is_on_one_line(condition) {
            self.condition(condition);
        } else {
            let sensor = self.copy.sensor(condition, Purpose::Condition);
            self.seen(condition, sensor, |walk| walk.condition(condition));
        }
        if let Expr::Let(binding) = condition {
            let bindings = self.bindings(&binding.pat);
            self.copy.after(&body.brace_token.span.open(), bindings);
        }
    }

    /// Comparisons and calls speak for themselves, so this is for the variables in a condition.
    fn condition(&mut self, condition: &Expr) {
        let text = self.copy.text(condition);
        match condition {
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Let(inner) => self.condition(&inner.expr),
            Expr::Unary(inner) => self.condition(&inner.expr),
            Expr::Path(_) | Expr::Field(_)
                if !is_plain(condition, &self.as_given) && text != "self" =>
            {
                let sensor = self.copy.sensor_of(condition, Purpose::Reading, &text);
                self.peeked(condition, sensor, |_| {});
            }
            _ => self.visit_expr(condition),
        }
    }

    fn looping(&mut self, whole: &Expr, body: &Block) {
        let sensor = self.copy.sensor(whole, Purpose::Loop);
        let next = format!("{RECORDER}::turn({sensor})");
        let mut opening = self.copy.reaching(whole, Purpose::Turn);
        self.copy.before(whole, format!("{{ {}", entering(sensor)));
        match whole {
            Expr::While(looping) => {
                self.copy.sensors[sensor].subject = variables_in(&looping.cond).join(" ");
                self.copy.before(&looping.cond, format!("{next} && "));
                self.whole_condition(&looping.cond, body);
            }
            Expr::ForLoop(syn::ExprForLoop {
                expr: list, pat, ..
            }) => {
                if matches!(**list, Expr::Range(_)) && !is_fixed(list) {
                    let sensor = self.copy.sensor_of(list, Purpose::Reading, "the range");
                    self.seen(list, sensor, |walk| walk.visit_expr(list));
                } else {
                    self.visit_expr(list);
                }
                opening = format!("{next}; {opening}{}", self.bindings(pat));
            }
            _ => opening = format!("{next}; {opening}"),
        }
        self.copy.after(&body.brace_token.span.open(), opening);
        self.block(body, Value::IsUsedHere);
        self.copy.after(whole, " }".into());
    }

    /// Each place is read back afterwards, where that is safe.
    fn assignment(&mut self, whole: &Expr, target: &Expr, value: &Expr) {
        let places = match target {
            Expr::Tuple(parts) => Vec::from_iter(&parts.elems),
            _ => vec![target],
        };
        let (mut before, mut after, mut olds) = (String::new(), String::new(), Vec::new());
        for place in &places {
            // An element is not read before, since that could panic too soon.
            let has_a_value = root_of(place).is_some_and(|root| std::ptr::eq(root, *place))
                && !self.unset.contains(&self.copy.text(place));
            let old = has_a_value.then(|| self.copy.sensor(place, Purpose::Operand));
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
        let text = self.copy.text(place);
        let is_a_field = self.self_is_the_puzzle && (text.starts_with("self.") || text == "*self");
        let purpose = if is_a_field {
            Purpose::FieldStore
        } else {
            Purpose::Store
        };
        let sensor = self.copy.sensor_of(place, purpose, name);
        self.copy.sensors[sensor].old = old;
        self.copy.showing(place, sensor)
    }

    /// Records the indices of a place without reading it, and gives its name: `board[1][2]`.
    fn place(&mut self, place: &Expr) -> String {
        match place {
            Expr::Field(field) if variable(&field.base).as_deref() == Some("self") => {
                self.copy.text(&field.member)
            }
            Expr::Field(field) => format!(
                "{}.{}",
                self.place(&field.base),
                self.copy.text(&field.member)
            ),
            Expr::Index(indexing) => {
                let list = self.place(&indexing.expr);
                let sensor = self.copy.sensor(&indexing.index, Purpose::Attempt);
                let name = format!("{list}[{}]", slot(sensor));
                self.copy.sensors[sensor].subject = name.clone();
                self.seen(&indexing.index, sensor, |walk| {
                    walk.visit_expr(&indexing.index)
                });
                name
            }
            _ if is_place(place) && is_repeatable(place) => self.copy.text(place),
            _ => {
                self.visit_expr(place);
                "..".into()
            }
        }
    }

    /// Gives what stands for the operand in another sensor's words.
    fn operand(&mut self, operand: &Expr) -> String {
        if let Expr::Closure(_) = operand {
            self.visit_expr(operand);
            return "..".into();
        }
        if is_fixed(operand) || variable(operand).is_some_and(|name| self.borrowed.contains(&name))
        {
            return self.copy.text(operand);
        }
        let sensor = self.copy.sensor(operand, Purpose::Operand);
        self.seen(operand, sensor, |walk| walk.visit_expr(operand));
        slot(sensor)
    }

    /// A comparison only borrows its sides.
    fn side(&mut self, side: &Expr) -> String {
        if !is_place(side) || is_fixed(side) {
            return self.operand(side);
        }
        let sensor = self.copy.sensor(side, Purpose::Operand);
        self.peeked(side, sensor, |walk| walk.visit_expr(side));
        slot(sensor)
    }

    fn binary(&mut self, whole: &Expr, binary: &syn::ExprBinary) {
        let (left, right, sign) = (&*binary.left, &*binary.right, self.copy.text(&binary.op));
        if is_compound_assignment(&binary.op) {
            self.assignment(whole, left, right);
        } else if is_comparison(&binary.op) {
            let is_known = |side: &Expr| {
                is_plain(side, &self.as_given)
                    || matches!(side, Expr::Index(_) | Expr::MethodCall(_) | Expr::Call(_))
                        && !is_a_wrapper(side)
            };
            if is_known(left) && is_known(right) {
                return visit::visit_expr_binary(self, binary);
            }
            let sensor = self.copy.sensor(&binary.op, Purpose::Reading);
            self.seen(whole, sensor, |walk| {
                let subject = format!("{} {sign} {}", walk.side(left), walk.side(right));
                walk.copy.sensors[sensor].subject = subject;
            });
        } else if let BinOp::And(_) | BinOp::Or(_) = binary.op {
            self.condition(left);
            self.condition(right);
        } else {
            let first_sensor = self.copy.sensors.len();
            let left = self.operand(left);
            let last_sensor = if is_fixed(right) {
                first_sensor
            } else {
                self.copy.sensors.len()
            };
            let words = format!("{left} {sign} {}", self.operand(right));
            // The operand that is worked out last is the one that reports just before a panic.
            if let Some(sensor) = self
                .copy
                .sensors
                .get_mut(last_sensor)
                .filter(|sensor| sensor.purpose == Purpose::Operand)
            {
                (sensor.purpose, sensor.subject) = (Purpose::Attempt, words);
            }
        }
    }

    fn call(
        &mut self,
        whole: &Expr,
        receiver: Option<&Expr>,
        name: &Ident,
        arguments: &Punctuated<Expr, Token![,]>,
    ) {
        let outline = &self.copy.source.outline;
        let is_own =
            outline.has(&["fn", &name.to_string()]) || outline.has(&["let", &name.to_string()]);
        let purpose = if is_own {
            Purpose::OwnCall
        } else {
            Purpose::LibraryCall
        };
        let sensor = self.copy.sensor(name, purpose);
        let changes_fields = self.self_is_the_puzzle
            && receiver.and_then(variable).as_deref() == Some("self")
            && STEPS_THAT_CHANGE_FIELDS
                .iter()
                .any(|step| name == step.method());
        let watching = changes_fields.then(|| self.watching_the_fields(name));
        let (before, after) = watching.unwrap_or_default();
        self.copy.before(whole, before);
        self.seen(whole, sensor, |walk| {
            receiver.map(|receiver| walk.place(receiver));
            let arguments: Vec<String> = arguments.iter().map(|it| walk.operand(it)).collect();
            walk.copy.sensors[sensor].subject = format!("{name}({})", arguments.join(", "));
        });
        self.copy.after(whole, after);
    }

    /// What goes before and after a call that takes all of `self`, so that nothing else can have it.
    fn watching_the_fields(&mut self, call: &Ident) -> (String, String) {
        let olds = FIELDS.map(|_| self.copy.sensor(call, Purpose::Operand));
        let news = FIELDS.map(|field| self.copy.sensor_of(call, Purpose::FieldAfterACall, field));
        for (old, new) in olds.into_iter().zip(news) {
            self.copy.sensors[new].old = Some(old);
        }
        (
            format!(
                "({{ {RECORDER}::fields({}, &self); let trace_answer = ",
                olds[0]
            ),
            format!("; {RECORDER}::fields({}, &self); trace_answer }})", news[0]),
        )
    }

    fn tee(&mut self, destination: &Expr) {
        let sensor = self.copy.sensor(destination, Purpose::Writing);
        self.copy.before(destination, "(".into());
        self.copy
            .after(destination, format!(").trace_tee({sensor})"));
    }

    /// Records a value as it is moved. `inside` deals with its parts.
    fn seen(&mut self, value: &Expr, sensor: usize, inside: impl FnOnce(&mut Self)) {
        self.copy
            .before(value, format!("(crate::trace_seen!({sensor}, "));
        inside(self);
        self.copy.after(value, "))".into());
    }

    /// Likewise, but it is only read.
    fn peeked(&mut self, place: &Expr, sensor: usize, inside: impl FnOnce(&mut Self)) {
        self.copy
            .before(place, format!("(*crate::trace_peek!({sensor}, "));
        inside(self);
        self.copy.after(place, "))".into());
    }
}

impl Visit<'_> for Instrument<'_, '_> {
    fn visit_expr(&mut self, code: &Expr) {
        match code {
            _ if is_plain(code, &self.as_given) => {}
            Expr::Block(_) | Expr::If(_) | Expr::Match(_) => self.result(code, Value::IsUsedHere),
            Expr::Return(syn::ExprReturn {
                expr: Some(value), ..
            }) => self.result(value, Value::IsTheAnswer),
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. }) => self.looping(code, body),
            Expr::Closure(closure) => {
                let mut opening = entering(self.copy.sensor(code, Purpose::Closure));
                opening.extend(closure.inputs.iter().map(|input| self.bindings(input)));
                self.in_a_block(&closure.body, opening, Value::IsTheAnswer);
            }
            Expr::Assign(assign) => self.assignment(code, &assign.left, &assign.right),
            Expr::Binary(binary) => self.binary(code, binary),
            Expr::MethodCall(call) if call.method == "write_str" => {
                self.tee(&call.receiver);
                call.args.iter().for_each(|text| self.visit_expr(text));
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
                let sensor = self.copy.sensor(code, Purpose::Reading);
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
        let name = self.copy.text(&used.path);
        let Ok(arguments) = used.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            return;
        };
        let mut arguments = arguments.iter();
        match name.as_str() {
            "write" | "writeln" => arguments.next().into_iter().for_each(|it| self.tee(it)),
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
