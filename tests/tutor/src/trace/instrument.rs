//! Walks a function, and chooses what the recording copy is to report of it.

use super::copy::{RECORDER, RecordingCopy, entering};
use super::sensor::{Purpose, slot};
use super::syntax::{
    bound_names, is_a_wrapper, is_comparison, is_compound_assignment, is_fixed, is_place,
    is_repeatable, is_silent, variable, variables_in,
};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Ident, ImplItemFn, Local, Pat, Stmt, Token, Type};

pub struct Instrument<'c, 'a> {
    copy: &'c mut RecordingCopy<'a>,
    /// Variables that cannot be passed through a recording call: each may be a `&mut`.
    borrowed: Vec<String>,
    /// Variables that are declared without a value, and so may have none yet.
    unset: Vec<String>,
    mutable: Vec<String>,
}

impl<'c, 'a> Instrument<'c, 'a> {
    pub fn function(copy: &'c mut RecordingCopy<'a>, function: &ImplItemFn, watches_self: bool) {
        let mut walk = Instrument {
            copy,
            borrowed: vec!["self".into()],
            unset: Vec::new(),
            mutable: Vec::new(),
        };
        walk.enter_function(&function.sig, &function.block, watches_self);
    }

    fn enter_function(&mut self, header: &syn::Signature, body: &Block, watches_self: bool) {
        if header.constness.is_some() {
            return;
        }
        let mut opening = entering(self.copy.sensor(&header.ident, Purpose::Function));
        for parameter in &header.inputs {
            match parameter {
                FnArg::Receiver(_) if watches_self => {
                    opening += &format!("{RECORDER}::watch(&self); ")
                }
                FnArg::Receiver(_) => {}
                FnArg::Typed(typed) => {
                    if let Type::Reference(_) = *typed.ty {
                        self.borrowed.push(self.copy.text(&typed.pat));
                    }
                    opening += &self.bindings(&typed.pat);
                }
            }
        }
        self.copy.after(&body.brace_token.span.open(), opening);
        self.block(body, Some("gives back "));
    }

    /// Statements that show each variable of a pattern.
    fn bindings(&mut self, pattern: &Pat) -> String {
        let mut statements = String::new();
        for name in bound_names(pattern) {
            if name.mutability.is_some() {
                self.mutable.push(name.ident.to_string());
            }
            statements += &self
                .copy
                .showing(&name.ident, &format!("{} = ", name.ident));
        }
        statements
    }

