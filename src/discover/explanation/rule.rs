//! One game's rule beside the law of its lost positions, in the rule's own words.

use crate::base::message::LessonText;
use crate::law::{for_people, in_language, is_same, sum_of};
use crate::rules::program::{Comparison, Expr, ExprKind, Form, GameId, GameRule, Line, Operator};
use crate::rules::{Affine, Rules, abridged};

/// A condition that is longer than this shows nothing by being written out once more.
const LONGEST_REPEATED: usize = 70;

pub(super) struct Rule<'a> {
    pub rules: &'a Rules,
    pub id: GameId,
    /// In the game's frame. `None` if the law is no formula.
    pub is_lost: Option<Expr>,
}

pub(super) fn quoted(line: &Line) -> String {
    abridged(line.span.text().split_whitespace().collect::<Vec<_>>().join(" "))
}

impl<'a> Rule<'a> {
    pub fn game(&self) -> &'a GameRule {
        self.rules.game(self.id)
    }

    /// Those that the user wrote. Rewriting for misère play adds one.
    pub fn written_lines(&self) -> impl Iterator<Item = &'a Line> {
        self.game().lines().iter().filter(|line| !line.span.text().is_empty())
    }

    /// A name for each slot of the game's frame, as a line has them.
    pub fn names(&self, line: &Line) -> Vec<String> {
        let game = self.game();
        let mut names: Vec<String> = game.parameters.iter().map(|own| own.name.clone()).collect();
        names.extend((names.len()..game.slots).map(|slot| format!("v{slot}")));
        for expr in line.expressions() {
            expr.walk(&mut |inner| match inner.as_local() {
                Some(slot) if slot >= game.parameters.len() && !inner.span.text().is_empty() => {
                    names[slot] = inner.span.text().trim_matches(['(', ')', ' ']).to_owned();
                }
                _ => {}
            });
        }
        names
    }

    /// Why a line leads from no lost position to another, once that is proved.
    pub fn why_none_stays_lost(&self, line: &Line) -> Option<LessonText> {
        let (law, Form::Game(id, arguments, _)) = (self.is_lost.as_ref()?, &line.leaves) else { return None };
        let (names, text) = (self.names(line), quoted(line));
        let after = |expr: &Expr| expr.substituted(&|slot| arguments.get(slot).cloned());
        (*id == self.id).then_some(())?;
        if let ExprKind::Compare(Comparison::Equal, sides) = &law.kind
            && is_same(&sides[1], &after(&sides[1]))
            && let ExprKind::Arithmetic(Operator::Remainder, pair) = &sides[0].kind
            && is_same(&pair[1], &after(&pair[1]))
            && let Some(change) = fall(&pair[0], &after(&pair[0]))
        {
            let [number, change, modulus] = [&pair[0], &change, &pair[1]].map(|expr| in_language(expr, &names));
            return Some(LessonText::ChangesResidue {
                line: text,
                number: number?,
                change: change?,
                modulus: modulus?,
            });
        }
        let (before, condition) = (for_people(law, &names)?, for_people(&after(law), &names)?);
        (before.len() <= LONGEST_REPEATED).then_some(LessonText::WouldNeed { line: text, condition, before })
    }
}

/// How much less the second number is, if that has a short form.
fn fall(old: &Expr, new: &Expr) -> Option<Expr> {
    match &new.kind {
        ExprKind::Arithmetic(Operator::Subtract, pair) if is_same(&pair[0], old) => Some(pair[1].clone()),
        _ => {
            let fall = Affine::of(old)?.minus(&Affine::of(new)?)?;
            Some(sum_of(fall.terms.iter().map(|&(slot, factor)| (factor, Expr::local(slot))), fall.constant))
        }
    }
}
