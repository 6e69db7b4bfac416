//! Classifies expressions and patterns by their syntax alone, since their types are not known.

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Ident, Pat, PatIdent, UnOp};

fn is_a_variable(name: &Ident) -> bool {
    !name.to_string().starts_with(char::is_uppercase)
}

/// The variable's name, if the expression is just a variable. A name that starts with a capital is
/// taken for a constant or a variant.
pub fn variable(code: &Expr) -> Option<String> {
    let Expr::Path(path) = code else { return None };
    let name = path.path.get_ident().filter(|name| is_a_variable(name));
    name.map(Ident::to_string)
}

/// Whether an expression's value is obvious from its text, as with `3`, `None` and `Vec::new()`, so
/// that a trace need not show it. The value of a constant such as `SIZE` is not obvious.
pub fn is_literal(code: &Expr) -> bool {
    match code {
        Expr::Lit(_) => true,
        Expr::Unary(inner) => is_literal(&inner.expr),
        Expr::Reference(inner) => is_literal(&inner.expr),
        Expr::Paren(inner) => is_literal(&inner.expr),
        Expr::Repeat(list) => is_literal(&list.expr),
        Expr::Array(list) => list.elems.iter().all(is_literal),
        Expr::Tuple(parts) => parts.elems.iter().all(is_literal),
        Expr::Range(range) => range
            .start
            .iter()
            .chain(&range.end)
            .all(|end| is_literal(end)),
        Expr::Call(call) => is_literal(&call.func) && call.args.iter().all(is_literal),
        Expr::Macro(used) => used.mac.tokens.is_empty(),
        Expr::Path(path) => {
            let name = path.path.segments.last().map(|last| last.ident.to_string());
            variable(code).is_none() && name.is_some_and(|name| name.contains(char::is_lowercase))
        }
        _ => false,
    }
}

/// Whether an expression only compares `parameters`, constants and literals, as `n < 0` does. A
/// student can work that out from the call's arguments, so a trace does not record its parts.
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
            call.method == "contains" && is_literal(&call.receiver) && call.args.iter().all(plain)
        }
        _ => is_literal(code),
    }
}

pub fn holds_a_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => holds_a_let(&both.left) || holds_a_let(&both.right),
        _ => matches!(condition, Expr::Let(_)),
    }
}

/// The variable, or the field of `self`, that an indexed expression belongs to: `self.board` for
/// `self.board[r][c]`, and `n` for plain `n`.
pub fn root_of(place: &Expr) -> Option<&Expr> {
    match place {
        Expr::Index(indexing) => root_of(&indexing.expr),
        Expr::Field(field) if variable(&field.base).as_deref() == Some("self") => Some(place),
        _ => variable(place).filter(|name| name != "self").map(|_| place),
    }
}

/// Whether the expression only wraps a value in a variant or a tuple struct, as `Some(n)` does.
pub fn is_a_wrapper(code: &Expr) -> bool {
    let Expr::Call(call) = code else { return false };
    let Expr::Path(function) = &*call.func else {
        return false;
    };
    let name = function.path.get_ident();
    name.is_some_and(|name| !is_a_variable(name))
}

/// Whether an expression that ends a function has a value worth showing. `Ok(())` and `n += 1` do
/// not.
pub fn has_a_value(code: &Expr) -> bool {
    match code {
        Expr::Binary(sum) => !is_compound_assignment(&sum.op),
        Expr::Call(call) => {
            !matches!(call.args.first(), Some(Expr::Tuple(tuple)) if tuple.elems.is_empty())
        }
        Expr::Lit(_) | Expr::Unary(_) | Expr::Cast(_) | Expr::MethodCall(_) => true,
        Expr::Tuple(_) | Expr::Array(_) | Expr::Paren(_) => true,
        _ => is_place(code),
    }
}

/// Whether the expression is an array element or a call. A trace always reports the values of
/// those, so the code around them need not record the value again.
pub fn reports_itself(code: &Expr) -> bool {
    matches!(code, Expr::Index(_) | Expr::MethodCall(_) | Expr::Call(_)) && !is_a_wrapper(code)
}

/// Whether the expression names somewhere that holds a value: `n`, `self.moves`, `list[i]` or `*p`.
pub fn is_place(code: &Expr) -> bool {
    match code {
        Expr::Unary(inner) => matches!(inner.op, UnOp::Deref(_)),
        _ => matches!(code, Expr::Path(_) | Expr::Field(_) | Expr::Index(_)),
    }
}

/// Whether the expression can safely be evaluated a second time, as `list[i + 1]` can. A call
/// cannot, since it may have side effects.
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

/// Collects the variables that a piece of code declares (`bound`) and those that it reads (`read`).
#[derive(Default)]
struct Variables<'a> {
    bound: Vec<&'a Ident>,
    read: Vec<&'a Ident>,
}

impl<'a> Visit<'a> for Variables<'a> {
    fn visit_pat_ident(&mut self, name: &'a PatIdent) {
        if is_a_variable(&name.ident) && !self.bound.contains(&&name.ident) {
            self.bound.push(&name.ident);
        }
    }

    fn visit_pat_guard(&mut self, guarded: &'a syn::PatGuard) {
        self.visit_pat(&guarded.pat);
    }

    fn visit_expr(&mut self, code: &'a Expr) {
        match code {
            Expr::Path(path) => {
                let name = path.path.get_ident().filter(|name| is_a_variable(name));
                let is_new = |name: &&Ident| *name != "self" && !self.read.contains(name);
                self.read.extend(name.filter(is_new));
            }
            // In `tiles[i]` only `i` is collected, since the index is what changes as a loop runs.
            Expr::Index(element) if variable(&element.expr).is_some() => {
                self.visit_expr(&element.index)
            }
            _ => visit::visit_expr(self, code),
        }
    }
}

pub fn bound_names(pattern: &Pat) -> Vec<&Ident> {
    let mut variables = Variables::default();
    variables.visit_pat(pattern);
    variables.bound
}

/// The variables that a condition reads, without any that it declares, as `while let` does.
pub fn variables_in(condition: &Expr) -> Vec<&Ident> {
    let mut variables = Variables::default();
    variables.visit_expr(condition);
    let Variables { bound, mut read } = variables;
    read.retain(|name| !bound.contains(name));
    read
}