    /// `lead` is for the block's value, if that is an answer.
    fn block(&mut self, block: &Block, lead: Option<&str>) {
        for (index, statement) in block.stmts.iter().enumerate() {
            if !matches!(
                statement,
                Stmt::Item(_) | Stmt::Expr(Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_), _)
            ) {
                let reaching = self.copy.reaching(statement);
                self.copy.before(statement, reaching);
            }
            match statement {
                Stmt::Expr(value, None) if index + 1 == block.stmts.len() => {
                    self.result(value, lead)
                }
                Stmt::Expr(Expr::MethodCall(call), Some(_)) => self.call_statement(statement, call),
                Stmt::Local(local) => self.declaration(local),
                Stmt::Item(syn::Item::Fn(helper)) => {
                    self.enter_function(&helper.sig, &helper.block, false)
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
        let changed = variable(&call.receiver).filter(|name| self.mutable.contains(name));
        if let Some(name) = changed.filter(|_| call.method != "for_each") {
            let showing = self.copy.showing(&call.receiver, &format!("{name} = "));
            self.copy.after(statement, showing);
        }
    }

    /// The value that a function or a closure ends with.
    fn result(&mut self, value: &Expr, lead: Option<&str>) {
        match (value, lead) {
            (Expr::Block(inner), _) => self.block(&inner.block, lead),
            (Expr::If(choice), _) => {
                self.condition(&choice.cond);
                self.open_with_bindings(&choice.cond, &choice.then_branch);
                self.block(&choice.then_branch, lead);
                if let Some((_, otherwise)) = &choice.else_branch {
                    self.result(otherwise, lead);
                }
            }
            (Expr::Match(choice), _) => {
                self.condition(&choice.expr);
                for arm in &choice.arms {
                    self.visit_pat(&arm.pat);
                    let opening = self.copy.reaching(&arm.pat) + &self.bindings(&arm.pat);
                    self.in_a_block(&arm.body, opening, lead);
                }
            }
            (_, Some(lead)) if is_silent(value) => {
                let sensor = self.copy.sensor(value, Purpose::Point);
                self.copy.say(sensor, lead);
                self.seen(value, sensor, |walk| walk.visit_expr(value));
            }
            _ => self.visit_expr(value),
        }
    }

    fn in_a_block(&mut self, body: &Expr, opening: String, lead: Option<&str>) {
        self.copy.before(body, format!("{{ {opening}"));
        self.result(body, lead);
        self.copy.after(body, " }".into());
    }

    /// Comparisons and calls speak for themselves, so this is for the variables in a condition.
    fn condition(&mut self, condition: &Expr) {
        match condition {
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Let(inner) => self.condition(&inner.expr),
            Expr::Unary(inner) => self.condition(&inner.expr),
            Expr::Path(_) | Expr::Field(_)
                if !is_fixed(condition)
                    && !matches!(self.copy.text(condition).as_str(), "self") =>
            {
                let sensor = self.copy.sensor(condition, Purpose::Point);
                self.copy
                    .say(sensor, &format!("{} is ", self.copy.text(condition)));
                self.peeked(condition, sensor, |_| {});
            }
            _ => self.visit_expr(condition),
        }
    }

    fn open_with_bindings(&mut self, condition: &Expr, block: &Block) {
        if let Expr::Let(binding) = condition {
            let bindings = self.bindings(&binding.pat);
            self.copy.after(&block.brace_token.span.open(), bindings);
        }
    }

    fn looping(&mut self, whole: &Expr, body: &Block) {
        let sensor = self.copy.sensor(whole, Purpose::Loop);
        let turn = format!("{RECORDER}::turn({sensor})");
        self.copy.before(whole, format!("{{ {}", entering(sensor)));
        match whole {
            Expr::While(looping) => {
                self.copy.sensors[sensor].words = variables_in(&looping.cond).join(" ");
                self.copy.before(&looping.cond, format!("{turn} && "));
                self.condition(&looping.cond);
                self.open_with_bindings(&looping.cond, body);
            }
            Expr::ForLoop(looping) => {
                self.visit_expr(&looping.expr);
                let opening = format!("{turn}; {}", self.bindings(&looping.pat));
                self.copy.after(&body.brace_token.span.open(), opening);
            }
            _ => self
                .copy
                .after(&body.brace_token.span.open(), format!("{turn}; ")),
        }
        self.block(body, None);
        self.copy.after(whole, " }".into());
    }

    /// The place is read back afterwards, where that is safe.
    fn assignment(&mut self, whole: &Expr, place: &Expr, value: &Expr) {
        let text = self.copy.text(place);
        let is_read_back = is_repeatable(place) && text != "*self";
        let has_old_value = variable(place).is_some_and(|name| !self.unset.contains(&name));
        let old = self.copy.sensor(place, Purpose::Operand);
        let reading = format!("crate::trace_peek!({old}, {text}); ");
        self.copy.before(
            whole,
            format!("{{ {}", if has_old_value { &reading } else { "" }),
        );
        let name = self.place(place);
        self.visit_expr(value);
        let reading_back = match (is_read_back, has_old_value) {
            (true, true) => self
                .copy
                .showing(place, &format!("{name}: {} -> ", slot(old))),
            (true, false) => self.copy.showing(place, &format!("{name} = ")),
            (false, _) => String::new(),
        };
        self.copy.after(whole, format!("; {reading_back}}}"));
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
                let sensor = self.copy.sensor(&indexing.index, Purpose::Point);
                let name = format!("{list}[{}]", slot(sensor));
                self.copy.sensors[sensor].words = name.clone();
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
            let sensor = self.copy.sensor(&binary.op, Purpose::Point);
            self.seen(whole, sensor, |walk| {
                let lead = format!("{} {sign} {} is ", walk.side(left), walk.side(right));
                walk.copy.say(sensor, &lead);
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
                (sensor.purpose, sensor.words) = (Purpose::Sum, words);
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
        let sensor = self.copy.sensor(
            name,
            if is_own {
                Purpose::OwnCall
            } else {
                Purpose::LibraryCall
            },
        );
        self.seen(whole, sensor, |walk| {
            receiver.map(|receiver| walk.place(receiver));
            let arguments: Vec<String> = arguments.iter().map(|it| walk.operand(it)).collect();
            walk.copy
                .say(sensor, &format!("{name}({}) is ", arguments.join(", ")));
        });
    }

    fn tee(&mut self, destination: &Expr) {
        let sensor = self.copy.sensor(destination, Purpose::Writing);
        self.copy.say(sensor, "writes ");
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
            _ if is_fixed(code) => {}
            Expr::Block(_) | Expr::If(_) | Expr::Match(_) => self.result(code, None),
            Expr::Return(syn::ExprReturn {
                expr: Some(value), ..
            }) => self.result(value, Some("gives back ")),
            Expr::ForLoop(syn::ExprForLoop { body, .. })
            | Expr::While(syn::ExprWhile { body, .. })
            | Expr::Loop(syn::ExprLoop { body, .. }) => self.looping(code, body),
            Expr::Closure(closure) => {
                let mut opening = entering(self.copy.sensor(code, Purpose::Closure));
                opening.extend(closure.inputs.iter().map(|input| self.bindings(input)));
                self.in_a_block(&closure.body, opening, Some("gives "));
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
                let sensor = self.copy.sensor(code, Purpose::Point);
                self.peeked(code, sensor, |walk| {
                    let lead = format!("{} is ", walk.place(code));
                    walk.copy.say(sensor, &lead);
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
        self.block(block, None);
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
