//! A law of lists as a sentence. A law with a part that has no everyday name gets none.

use super::syntax::{
    Condition, Fold, Guess, ItemTest, Operand, Operation, Pick, Relation, Reshaping, Term, Test, View,
};
use crate::base::Message;
use crate::base::message::ListWords as Words;
use crate::discover::lists::subject::ListSubject;
use crate::law::About;

pub(super) fn sentence(guess: &Guess, about: About, subject: &ListSubject) -> Option<Message> {
    let namer = Namer(subject);
    Some(match (guess, about) {
        (Guess::Value(term), About::Values) => Words::ValueIs { term: namer.term(term)? }.into(),
        (Guess::Value(term), About::Outcomes) => {
            let condition = Words::Is { left: namer.term(term)?, right: symbol(0) }.into();
            Words::LostWhen { condition }.into()
        }
        (Guess::IsLost(true), _) => Words::AlwaysLost.into(),
        (Guess::IsLost(false), _) => Words::AlwaysWon.into(),
        (_, About::Outcomes) => Words::LostWhen { condition: namer.lost(guess)? }.into(),
        _ => return None,
    })
}

pub(super) fn of_sum(view: &View, about: About, subject: &ListSubject) -> Option<Message> {
    let items = Namer(subject).view(view).filter(|_| about == About::Values)?;
    Some(Words::SumOver { items }.into())
}

fn symbol(text: impl ToString) -> Message {
    Message::Verbatim(text.to_string())
}

struct Namer<'s>(&'s ListSubject);

