//! Comprehensions and folds, as loops or as Python's own comprehensions.

use super::fact::Fact;
use super::hoisting::Holding;
use super::writer::{Lazy, Piece, Writer};
use crate::law::Language::{Cpp, Python, Rust};
use crate::law::export::infix::Level;
use crate::rules::Function;
use crate::rules::program::{Clause, Expr, ExprKind, Operator, Slot};

/// The statements for one way through the clauses.
type Body<'w, 'a> = &'w mut dyn FnMut(&mut Writer<'a>);

impl<'a> Writer<'a> {
    pub fn variable(&mut self, slot: Slot) -> Piece {
        let name = self.variables[&slot].clone();
        if let Some(Lazy { value, flag }) = self.lazy.get(&slot).cloned() {
            self.when(&self.negated(&Piece::stored(flag.clone())), |this| {
                let piece = this.held(slot, value);
                let is_table = this.holding(slot) != Holding::Value;
                this.assign(&name, &if is_table { piece.text } else { this.owned(&piece, &this.fact(value)) });
                this.assign(&flag, &this.truth(true).text);
            });
        }
        Piece::stored(name)
    }

    fn holding(&self, slot: Slot) -> Holding {
        self.routine.hoisted.get(&slot).map_or(Holding::Value, |hoisted| hoisted.holds)
    }

    fn is_lazy(&self, slot: Slot) -> bool {
        self.routine.hoisted.get(&slot).is_some_and(|hoisted| hoisted.is_lazy)
    }

    /// A table is made only of integers.
    fn is_needed(&self, slot: Slot, value: &Expr) -> bool {
        self.routine.body.reads(slot)
            && (self.holding(slot) == Holding::Value || self.fact(value).is_list_of_integers())
    }

    /// What a `let` clause gives its variable.
    fn held(&mut self, slot: Slot, value: &'a Expr) -> Piece {
        let was_ahead = self.is_ahead;
        self.is_ahead |= self.routine.hoisted.contains_key(&slot) && !self.is_lazy(slot);
        let piece = match self.holding(slot) {
            Holding::Value => self.value(value),
            Holding::Counts => Piece::call("counts_of", &[self.argument(value)]),
            Holding::Places => Piece::call("places_of", &[self.argument(value)]),
        };
        self.is_ahead = was_ahead;
        piece
    }

    fn bind_held(&mut self, slot: Slot, value: &Expr) -> String {
        let name = match (self.holding(slot), &value.kind) {
            (Holding::Counts, _) => "counts",
            (Holding::Places, _) => "places",
            (_, ExprKind::Builtin(Function::Max, _)) => "largest",
            (_, ExprKind::Builtin(Function::Min, _)) => "smallest",
            _ if self.fact(value).is_list() => "items",
            _ => "fixed",
        };
        self.bind(slot, name)
    }

    fn let_clause(&mut self, slot: Slot, value: &'a Expr) {
        if !self.is_needed(slot, value) {
            return;
        }
        let (name, fact, holding) = (self.bind_held(slot, value), self.fact(value), self.holding(slot));
        let kind = match self.language {
            _ if holding == Holding::Value => self.type_of(&fact),
            Cpp => "std::map<Int, Int>".to_owned(),
            _ => "std::collections::HashMap<Int, Int>".to_owned(),
        };
        if self.is_lazy(slot) {
            let flag = self.fresh(&format!("has_{name}"));
            self.declare(&name, &kind, None);
            self.declare(&flag, "bool", Some(&self.truth(false).text));
            self.lazy.insert(slot, Lazy { value, flag });
            return;
        }
        let piece = self.held(slot, value);
        if holding == Holding::Value {
            self.define(&name, &piece, &fact)
        } else {
            self.declare(&name, &kind, Some(&piece.text))
        }
    }

