//! A recursion that lists the nodes of a tree. As it is written it copies each item at each level, so its export adds
//! to one list instead.

use super::LONGEST_LIST;
use super::fact::Fact;
use super::interval::Interval;
use super::writer::{Piece, Writer};
use crate::law::Language::{Cpp, Python, Rust};
use crate::law::export::infix::Level;
use crate::rules::program::{Clause, Expr, ExprKind, Operator, Slot};

/// A function of one tree that lists numbers of its nodes, as `[0] ++ [d + 1 for c in t for d in depths(c)]` does.
pub(super) enum Gathering<'e> {
    /// A list that needs no call.
    Own(&'e Expr),
    /// The lists of the children, with this added to each item.
    Children {
        gain: i64,
    },
    Both(Box<[Gathering<'e>; 2]>),
    Either(&'e Expr, Box<[Gathering<'e>; 2]>),
}

fn has_call(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Call(..) | ExprKind::Global(_)) || expr.children().into_iter().any(has_call)
}

pub(super) fn is_local(expr: &Expr, slots: &[Slot]) -> bool {
    matches!(expr.kind, ExprKind::Local(slot) if slots == [slot])
}

impl<'e> Gathering<'e> {
    /// `None` unless the body of the routine has this form.
    pub fn of(body: &'e Expr, routine: usize) -> Option<Gathering<'e>> {
        let pair = |x, y| Some(Box::new([Gathering::of(x, routine)?, Gathering::of(y, routine)?]));
        match &body.kind {
            _ if !has_call(body) => Some(Gathering::Own(body)),
            ExprKind::Concat(sides) => pair(&sides[0], &sides[1]).map(Gathering::Both),
            ExprKind::If(three) if !has_call(&three[0]) => {
                Some(Gathering::Either(&three[0], pair(&three[1], &three[2])?))
            }
            ExprKind::Comprehension(item, clauses) => {
                let [Clause::Each(child, tree), Clause::Each(number, call)] = &clauses[..] else { return None };
                let is_of_children = is_local(tree, &[0])
                    && matches!(&call.kind, ExprKind::Call(callee, given)
                        if *callee == routine && given.len() == 1 && is_local(&given[0], child));
                let gain = match &item.kind {
                    ExprKind::Arithmetic(Operator::Add, sides) if is_local(&sides[0], number) => sides[1].small(),
                    _ => is_local(item, number).then_some(0),
                };
                gain.filter(|gain| is_of_children && *gain >= 0).map(|gain| Gathering::Children { gain })
            }
            _ => None,
        }
    }

    /// That of the whole list, from those of the lists of one node. `None` unless they hold integers.
    pub fn fact(&self, fact_of: &dyn Fn(&Expr) -> Fact) -> Option<Fact> {
        let (mut own, mut longest, mut gain, mut descents, mut pending) = (Fact::Nothing, 0_i128, 0, 0, vec![self]);
        while let Some(part) = pending.pop() {
            match part {
                Gathering::Own(list) => {
                    own = own.join(&fact_of(list).item());
                    longest = longest.saturating_add(fact_of(list).longest());
                }
                Gathering::Children { gain: own } => (gain, descents) = (gain.max(*own), descents + 1),
                Gathering::Both(parts) | Gathering::Either(_, parts) => pending.extend(&**parts),
            }
        }
        // With two descents a node could be listed again and again.
        let (Fact::Integer(items), 1) = (own, descents) else { return None };
        let items = items.with(Operator::Add, Interval::up_to(i128::from(gain) * LONGEST_LIST));
        Some(Fact::list(longest.saturating_mul(LONGEST_LIST), Fact::Integer(items)))
    }
}

/// The names in a function that adds to one list.
struct Gatherer {
    name: String,
    tree: String,
    gain: String,
    found: String,
}

impl<'a> Writer<'a> {
    /// The routine, and before it a function that adds the numbers of a subtree to the one list.
    pub fn gathering(&mut self, gathering: &Gathering<'a>) {
        let name = self.fresh(&format!("add_{}", self.context.routine_names[&self.number]));
        let own =
            Gatherer { name, tree: self.variables[&0].clone(), gain: self.fresh("gain"), found: self.fresh("found") };
        let Gatherer { name, tree, gain, found } = &own;
        let head = match self.language {
            Cpp => format!("void {name}(const std::vector<Tree>& {tree}, Int {gain}, std::vector<Int>& {found})"),
            Python => format!("def {name}({tree}, {gain}, {found})"),
            Rust => format!("fn {name}({tree}: &[Tree], {gain}: Int, {found}: &mut Vec<Int>)"),
        };
        self.block(head, |this| this.gather(gathering, &own));
        self.block(self.head(), |this| {
            this.declare(
                found,
                &this.type_of(&Fact::list(0, Fact::Nothing)),
                (this.language == Python).then_some("[]"),
            );
            this.statement(match this.language {
                Cpp => format!("{name}({tree}, 0, {found})"),
                Python => format!("run({name}({tree}, 0, {found}))"),
                Rust => format!("{name}({tree}, 0, &mut {found})"),
            });
            this.statement(format!("return {found}"));
        });
    }

    fn gather(&mut self, gathering: &Gathering<'a>, own: &Gatherer) {
        let Gatherer { name, tree, gain, found } = own;
        match gathering {
            Gathering::Own(list) => {
                let items = self.kept_list(list);
                self.over(&items, &mut |this, item| {
                    let sum = this.infix(Piece::stored(gain.clone()), "+", &item, Level::Sum);
                    this.push(found, &sum.text);
                });
            }
            Gathering::Children { gain: more } => self.over(&Piece::stored(tree.clone()), &mut |this, child| {
                let call = format!("{name}({}, {gain} + {more}, {found})", child.text);
                this.statement(if this.language == Python { format!("yield {call}") } else { call });
            }),
            Gathering::Both(parts) => parts.iter().for_each(|part| self.gather(part, own)),
            Gathering::Either(test, parts) => {
                let test = self.value(test);
                self.when(&test, |this| this.gather(&parts[0], own));
                self.otherwise(|this| this.gather(&parts[1], own));
            }
        }
    }

    /// A loop over a stored list. In Rust the item is a reference.
    fn over(&mut self, items: &Piece, body: &mut dyn FnMut(&mut Self, Piece)) {
        let (items, name) = (&items.text, self.fresh(if self.language == Cpp { "i" } else { "x" }));
        let (head, item) = match self.language {
            Cpp => (format!("for (long long {name} = 0; {name} < len({items}); {name}++)"), format!("{items}[{name}]")),
            Python => (format!("for {name} in {items}"), name),
            Rust => (format!("for {name} in {items}.iter()"), name),
        };
        self.block(head, |this| body(this, Piece::stored(item)));
    }
}