impl Namer<'_> {
    fn lost(&self, guess: &Guess) -> Option<Message> {
        match guess {
            Guess::LostIf(condition) => self.condition(condition),
            Guess::Cases(guard, then, rest) => {
                let Guess::LostIf(last) = &**rest else { return None };
                let right = self.condition(last)?;
                Some(match &**then {
                    Guess::IsLost(true) => Words::Or { left: self.condition(guard)?, right }.into(),
                    Guess::IsLost(false) => Words::And { left: self.condition(&guard.negated())?, right }.into(),
                    _ => Words::Unless { usual: right, guard: self.condition(guard)?, then: self.lost(then)? }.into(),
                })
            }
            _ => None,
        }
    }

    fn condition(&self, Condition { test, is_negated }: &Condition) -> Option<Message> {
        let words = match &**test {
            Test::Compare(left, Relation::Equal, right)
                if let (Term::Fold(view, Fold::Count(item)), Term::Number(0)) = (&**left, &**right) =>
            {
                let items = self.view(view)?;
                match is_negated {
                    true => Words::Some { items, quality: self.quality(*item)? },
                    false => Words::All { items, quality: self.quality(item.negated())? },
                }
            }
            Test::Compare(left, relation, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                match (relation, is_negated) {
                    (Relation::Equal, false) => Words::Is { left, right },
                    (Relation::Equal, true) => Words::IsNot { left, right },
                    (Relation::AtMost, false) => Words::Has { left, quality: Words::AtMost { bound: right }.into() },
                    (Relation::AtMost, true) => Words::Has { left, quality: Words::Above { bound: right }.into() },
                }
            }
            Test::Residue { term, modulus, residue } => {
                let test = ItemTest::Residue { modulus: *modulus, residue: *residue };
                Words::Has {
                    left: self.term(term)?,
                    quality: self.quality(if *is_negated { test.negated() } else { test })?,
                }
            }
            Test::Agree(left, right) => {
                let right = if *is_negated { right.negated() } else { right.clone() };
                Words::BothOrNeither { left: self.condition(left)?, right: self.condition(&right)? }
            }
            Test::SameLists(..) => return None,
        };
        Some(words.into())
    }

    fn term(&self, term: &Term) -> Option<Message> {
        let words = match term {
            Term::Number(number) => return Some(symbol(number)),
            Term::Letter(letter) => return Some(symbol(self.0.item_text(*letter))),
            Term::Parameter(axis) => return Some(symbol(&self.0.axes[*axis].name)),
            Term::Combine(Operation::Times, inner, two) if **two == Term::Number(2) => {
                Words::Twice { term: self.term(inner)? }
            }
            Term::Combine(Operation::Modulo, inner, two) if **two == Term::Number(2) => {
                Words::Parity { term: self.term(inner)? }
            }
            Term::Combine(operation @ (Operation::Plus | Operation::Minus), left, right)
                if matches!(**right, Term::Fold(..)) =>
            {
                let (left, right) = (self.term(left)?, self.term(right)?);
                if *operation == Operation::Plus { Words::Plus { left, right } } else { Words::Minus { left, right } }
            }
            Term::Fold(view, fold) => {
                let items = self.view(view)?;
                match fold {
                    Fold::Length => Words::Length { items },
                    Fold::Sum => Words::Sum { items },
                    Fold::Pick(Pick::Xor) => Words::Xor { items },
                    Fold::Pick(Pick::Gcd) => Words::Gcd { items },
                    Fold::Pick(Pick::Least) => Words::Least { items },
                    Fold::Pick(Pick::Greatest) => Words::Greatest { items },
                    Fold::Pick(Pick::First) => Words::First { items },
                    Fold::Pick(Pick::Last) => Words::Last { items },
                    Fold::Inversions => Words::Inversions { items },
                    Fold::Count(test) => Words::Count { items, quality: self.quality(*test)? },
                    Fold::FirstPlace(test) => Words::Before { items, quality: self.quality(*test)? },
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(words.into())
    }

    /// A plural noun, without an article.
    fn view(&self, view: &View) -> Option<Message> {
        let is_only_list = self.0.flat_lists().count() == 1;
        let (source, reshaping) = match view {
            View::Axis(axis) if !is_only_list => {
                return Some(Words::ItemsOf { list: self.0.axes[*axis].name.clone() }.into());
            }
            View::Axis(_) => return Some(if self.0.is_text { Words::Letters } else { Words::Items }.into()),
            View::Of(source, reshaping) if matches!(**source, View::Axis(_)) => (source, reshaping),
            _ => return None,
        };
        let items = self.view(source)?;
        let words = match reshaping {
            Reshaping::Distinct => Words::Distinct { items },
            Reshaping::Gaps => Words::Gaps { items },
            Reshaping::Counts => Words::Frequencies { items },
            Reshaping::BitCounts => Words::Columns { items },
            Reshaping::Stride { skipped: 0, step: 2 } => Words::AtEvenPlaces { items },
            Reshaping::Stride { skipped: 1, step: 2 } => Words::AtOddPlaces { items },
            Reshaping::Trim { front: 1, back: 0 } => Words::AfterFirst { items },
            Reshaping::Trim { front: 0, back: 1 } => Words::BeforeLast { items },
            Reshaping::RunLengths(Some(test)) => Words::Runs { items, quality: self.quality(*test)? },
            Reshaping::Filter(test) | Reshaping::Places(test) => {
                Words::ThatAre { items, quality: self.quality(*test)? }
            }
            _ => return None,
        };
        // A place is no item, so only a sum over the items at some places could be named, and it has its formula.
        (!matches!(reshaping, Reshaping::Places(_))).then(|| words.into())
    }

    /// What follows "is".
    fn quality(&self, test: ItemTest) -> Option<Message> {
        use ItemTest::*;
        let bound = match test.operand() {
            Operand::Number(number) => symbol(number),
            Operand::Letter(letter) => symbol(self.0.item_text(letter)),
            Operand::Parameter { axis, plus: 0 } => symbol(&self.0.axes[axis].name),
            Operand::Own(Pick::Least) => Words::TheLeast.into(),
            Operand::Own(Pick::Greatest) => Words::TheGreatest.into(),
            _ => return None,
        };
        let words = match test {
            Multiple(Operand::Number(2)) | Residue { modulus: 2, residue: 0 } => Words::Even,
            NoMultiple(Operand::Number(2)) | OtherResidue { modulus: 2, residue: 0 } => Words::Odd,
            Multiple(_) | Residue { residue: 0, .. } => Words::Divisible { bound },
            NoMultiple(_) | OtherResidue { residue: 0, .. } => Words::NotDivisible { bound },
            Is(_) => Words::EqualTo { bound },
            IsNot(_) => Words::OtherThan { bound },
            Above(_) => Words::Above { bound },
            AtMost(_) => Words::AtMost { bound },
            Residue { .. } | OtherResidue { .. } => return None,
        };
        Some(words.into())
    }
}
