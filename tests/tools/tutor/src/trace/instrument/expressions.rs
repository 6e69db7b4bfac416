//! Inserts the calls that report the values that a student's code reads: elements, comparisons,
//! sums and calls.

use super::walk::Walk;
use crate::trace::syntax::{
    is_comparison, is_compound_assignment, is_literal, is_place, is_plain, is_repeatable,
    reports_itself, variable,
};
use crate::trace::tracepoint::{Purpose, slot};
use common::Step;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Ident, Token};

const STEPS_THAT_CHANGE_FIELDS: [Step; 4] =
    [Step::Empty, Step::LegalMove, Step::AddAMove, Step::Reset];
/// A call with more characters than this is shortened when it heads a column in the table of a
/// loop's values.
const LONGEST_CALL: usize = 24;
/// The text that replaces code with no short name, such as a closure, when a call is shown to the
/// student: `map(..)`.
const UNNAMED: &str = "..";

impl Walk<'_, '_> {
    /// Makes a condition report the values that it tests. A bare variable or field, as in
    /// `if found`, is handled here, and comparisons and calls are handled as they are anywhere
    /// else.
    pub fn condition(&mut self, condition: &Expr) {
        let (text, heading) = (self.copy.text(condition), self.copy.heading(condition));
        match condition {
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Let(inner) => self.condition(&inner.expr),
            Expr::Unary(inner) => self.condition(&inner.expr),
            Expr::Path(_) | Expr::Field(_)
                if !is_plain(condition, &self.parameters) && text != "self" =>
            {
                let point = self.named_point(condition, Purpose::Reading, &text, &heading);
                self.record_borrowed(condition, point, |_| {});
            }
            _ => self.visit_expr(condition),
        }
    }

    /// Records the indices in an expression such as `board[r][c]`, without reading the element.
    /// Returns a label for the element, which will be shown as `board[1][2]`.
    pub fn place(&mut self, place: &Expr) -> String {
        match place {
            Expr::Field(field) if variable(&field.base).as_deref() == Some("self") => {
                self.copy.text(&field.member)
            }
            Expr::Field(field) => {
                let base = self.place(&field.base);
                format!("{base}.{}", self.copy.text(&field.member))
            }
            Expr::Index(element) => {
                let (list, index) = (self.place(&element.expr), &*element.index);
                let point = self.operand_point(index);
                let name = format!("{list}[{}]", slot(point));
                self.copy.points[point].label = name.clone();
                self.record_moved(index, point, |walk| walk.visit_expr(index));
                name
            }
            _ if is_place(place) && is_repeatable(place) => self.copy.text(place),
            _ => {
                self.visit_expr(place);
                UNNAMED.into()
            }
        }
    }