    /// Every loop ends as soon as `is_decided` holds.
    fn through(&mut self, clauses: &'a [Clause], is_decided: Option<&Piece>, body: Body<'_, 'a>) {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let mut turn = |this: &mut Self| {
            this.through(rest, is_decided, body);
            if let (Some(test), Clause::Range(..) | Clause::Each(..)) = (is_decided, clause) {
                this.when(test, |this| this.statement("break".to_owned()));
            }
        };
        match clause {
            Clause::If(condition) => {
                let test = self.value(condition);
                self.when(&test, turn);
            }
            Clause::Let(slot, value) => {
                self.let_clause(*slot, value);
                turn(self);
            }
            Clause::Range(slot, low, high) => {
                let head = self.range_head(*slot, low, high);
                self.block(head, turn);
            }
            Clause::Each(slots, list) if self.language == Python => {
                let head = self.python_head(slots, list);
                self.block(head, turn);
            }
            Clause::Each(slots, list) => {
                let names: Vec<String> = slots.iter().map(|slot| self.bind(*slot, "x")).collect();
                let fact = self.context.facts.variable(self.number, slots[0]);
                self.each_item(list, (slots.len() == 1).then(|| names[0].clone()), &mut |this, item| {
                    for (field, name) in
                        names.iter().enumerate().filter(|(field, _)| this.routine.body.reads(slots[*field]))
                    {
                        if slots.len() > 1 {
                            this.define(name, &Piece::stored(format!("{}[{field}]", item.text)), &fact);
                        } else if *name != item.text {
                            this.define(name, &item, &fact);
                        }
                    }
                    turn(this);
                });
            }
        }
    }

    /// In C++ or Rust. Only Rust's loop has the item in a variable, which is then called `name`.
    fn each_item(&mut self, list: &'a Expr, name: Option<String>, body: &mut dyn FnMut(&mut Self, Piece)) {
        if self.language == Cpp {
            let (items, i) = (self.kept_list(list).text, self.fresh("i"));
            let head = format!("for (long long {i} = 0; {i} < len({items}); {i}++)");
            return self.block(head, |this| body(this, Piece::stored(format!("{items}[{i}]"))));
        }
        let (items, name) = (self.value(list).within(Level::Atom), name.unwrap_or_else(|| self.fresh("x")));
        let pattern = if self.fact(list).item().is_list() { "" } else { "&" };
        self.block(format!("for {pattern}{name} in {items}.iter()"), |this| body(this, Piece::stored(name)));
    }

    fn python_head(&mut self, slots: &[Slot], list: &'a Expr) -> String {
        let list = self.value(list).within(Level::Logic);
        format!("for {} in {list}", slots.iter().map(|slot| self.bind(*slot, "x")).collect::<Vec<_>>().join(", "))
    }

    fn range_head(&mut self, slot: Slot, low: &'a Expr, high: &'a Expr) -> String {
        let first = self.value(low);
        let end = match &high.kind {
            ExprKind::Arithmetic(Operator::Subtract, pair) if pair[1].small() == Some(1) => self.value(&pair[0]),
            _ if let Some(end) = high.small().and_then(|last| last.checked_add(1)) => Piece::literal(end),
            _ => {
                let last = self.value(high);
                self.infix(last, "+", &Piece::literal(1), Level::Sum)
            }
        };
        let name = self.bind(slot, "k");
        match self.language {
            Cpp => {
                let end = self.kept(end, &Fact::Nothing, "stop").text;
                format!("for (Int {name} = {}; {name} < {end}; {name} = {name} + 1)", first.text)
            }
            Python if low.small() == Some(0) => format!("for {name} in range({})", end.text),
            Python => format!("for {name} in range({}, {})", first.text, end.text),
            Rust => format!("for {name} in {}..{}", self.typed(first).within(Level::Sum), end.within(Level::Sum)),
        }
    }

    /// Whether Python can say it with no statement, and with no `yield`, which a comprehension cannot hold.
    fn is_one_expression(&self, expr: &Expr) -> bool {
        let mut is_one = self.language == Python;
        expr.walk(&mut |part| match part.kind {
            ExprKind::Let(..) => is_one = false,
            ExprKind::Local(slot) => is_one &= !self.is_lazy(slot),
            ExprKind::Call(callee, _) | ExprKind::Global(callee) => {
                is_one &= !(self.context.is_generator(self.number) && self.context.is_generator(callee));
            }
            _ => {}
        });
        is_one
    }

    /// What stands between the brackets of a comprehension in Python.
    fn generator(&mut self, body: &'a Expr, mut clauses: &'a [Clause]) -> String {
        while let ([Clause::Let(slot, value), rest @ ..], false) = (clauses, self.is_inline) {
            self.let_clause(*slot, value);
            clauses = rest;
        }
        let was_inline = std::mem::replace(&mut self.is_inline, true);
        let mut heads = Vec::new();
        for clause in clauses {
            if heads.is_empty() && matches!(clause, Clause::If(_)) {
                heads.push("for _ in [0]".to_owned());
            }
            heads.push(match clause {
                Clause::If(condition) => format!("if {}", self.value(condition).within(Level::Logic)),
                Clause::Let(slot, value) if !self.is_needed(*slot, value) => continue,
                Clause::Let(slot, value) => {
                    format!("for {} in [{}]", self.bind_held(*slot, value), self.held(*slot, value).text)
                }
                Clause::Range(slot, low, high) => self.range_head(*slot, low, high),
                Clause::Each(slots, list) => self.python_head(slots, list),
            });
        }
        let item = self.value(body).text;
        self.is_inline = was_inline;
        format!("{item} {}", if heads.is_empty() { "for _ in [0]".to_owned() } else { heads.join(" ") })
    }

    /// A comprehension as a list.
    pub fn collected(&mut self, whole: &'a Expr) -> Piece {
        let ExprKind::Comprehension(body, clauses) = &whole.kind else { return self.value(whole) };
        if self.is_one_expression(whole) {
            return Piece::atom(format!("[{}]", self.generator(body, clauses)));
        }
        let (fact, found) = (self.fact(whole), self.fresh("found"));
        self.declare(&found, &self.type_of(&fact), (self.language == Python).then_some("[]"));
        self.through(clauses, None, &mut |this| {
            let item = this.value(body);
            this.push(&found, &this.as_item(&item, &fact.item()));
        });
        Piece::stored(found)
    }

    /// A function that takes the items of a list one at a time.
    pub fn folded(&mut self, function: Function, list: &'a Expr) -> Piece {
        use Function::*;
        let python_name = if function == Count { "sum" } else { function.name() };
        let (name, kind, start) = match function {
            Any | All => ("holds", "bool", self.truth(function == All)),
            _ => ("total", "Int", Piece::literal(u8::from(matches!(function, Product | NimProduct)))),
        };
        match &list.kind {
            ExprKind::Comprehension(body, clauses) if self.is_one_expression(list) => {
                return Piece::call(python_name, &[self.generator(body, clauses)]);
            }
            ExprKind::Comprehension(..) => {}
            _ if self.language == Python => return Piece::call(python_name, &[self.value(list).text]),
            _ => {}
        }
        let total = Piece::stored(self.fresh(name));
        self.declare(&total.text, kind, Some(&start.text));
        if let ExprKind::Comprehension(body, clauses) = &list.kind {
            let is_decided = matches!(function, Any | All)
                .then(|| if function == Any { total.clone() } else { self.negated(&total) });
            self.through(clauses, is_decided.as_ref(), &mut |this| {
                let item = this.value(body);
                if is_decided.is_some() {
                    this.assign(&total.text, &item.text)
                } else {
                    this.fold_in(function, &total, &item)
                }
            });
        } else {
            self.each_item(list, None, &mut |this, item| this.fold_in(function, &total, &item));
        }
        total
    }

    fn fold_in(&mut self, function: Function, total: &Piece, item: &Piece) {
        let (name, text) = (&total.text, &item.text);
        let (sign, level) = match function {
            Function::Any => return self.assign(name, &format!("{name} || {text}")),
            Function::All => return self.assign(name, &format!("{name} && {text}")),
            Function::Count => return self.when(item, |this| this.fold_in(Function::Sum, total, &Piece::literal(1))),
            Function::Gcd if self.language == Python => return self.assign(name, &format!("gcd([{name}, {text}])")),
            Function::Gcd => return self.assign(name, &format!("gcd({name}, {text})")),
            Function::NimProduct => return self.assign(name, &format!("nim_times({name}, {text})")),
            Function::Product => ("*", Level::Product),
            Function::Xor => ("^", Level::Bits),
            _ => ("+", Level::Sum),
        };
        if self.language == Cpp && self.context.is_wide {
            self.assign(name, &self.infix(total.clone(), sign, item, level).text);
        } else {
            self.statement(format!("{name} {sign}= {text}"));
        }
    }
}
