//! Questions about a piece of code that can be answered without knowing its types.

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Ident, Pat, PatIdent, UnOp};

fn is_a_variable(name: &Ident) -> bool {
    !name.to_string().starts_with(char::is_uppercase)
}

pub fn variable(code: &Expr) -> Option<String> {
    let Expr::Path(path) = code else { return None };
    let name = path.path.get_ident().filter(|name| is_a_variable(name));
    name.map(Ident::to_string)
}

/// Whether its text says its value, as with `3`, `None` and `Vec::new()`. A constant's does not.
pub fn is_fixed(code: &Expr) -> bool {
    match code {
        Expr::Lit(_) => true,
        Expr::Unary(inner) => is_fixed(&inner.expr),
        Expr::Reference(inner) => is_fixed(&inner.expr),
        Expr::Paren(inner) => is_fixed(&inner.expr),
        Expr::Repeat(list) => is_fixed(&list.expr),
        Expr::Array(list) => list.elems.iter().all(is_fixed),
        Expr::Tuple(parts) => parts.elems.iter().all(is_fixed),
        Expr::Range(range) => range
            .start
            .iter()
            .chain(&range.end)
            .all(|end| is_fixed(end)),
        Expr::Call(call) => is_fixed(&call.func) && call.args.iter().all(is_fixed),
        Expr::Macro(used) => used.mac.tokens.is_empty(),
        Expr::Path(path) => {
            let name = path.path.segments.last().map(|last| last.ident.to_string());
            variable(code).is_none() && name.is_some_and(|name| name.contains(char::is_lowercase))
        }
        _ => false,
    }
}

/// Whether a reader can work it out from the call and the constants, as with a bounds check.
pub fn is_plain(code: &Expr, parameters: &[String]) -> bool {
    let plain = |part: &Expr| is_plain(part, parameters);
    match code {
        Expr::Path(_) => variable(code).is_none_or(|name| parameters.contains(&name)),
        Expr::Unary(inner) => plain(&inner.expr),
        Expr::Reference(inner) => plain(&inner.expr),
        Expr::Paren(inner) => plain(&inner.expr),
        Expr::Binary(test) => {
            (is_comparison(&test.op) || matches!(test.op, BinOp::And(_) | BinOp::Or(_)))
                && plain(&test.left)
                && plain(&test.right)
        }
        Expr::MethodCall(call) => {
            call.method == "contains" && is_fixed(&call.receiver) && call.args.iter().all(plain)
        }
        _ => is_fixed(code),
    }
}

pub fn holds_a_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => holds_a_let(&both.left) || holds_a_let(&both.right),
        _ => matches!(condition, Expr::Let(_)),
    }
}

/// The variable, or the field of `self`, that a place is part of.
pub fn root_of(place: &Expr) -> Option<&Expr> {
    match place {
        Expr::Index(indexing) => root_of(&indexing.expr),
        Expr::Field(field) if variable(&field.base).as_deref() == Some("self") => Some(place),
        _ => variable(place).filter(|name| name != "self").map(|_| place),
    }
}

/// As `Some(n)` is.
pub fn is_a_wrapper(code: &Expr) -> bool {
    let Expr::Call(call) = code else { return false };
    matches!(&*call.func, Expr::Path(path) if path.path.get_ident().is_some_and(|name| !is_a_variable(name)))
}

/// Whether it has a value that neither its text nor a note of its own would show.
pub fn is_silent(code: &Expr) -> bool {
    match code {
        _ if is_fixed(code) => false,
        Expr::Binary(sum) => !is_compound_assignment(&sum.op),
        Expr::Path(_) | Expr::Field(_) | Expr::Unary(_) | Expr::Cast(_) => true,
        Expr::Tuple(_) | Expr::Array(_) | Expr::Paren(_) => true,
        Expr::MethodCall(call) => call.method == "contains",
        _ => is_a_wrapper(code),
    }
}

/// Whether it names somewhere that holds a value.
pub fn is_place(code: &Expr) -> bool {
    match code {
        Expr::Unary(inner) => matches!(inner.op, UnOp::Deref(_)),
        _ => matches!(code, Expr::Path(_) | Expr::Field(_) | Expr::Index(_)),
    }
}

/// Whether working it out a second time changes nothing.
pub fn is_repeatable(code: &Expr) -> bool {
    match code {
        Expr::Path(_) | Expr::Lit(_) => true,
        Expr::Field(field) => is_repeatable(&field.base),
        Expr::Unary(inner) => is_repeatable(&inner.expr),
        Expr::Cast(inner) => is_repeatable(&inner.expr),
        Expr::Paren(inner) => is_repeatable(&inner.expr),
        Expr::Index(indexing) => is_repeatable(&indexing.expr) && is_repeatable(&indexing.index),
        Expr::Binary(sum) => is_repeatable(&sum.left) && is_repeatable(&sum.right),
        _ => false,
    }
}

pub fn is_comparison(sign: &BinOp) -> bool {
    use BinOp::*;
    matches!(sign, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
}

pub fn is_compound_assignment(sign: &BinOp) -> bool {
    use BinOp::*;
    matches!(
        sign,
        AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_)
    ) || matches!(
        sign,
        BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_) | ShlAssign(_) | ShrAssign(_)
    )
}

/// The variables that some code declares, and those that it reads.
#[derive(Default)]
struct Variables<'a> {
    bound: Vec<&'a PatIdent>,
    read: Vec<String>,
}

impl<'a> Visit<'a> for Variables<'a> {
    fn visit_pat_ident(&mut self, name: &'a PatIdent) {
        if is_a_variable(&name.ident) && !self.bound.iter().any(|it| it.ident == name.ident) {
            self.bound.push(name);
        }
    }

    fn visit_pat_guard(&mut self, guarded: &'a syn::PatGuard) {
        self.visit_pat(&guarded.pat);
    }

    fn visit_expr(&mut self, code: &'a Expr) {
        let name = variable(code).filter(|name| name != "self" && !self.read.contains(name));
        self.read.extend(name);
        visit::visit_expr(self, code);
    }
}

pub fn bound_names(pattern: &Pat) -> Vec<&PatIdent> {
    let mut variables = Variables::default();
    variables.visit_pat(pattern);
    variables.bound
}

pub fn variables_in(code: &Expr) -> Vec<String> {
    let mut variables = Variables::default();
    variables.visit_expr(code);
    variables.read
}