    /// Adds a tracepoint, a place that reports a value, for an index, an argument or an operand,
    /// and returns its number. Only a plain variable is given a heading here, for a column in the
    /// table of a loop's values.
    fn operand_point(&mut self, operand: &Expr) -> usize {
        let heading = self.copy.heading(operand);
        let name = heading.trim_start_matches(['*', '&']);
        if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            self.named_point(operand, Purpose::Variable, "", name)
        } else {
            self.point(operand, Purpose::Operand)
        }
    }

    /// Makes an argument or an operand report its value. Returns the text that stands for it when
    /// the whole expression is shown, and the number that it reports under. A literal, a closure or
    /// a borrowed variable does not report, and has no number.
    fn operand(&mut self, operand: &Expr) -> (String, Option<usize>) {
        if let Expr::Closure(_) = operand {
            self.visit_expr(operand);
            return (UNNAMED.into(), None);
        }
        if is_literal(operand)
            || variable(operand).is_some_and(|name| self.borrowed.contains(&name))
        {
            return (self.copy.text(operand), None);
        }
        let point = self.operand_point(operand);
        self.record_moved(operand, point, |walk| walk.visit_expr(operand));
        (slot(point), Some(point))
    }

    /// Makes one side of a comparison report its value, and returns the text that stands for it
    /// when the comparison is shown, as in `2 < 3`. A variable is only borrowed, as `==` would
    /// borrow it. A computed side such as `i + 1` gets a column in the table of a loop's values.
    fn side(&mut self, side: &Expr) -> String {
        if is_place(side) && !is_literal(side) {
            let point = self.operand_point(side);
            self.record_borrowed(side, point, |walk| walk.visit_expr(side));
            return slot(point);
        }
        let (words, point) = self.operand(side);
        if let Some(point) = point
            && !reports_itself(side)
        {
            self.copy.points[point].heading = self.copy.heading(side);
        }
        words
    }

    pub fn binary(&mut self, whole: &Expr, binary: &syn::ExprBinary) {
        match &binary.op {
            BinOp::And(_) | BinOp::Or(_) => {
                self.condition(&binary.left);
                self.condition(&binary.right);
            }
            sign if is_compound_assignment(sign) => {
                self.assignment(whole, &binary.left, &binary.right)
            }
            sign if is_comparison(sign) => self.comparison(whole, binary),
            _ => self.sum(binary),
        }
    }

    fn comparison(&mut self, whole: &Expr, comparison: &syn::ExprBinary) {
        let (left, right) = (&*comparison.left, &*comparison.right);
        let is_known = |side: &Expr| is_plain(side, &self.parameters) || reports_itself(side);
        if is_known(left) && is_known(right) {
            return visit::visit_expr_binary(self, comparison);
        }
        let sign = self.copy.text(&comparison.op);
        let point = self.point(&comparison.op, Purpose::Reading);
        self.record_moved(whole, point, |walk| {
            let label = format!("{} {sign} {}", walk.side(left), walk.side(right));
            walk.copy.points[point].label = label;
        });
    }

    /// Makes the operands of arithmetic such as `a - b` report their values. The last operand to
    /// report is labelled with the whole sum, so that if the arithmetic panics, the student sees
    /// "panics at 0 - 1".
    fn sum(&mut self, sum: &syn::ExprBinary) {
        let ((left, first), (right, second)) = (self.operand(&sum.left), self.operand(&sum.right));
        if let Some(last) = second.or(first) {
            self.copy.points[last].label = format!("{left} {} {right}", self.copy.text(&sum.op));
        }
    }

    /// Records a call's arguments and result, and any fields that it changes if it is a call of a
    /// step's method, such as `self.reset(..)`.
    pub fn call(
        &mut self,
        whole: &Expr,
        receiver: Option<&Expr>,
        name: &Ident,
        arguments: &Punctuated<Expr, Token![,]>,
    ) {
        let is_defined_by = |word| self.copy.source.outline.has(&[word, &name.to_string()]);
        let purpose = if is_defined_by("fn") || is_defined_by("let") {
            Purpose::OwnCall
        } else {
            Purpose::LibraryCall
        };
        let heading = self.heading_of_a_call(whole, name, arguments);
        let point = self.named_point(name, purpose, "", &heading);
        let changes_fields = self.self_is_the_puzzle
            && receiver.and_then(variable).as_deref() == Some("self")
            && STEPS_THAT_CHANGE_FIELDS
                .iter()
                .any(|step| name == step.method());
        let watching = changes_fields.then(|| self.watching_the_fields(name));
        let (before, after) = watching.unwrap_or_default();
        self.copy.before(whole, before);
        self.record_moved(whole, point, |walk| {
            let owner = match receiver.map(|receiver| walk.place(receiver)) {
                Some(owner) if owner != "self" && owner != UNNAMED => owner + ".",
                _ => String::new(),
            };
            let arguments: Vec<String> = arguments.iter().map(|arg| walk.operand(arg).0).collect();
            walk.copy.points[point].label = format!("{owner}{name}({})", arguments.join(", "));
        });
        self.copy.after(whole, after);
    }

    /// The heading for a call's column in the table of a loop's values: the first of `list.get(i)`,
    /// `get(i)` and `get(..)` that is short enough.
    fn heading_of_a_call(
        &self,
        whole: &Expr,
        name: &Ident,
        arguments: &Punctuated<Expr, Token![,]>,
    ) -> String {
        let arguments: Vec<String> = arguments.iter().map(|arg| self.copy.heading(arg)).collect();
        let choices = [
            self.copy.heading(whole),
            format!("{name}({})", arguments.join(", ")),
        ];
        let fitting = choices
            .into_iter()
            .find(|choice| choice.len() <= LONGEST_CALL);
        fitting.unwrap_or(format!("{name}({UNNAMED})"))
    }
}
