//! A guess as text in the rule language, written as a person would: fused comprehensions, `all` and `any`, few brackets.

use super::WrittenSummand;
use super::sums::Reads;
use super::syntax::{
    Condition, Fold, Function, Guess, ItemMap, ItemTest, Measure, Operand, Operation, Pairing, Pick, Relation,
    Reshaping, Term, Test, View,
};
use super::text::{Binding, Listing, Text};
use crate::discover::lists::subject::{Axis, ListSubject};
use crate::law::{About, AxisKind};

pub(in crate::discover::lists) struct Writer<'s> {
    subject: &'s ListSubject,
    about: About,
    /// The variables that the present term has used. None may hide another.
    used: Vec<String>,
    definitions: Vec<String>,
    is_recursive: bool,
    /// In a summand, the axes that stand for the item and its place, with the text of those.
    stand_ins: Vec<(usize, Text)>,
}

impl<'s> Writer<'s> {
    pub fn new(subject: &'s ListSubject, about: About) -> Writer<'s> {
        Writer { subject, about, used: Vec::new(), definitions: Vec::new(), is_recursive: false, stand_ins: Vec::new() }
    }

    /// The formula and its definitions. A law that speaks of itself becomes one of those.
    pub fn finish(mut self, mut formula: Text) -> (Text, String) {
        if self.is_recursive {
            let typed = |axis: &Axis| match axis.kind {
                AxisKind::Integer => axis.name.clone(),
                _ => format!("{}: list", axis.name),
            };
            let (name, parameters) = (self.own_name(), self.subject.axes.iter().map(typed).collect::<Vec<_>>());
            self.definitions.push(format!("let {name}({}) = {formula}", parameters.join(", ")));
            formula = Text::call(&name, self.subject.names().join(", "));
        }
        (formula, self.definitions.join("\n"))
    }

    fn own_name(&self) -> String {
        self.subject.free_name(if self.about == About::Values { &["value", "nimber"] } else { &["is_lost"] })
    }

    fn variable(&mut self, wanted: &[&str]) -> Text {
        let numbered: Vec<String> = (2..self.used.len() + 3).map(|number| format!("{}{number}", wanted[0])).collect();
        let free: Vec<&str> = wanted.iter().copied().chain(numbered.iter().map(String::as_str)).collect();
        let free: Vec<&str> = free.into_iter().filter(|name| self.used.iter().all(|used| used != name)).collect();
        let name = self.subject.free_name(&free);
        self.used.push(name.clone());
        Text::atom(name)
    }

    fn item_variable(&mut self) -> Text {
        self.variable(if self.subject.is_text { &["c", "x", "y", "z", "u"] } else { &["x", "y", "z", "u", "v"] })
    }

    pub fn guess(&mut self, guess: &Guess) -> Text {
        match guess {
            Guess::Value(term) => self.term(term),
            Guess::IsLost(is_lost) => Text::atom(is_lost),
            Guess::LostIf(condition) => self.condition(condition),
            Guess::Cases(guard, then, otherwise) => match (&**then, &**otherwise) {
                (Guess::IsLost(true), _) => self.condition(guard).or(self.guess(otherwise)),
                (Guess::IsLost(false), _) => self.condition(&guard.negated()).and(self.guess(otherwise)),
                (_, Guess::IsLost(true)) => self.condition(&guard.negated()).or(self.guess(then)),
                (_, Guess::IsLost(false)) => self.condition(guard).and(self.guess(then)),
                _ => self.condition(guard).choosing(self.guess(then), self.guess(otherwise)),
            },
        }
    }

    fn condition(&mut self, Condition { test, is_negated }: &Condition) -> Text {
        let either = |plain, negated| if *is_negated { negated } else { plain };
        match &**test {
            Test::Compare(left, Relation::Equal, right)
                if let (Term::Fold(view, Fold::Count(item)), Term::Number(0)) = (&**left, &**right) =>
            {
                self.used.clear();
                self.none_passes(view, *item, *is_negated)
            }
            Test::Compare(left, Relation::Equal, right) => {
                self.term(left).compared(either("==", "!="), self.term(right))
            }
            Test::Compare(left, Relation::AtMost, right) => {
                self.term(left).compared(either("<=", ">"), self.term(right))
            }
            Test::Residue { term, modulus: 2, residue } => {
                self.term(term).modulo(2).compared("==", Text::atom(residue ^ i64::from(*is_negated)))
            }
            Test::Residue { term, modulus, residue } => {
                self.term(term).modulo(*modulus).compared(either("==", "!="), Text::atom(residue))
            }
            Test::SameLists(left, right) => {
                self.used.clear();
                self.view(left).whole().compared(either("==", "!="), self.view(right).whole())
            }
            Test::Agree(left, right) => {
                let right = if *is_negated { right.negated() } else { right.clone() };
                self.condition(left).compared("==", self.condition(&right))
            }
        }
    }

    fn none_passes(&mut self, view: &View, test: ItemTest, is_negated: bool) -> Text {
        let list = self.view(view);
        if let ItemTest::Is(operand) = test {
            return self.operand(operand, &list).compared(if is_negated { "in" } else { "not in" }, list.whole());
        }
        let tests = self.tested(list, if is_negated { test } else { test.negated() });
        Text::call(if is_negated { "any" } else { "all" }, tests.argument())
    }

    fn term(&mut self, term: &Term) -> Text {
        match term {
            Term::Number(number) => Text::atom(number),
            Term::Letter(letter) => Text::atom(self.subject.item_text(*letter)),
            Term::Parameter(axis) if let Some((_, item)) = self.stand_ins.iter().find(|(own, _)| own == axis) => {
                item.clone()
            }
            Term::Parameter(axis) => Text::atom(&self.subject.axes[*axis].name),
            Term::Fold(view, fold) => {
                self.used.clear();
                let list = self.view(view);
                self.fold(list, *fold)
            }
            Term::Apply(function, inner) => Text::function(*function, self.term(inner)),
            Term::Combine(Operation::Times, left, right) if matches!(**right, Term::Number(_)) => {
                Text::operation(Operation::Times, self.term(right), self.term(left))
            }
            Term::Combine(operation, left, right) => Text::operation(*operation, self.term(left), self.term(right)),
        }
    }

    fn fold(&mut self, list: Listing, fold: Fold) -> Text {
        let length = || Text::call("len", list.whole());
        match fold {
            Fold::Length => length(),
            Fold::Sum => Text::call("sum", list.argument()),
            Fold::Pick(pick) => picked(pick, &list),
            Fold::Second => list.whole().at(1),
            Fold::LastButOne => list.whole().at(-2),
            Fold::Middle { is_early: false } => list.whole().at(format!("{} / 2", length())),
            Fold::Middle { is_early: true } => list.whole().at(format!("({} - 1) / 2", length())),
            Fold::Mex { from: 0 } => Text::call("mex", list.argument()),
            Fold::Mex { .. } => Text::call("mex", format!("[0] ++ {}", list.whole())),
            Fold::Inversions => Text::call("inversions", list.argument()),
            Fold::Count(ItemTest::Is(item)) => {
                Text::call("count", format!("{}, {}", list.whole(), self.operand(item, &list)))
            }
            Fold::Count(test) => Text::call("count", self.tested(list, test).argument()),
            Fold::FirstPlace(ItemTest::Is(item)) => {
                Text::call("index", format!("{}, {}", list.whole(), self.operand(item, &list)))
            }
            Fold::FirstPlace(test) => Text::call("index", format!("{}, true", self.tested(list, test).whole())),
        }
    }

    fn operand(&self, operand: Operand, list: &Listing) -> Text {
        match operand {
            Operand::Number(number) => Text::atom(number),
            Operand::Letter(letter) => Text::atom(self.subject.item_text(letter)),
            Operand::Parameter { axis, plus } => Text::atom(&self.subject.axes[axis].name).plus(plus),
            Operand::Own(pick) => picked(pick, list),
        }
    }

    fn test(&self, test: ItemTest, item: Text, list: &Listing) -> Text {
        let operand = self.operand(test.operand(), list);
        let remainder = || Text::operation(Operation::Modulo, item.clone(), operand.clone());
        match test {
            ItemTest::Above(Operand::Parameter { axis, plus: -1 }) => {
                item.compared(">=", Text::atom(&self.subject.axes[axis].name))
            }
            ItemTest::AtMost(Operand::Parameter { axis, plus: -1 }) => {
                item.compared("<", Text::atom(&self.subject.axes[axis].name))
            }
            ItemTest::Is(_) => item.compared("==", operand),
            ItemTest::IsNot(_) => item.compared("!=", operand),
            ItemTest::Above(_) => item.compared(">", operand),
            ItemTest::AtMost(_) => item.compared("<=", operand),
            ItemTest::Multiple(_) => remainder().compared("==", Text::atom(0)),
            ItemTest::NoMultiple(Operand::Number(2)) => remainder().compared("==", Text::atom(1)),
            ItemTest::NoMultiple(_) => remainder().compared("!=", Text::atom(0)),
            ItemTest::Residue { residue, .. } => remainder().compared("==", Text::atom(residue)),
            ItemTest::OtherResidue { residue, .. } => remainder().compared("!=", Text::atom(residue)),
        }
    }

    /// An item of the list, and the clauses that go through them. A comprehension is fused with what is done to it,
    /// unless that speaks of the whole list, whose variables would then be in scope twice.
    fn each(&mut self, list: &Listing, operand: Option<Operand>) -> (Text, String) {
        match list {
            Listing::Each { item, clauses } if !matches!(operand, Some(Operand::Own(_))) => {
                (item.clone(), clauses.clone())
            }
            _ => {
                let item = self.item_variable();
                let clauses = format!("for {item} in {}", list.whole());
                (item, clauses)
            }
        }
    }

    fn tested(&mut self, list: Listing, test: ItemTest) -> Listing {
        let (item, clauses) = self.each(&list, Some(test.operand()));
        Listing::Each { item: self.test(test, item, &list), clauses }
    }

    /// The xor of a formula in the items of a view. A case that adds nothing becomes a filter.
    pub(super) fn summed(&mut self, view: &View, reads: Reads, summand: &Guess) -> Text {
        let list = self.view(view);
        let (item, mut clauses) = match reads {
            Reads::Item => self.each(&list, None),
            Reads::ItemAndPlace => {
                let place = self.variable(&["i", "j"]);
                self.stand_ins.push((self.subject.axes.len(), place.clone()));
                (list.whole().at(&place), format!("for 0 <= {place} < len({})", list.whole()))
            }
        };
        self.stand_ins.push((view.first_axis(), item.clone()));
        let (mut filters, mut summand) = (Vec::new(), summand);
        while let Guess::Cases(guard, then, rest) = summand {
            let (filter, own) = match (then.number(), rest.number()) {
                (Some(0), _) => (guard.negated(), rest),
                (_, Some(0)) => (guard.clone(), then),
                _ => break,
            };
            filters.push(self.condition(&filter));
            summand = own;
        }
        let (is_one, summand) = (summand.number() == Some(1), self.guess(summand));
        match filters.into_iter().reduce(Text::and) {
            Some(filter) if is_one => {
                return Text::call("count", Listing::Each { item: filter, clauses }.argument()).modulo(2);
            }
            Some(filter) => clauses = format!("{clauses} if {filter}"),
            None if is_one => return Text::call("len", list.whole()).modulo(2),
            None if summand == item => return Text::call("xor", list.argument()),
            None => {}
        }
        Text::call("xor", Listing::Each { item: summand, clauses }.argument())
    }

    pub(super) fn summed_as_written(&mut self, view: &View, summand: &WrittenSummand) -> Text {
        let list = self.view(view);
        let (item, clauses) = self.each(&list, None);
        self.define(summand.definitions.clone());
        Text::call("xor", Listing::Each { item: Text::filled(&summand.pieces, &item), clauses }.argument())
    }

    fn define(&mut self, line: String) {
        if !line.is_empty() && !self.definitions.contains(&line) {
            self.definitions.push(line);
        }
    }

    fn view(&mut self, view: &View) -> Listing {
        match view {
            View::Axis(axis) => Listing::Named(Text::atom(&self.subject.axes[*axis].name)),
            View::Tree(axis, measure) => self.measure(*axis, *measure),
            View::Of(source, reshaping) => {
                let list = self.view(source);
                self.reshaped(list, *reshaping)
            }
            View::Joined(left, right) => Listing::Named(Text::new(
                format!("{} ++ {}", self.view(left).whole(), self.view(right).whole()),
                Binding::Sum,
            )),
            View::Zipped(left, right, pairing) => {
                let (left, right, place) =
                    (self.view(left).whole(), self.view(right).whole(), self.variable(&["i", "j"]));
                let clauses = format!("for 0 <= {place} < min(len({left}), len({right}))");
                Listing::Each { item: paired(*pairing, left.at(&place), right.at(&place)), clauses }
            }
        }
    }

    fn reshaped(&mut self, list: Listing, reshaping: Reshaping) -> Listing {
        let whole = list.whole();
        let called = |name| Listing::Named(Text::call(name, list.argument()));
        let each = |item, clauses| Listing::Each { item, clauses };
        let number = |number: usize| if number == 0 { String::new() } else { number.to_string() };
        match reshaping {
            Reshaping::Sorted => called("sorted"),
            Reshaping::Distinct => called("distinct"),
            Reshaping::Gaps => called("gaps"),
            Reshaping::GapsFromZero => Listing::Named(Text::call("gaps", format!("[0] ++ {whole}"))),
            Reshaping::Stride { skipped: 0, step: -1 } => called("reversed"),
            Reshaping::Stride { skipped: skipped @ 1.., step: step @ ..0 } => {
                Listing::Named(whole.at(format!("-{}::{step}", skipped + 1)))
            }
            Reshaping::Stride { skipped, step } => Listing::Named(whole.at(format!("{}::{step}", number(skipped)))),
            Reshaping::Trim { front, back: 0 } => Listing::Named(whole.at(format!("{front}:"))),
            Reshaping::Trim { front, back } => Listing::Named(whole.at(format!("{}:-{back}", number(front)))),
            Reshaping::RunLengths(test) => {
                let run = self.variable(&["r", "run"]);
                let filter =
                    test.map_or(String::new(), |test| format!(" if {}", self.test(test, run.clone().at(0), &list)));
                each(Text::call("len", &run), format!("for {run} in runs({}){filter}", list.argument()))
            }
            Reshaping::RunItems => {
                let run = self.variable(&["r", "run"]);
                each(run.clone().at(0), format!("for {run} in runs({})", list.argument()))
            }
            Reshaping::Counts => {
                let item = self.item_variable();
                each(
                    Text::call("count", format!("{whole}, {item}")),
                    format!("for {item} in distinct({})", list.argument()),
                )
            }
            Reshaping::BitCounts => {
                let ((item, clauses), bit) = (self.each(&list, None), self.variable(&["b", "bit"]));
                let count = Text::call("sum", format!("{} >> {bit} & 1 {clauses}", item.within(Binding::Sum)));
                each(count, format!("for 0 <= {bit} < bit_length(sum({}))", list.argument()))
            }
            Reshaping::Filter(test) => {
                let (item, clauses) = self.each(&list, Some(test.operand()));
                each(item.clone(), format!("{clauses} if {}", self.test(test, item, &list)))
            }
            Reshaping::Map(ItemMap::Apply(function)) => {
                let (item, clauses) = self.each(&list, None);
                each(Text::function(function, item), clauses)
            }
            Reshaping::Map(ItemMap::With(operation, operand)) => {
                let (item, clauses) = self.each(&list, Some(operand));
                each(Text::operation(operation, item, self.operand(operand, &list)), clauses)
            }
            Reshaping::Places(_) | Reshaping::WithPlace(_) | Reshaping::Mirror(_) | Reshaping::Neighbours(_) => {
                self.by_place(&list, reshaping)
            }
        }
    }

    fn by_place(&mut self, list: &Listing, reshaping: Reshaping) -> Listing {
        let (whole, place) = (list.whole(), self.variable(&["i", "j"]));
        let (own, all) = (whole.clone().at(&place), format!("for 0 <= {place} < len({whole})"));
        let (item, clauses) = match reshaping {
            Reshaping::Places(test) => (place, format!("{all} if {}", self.test(test, own, list))),
            Reshaping::WithPlace(pairing) => (paired(pairing, own, place), all),
            Reshaping::Mirror(pairing) => {
                (paired(pairing, own, whole.clone().at(format!("len({whole}) - 1 - {place}"))), format!("{all} / 2"))
            }
            Reshaping::Neighbours(pairing) => {
                (paired(pairing, own, whole.at(format!("{place} + 1"))), format!("{all} - 1"))
            }
            _ => unreachable!("the others need no place"),
        };
        Listing::Each { item, clauses }
    }

    fn measure(&mut self, axis: usize, measure: Measure) -> Listing {
        let tree = self.subject.axes[axis].name.clone();
        let over_children = |writer: &mut Self, item: &dyn Fn(&Text) -> Text| {
            let child = writer.variable(&["c", "child"]);
            Listing::Each { item: item(&child), clauses: format!("for {child} in {tree}") }
        };
        let (name, body) = match measure {
            Measure::Subtrees => {
                self.is_recursive = true;
                let (name, names, about) = (self.own_name(), self.subject.names(), self.about);
                return over_children(self, &|child| {
                    let mut arguments = names.clone();
                    arguments[axis] = child.to_string();
                    let own = Text::call(&name, arguments.join(", "));
                    if about == About::Values { own } else { own.choosing(Text::atom(1), Text::atom(0)) }
                });
            }
            Measure::Sizes => ("size", "1 + sum(SELF(c) for c in t)"),
            Measure::Depths => ("depths", "[0] ++ [d + 1 for c in t for d in SELF(c)]"),
            Measure::Degrees => ("degrees", "[len(t)] ++ [d for c in t for d in SELF(c)]"),
            Measure::Leaves => ("leaf_depths", "if len(t) == 0 then [0] else [d + 1 for c in t for d in SELF(c)]"),
        };
        let name = self.subject.free_name(&[name]);
        self.define(format!("let {name}(t: list) = {}", body.replace("SELF", &name)));
        match measure {
            Measure::Sizes => over_children(self, &|child| Text::call(&name, child)),
            _ => Listing::Named(Text::call(&name, &tree)),
        }
    }
}

fn picked(pick: Pick, list: &Listing) -> Text {
    match pick {
        Pick::Least => Text::call("min", list.argument()),
        Pick::Greatest => Text::call("max", list.argument()),
        Pick::Xor => Text::call("xor", list.argument()),
        Pick::Gcd => Text::call("gcd", list.argument()),
        Pick::First => list.whole().at(0),
        Pick::Last => list.whole().at(-1),
    }
}

fn paired(pairing: Pairing, left: Text, right: Text) -> Text {
    match pairing {
        Pairing::Plus => Text::operation(Operation::Plus, left, right),
        Pairing::Minus => Text::operation(Operation::Minus, left, right),
        Pairing::Times => Text::operation(Operation::Times, right, left),
        Pairing::Least => Text::operation(Operation::Least, left, right),
        Pairing::Distance => Text::call("abs", Text::operation(Operation::Minus, left, right)),
    }
}

impl Text {
    fn function(function: Function, inner: Text) -> Text {
        match function {
            Function::Root => Text::call("isqrt", inner),
            Function::Popcount => Text::call("popcount", inner),
            Function::BitLength => Text::call("bit_length", inner),
            Function::TrailingZeros => Text::call("trailing_zeros", inner),
            Function::PrimeFactors => Text::call("len", Text::call("prime_factors", inner)),
            Function::LowestBit => {
                let inner = inner.within(Binding::Atom);
                Text::new(format!("{inner} & -{inner}"), Binding::Bits)
            }
            Function::Pairs => {
                let product = Text::operation(Operation::Times, inner.clone(), inner.plus(-1));
                Text::operation(Operation::Over, product, Text::atom(2))
            }
            Function::PowerOfTwo => Text::new(format!("2 ** {}", inner.within(Binding::Atom)), Binding::Product),
        }
    }
}
