//! Records what the code read: elements, flags, comparisons, sums and calls.

use super::walk::Walk;
use crate::trace::sensor::{Purpose, slot};
use crate::trace::syntax::{
    is_comparison, is_compound_assignment, is_fixed, is_place, is_plain, is_repeatable,
    reports_itself, variable,
};
use common::Step;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Ident, Token};

const STEPS_THAT_CHANGE_FIELDS: [Step; 4] =
    [Step::Empty, Step::LegalMove, Step::AddAMove, Step::Reset];
/// Of a longer call, a table's heading keeps only the end.
const LONGEST_CALL: usize = 24;
/// Stands in a subject for code that has no short name.
const UNNAMED: &str = "..";

impl Walk<'_, '_> {
    /// Comparisons and calls speak for themselves, so this is for the variables in a condition.
    pub fn condition(&mut self, condition: &Expr) {
        let (text, heading) = (self.copy.text(condition), self.copy.heading(condition));
        match condition {
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Let(inner) => self.condition(&inner.expr),
            Expr::Unary(inner) => self.condition(&inner.expr),
            Expr::Path(_) | Expr::Field(_)
                if !is_plain(condition, &self.as_given) && text != "self" =>
            {
                let sensor = self.named_sensor(condition, Purpose::Reading, &text, &heading);
                self.peeked(condition, sensor, |_| {});
            }
            _ => self.visit_expr(condition),
        }
    }

    /// Records the indices of a place without reading it, and gives its subject: `board[1][2]`.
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
                let sensor = self.operand_sensor(index);
                let name = format!("{list}[{}]", slot(sensor));
                self.copy.sensors[sensor].subject = name.clone();
                self.seen(index, sensor, |walk| walk.visit_expr(index));
                name
            }
            _ if is_place(place) && is_repeatable(place) => self.copy.text(place),
            _ => {
                self.visit_expr(place);
                UNNAMED.into()
            }
        }
    }

    /// A sensor for an index, an argument or a side. If that is a variable, it may get a column.
    fn operand_sensor(&mut self, operand: &Expr) -> usize {
        let heading = self.copy.heading(operand);
        let name = heading.trim_start_matches(['*', '&']);
        if name.chars().all(|it| it.is_alphanumeric() || it == '_') {
            self.named_sensor(operand, Purpose::Variable, "", name)
        } else {
            self.sensor(operand, Purpose::Operand)
        }
    }

    /// Gives what stands for the operand in another sensor's subject, and its own sensor if any.
    fn operand(&mut self, operand: &Expr) -> (String, Option<usize>) {
        if let Expr::Closure(_) = operand {
            self.visit_expr(operand);
            return (UNNAMED.into(), None);
        }
        if is_fixed(operand) || variable(operand).is_some_and(|name| self.borrowed.contains(&name))
        {
            return (self.copy.text(operand), None);
        }
        let sensor = self.operand_sensor(operand);
        self.seen(operand, sensor, |walk| walk.visit_expr(operand));
        (slot(sensor), Some(sensor))
    }

    /// A comparison only borrows its sides. A side that is worked out has a column of its own.
    fn side(&mut self, side: &Expr) -> String {
        if is_place(side) && !is_fixed(side) {
            let sensor = self.operand_sensor(side);
            self.peeked(side, sensor, |walk| walk.visit_expr(side));
            return slot(sensor);
        }
        let (words, sensor) = self.operand(side);
        if let (Some(sensor), false) = (sensor, reports_itself(side)) {
            self.copy.sensors[sensor].heading = self.copy.heading(side);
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
        let is_known = |side: &Expr| is_plain(side, &self.as_given) || reports_itself(side);
        if is_known(left) && is_known(right) {
            return visit::visit_expr_binary(self, comparison);
        }
        let sign = self.copy.text(&comparison.op);
        let sensor = self.sensor(&comparison.op, Purpose::Reading);
        self.seen(whole, sensor, |walk| {
            let subject = format!("{} {sign} {}", walk.side(left), walk.side(right));
            walk.copy.sensors[sensor].subject = subject;
        });
    }

    /// The operand that is worked out last reports just before a panic, so it has the sum's words.
    fn sum(&mut self, sum: &syn::ExprBinary) {
        let ((left, first), (right, second)) = (self.operand(&sum.left), self.operand(&sum.right));
        if let Some(last) = second.or(first) {
            self.copy.sensors[last].subject = format!("{left} {} {right}", self.copy.text(&sum.op));
        }
    }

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
        let sensor = self.named_sensor(name, purpose, "", &heading);
        let changes_fields = self.self_is_the_puzzle
            && receiver.and_then(variable).as_deref() == Some("self")
            && STEPS_THAT_CHANGE_FIELDS
                .iter()
                .any(|step| name == step.method());
        let watching = changes_fields.then(|| self.watching_the_fields(name));
        let (before, after) = watching.unwrap_or_default();
        self.copy.before(whole, before);
        self.seen(whole, sensor, |walk| {
            let owner = match receiver.map(|receiver| walk.place(receiver)) {
                Some(owner) if owner != "self" && owner != UNNAMED => owner + ".",
                _ => String::new(),
            };
            let arguments: Vec<String> = arguments.iter().map(|it| walk.operand(it).0).collect();
            walk.copy.sensors[sensor].subject = format!("{owner}{name}({})", arguments.join(", "));
        });
        self.copy.after(whole, after);
    }

    /// The whole call if that fits, or else as much of its end as does.
    fn heading_of_a_call(
        &self,
        whole: &Expr,
        name: &Ident,
        arguments: &Punctuated<Expr, Token![,]>,
    ) -> String {
        let arguments: Vec<String> = arguments.iter().map(|it| self.copy.heading(it)).collect();
        let choices = [
            self.copy.heading(whole),
            format!("{name}({})", arguments.join(", ")),
        ];
        let fitting = choices.into_iter().find(|it| it.len() <= LONGEST_CALL);
        fitting.unwrap_or(format!("{name}({UNNAMED})"))
    }
}
