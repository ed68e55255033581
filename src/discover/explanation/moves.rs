//! The winning move as a formula. It is fitted to the winning moves of small positions, and the caller proves it.

use foldhash::HashSet;

use super::rule::{Rule, quoted};
use crate::base::message::LessonText;
use crate::base::{Budget, Meter, Result};
use crate::law::{in_language, is_same};
use crate::rules::program::{Clause, Comparison, Expr, ExprKind, Line, Operator, Slot};
use crate::rules::{Flow, Interpreter, Looping, Move, Parts, State, Value};

/// One bit for each won position.
type Covered = u128;
/// More formulas than this are no strategy that anyone would learn.
const MOST_CHOICES: usize = 4;
const MOST_ATOMS: usize = 10;
/// A formula has so many atoms at most.
const LONGEST_FORMULA: usize = 3;
/// So many winning moves of one position by one line are enough to meet a formula that gives one.
const MOST_MOVES: usize = 12;

struct WinningMove {
    position: usize,
    line: usize,
    frame: Vec<Value>,
}

/// Some won positions, with their winning moves.
pub(super) struct Wins {
    moves: Vec<WinningMove>,
    positions: usize,
    /// One of them.
    pub example: Option<LessonText>,
}

/// A line, with a formula for the amount that it chooses if it chooses any.
#[derive(Clone)]
struct Choice {
    line: usize,
    amount: Option<(Expr, Expr)>,
    covers: Covered,
    size: usize,
}

/// From each won position, one of these wins.
pub(super) struct Strategy(Vec<Choice>);

/// An expression, with its value at each winning move of one line.
#[derive(Clone)]
struct Term {
    expr: Expr,
    values: Vec<i64>,
}

impl Rule<'_> {
    /// The positions lie inside the game, and the first ones make the best examples.
    pub fn wins(
        &self,
        positions: impl Iterator<Item = Vec<Value>>,
        is_lost: &mut dyn FnMut(&Move) -> bool,
        budget: &Budget,
    ) -> Result<Wins> {
        let (game, mut interpreter) = (self.game(), Interpreter::new(self.rules, budget));
        let mut wins = Wins { moves: Vec::new(), positions: 0, example: None };
        for arguments in positions {
            let before = wins.moves.len();
            for (index, line) in game.lines().iter().enumerate() {
                let (bound, last): (Vec<Slot>, _) =
                    (line.clauses.iter().flat_map(Clause::slots).copied().collect(), wins.moves.len() + MOST_MOVES);
                interpreter.moves_by(
                    std::slice::from_ref(line),
                    self.id,
                    &arguments,
                    Looping::MayStop,
                    |interpreter, _, leaves| {
                        if is_lost(leaves) {
                            let mut frame = arguments.clone();
                            frame.resize(game.slots, Value::ZERO);
                            bound.iter().try_for_each(|&slot| {
                                interpreter.value(&Expr::local(slot)).map(|value| frame[slot] = value)
                            })?;
                            wins.moves.push(WinningMove { position: wins.positions, line: index, frame });
                            if wins.example.is_none() && leaves.parts().len() > 0 {
                                let (writer, state) =
                                    (self.rules.writer(), State { game: self.id, arguments: arguments.clone() });
                                wins.example = Some(LessonText::Example {
                                    from: writer.parts(&Parts::of([state])),
                                    to: writer.parts(&leaves.to_parts()),
                                });
                            }
                        }
                        Ok(if wins.moves.len() < last { Flow::Next } else { Flow::Stop })
                    },
                )?;
            }
            wins.positions += usize::from(wins.moves.len() > before);
            if wins.positions == Covered::BITS as usize {
                break;
            }
        }
        Ok(wins)
    }

    /// `None` if no few formulas cover the won positions, or none of them says more than the rule does.
    pub fn strategy(&self, wins: &Wins, budget: &Budget) -> Result<Option<Strategy>> {
        let mut choices = Vec::new();
        for (index, line) in self.game().lines().iter().enumerate() {
            choices.extend(self.choices(index, line, wins, budget)?);
        }
        let (mut open, mut chosen) =
            (wins.moves.iter().fold(0, |all: Covered, own| all | 1 << own.position), Vec::new());
        while open != 0 && chosen.len() < MOST_CHOICES {
            // A longer formula fits more by chance, so it must cover more to be worth its length.
            let worth = |choice: &&Choice| (choice.covers & open).count_ones() as usize * 1000 / (8 + choice.size);
            let whole = choices.iter().filter(|choice| open & !choice.covers == 0).min_by_key(|choice| choice.size);
            let Some(best) = whole.or(choices.iter().rev().max_by_key(worth)) else { break };
            open &= !best.covers;
            chosen.push(best.clone());
        }
        chosen.sort_by_key(|choice| choice.line);
        Ok((open == 0 && chosen.iter().any(|choice| choice.amount.is_some())).then_some(Strategy(chosen)))
    }

    fn choices(&self, index: usize, line: &Line, wins: &Wins, budget: &Budget) -> Result<Vec<Choice>> {
        let moves: Vec<&WinningMove> = wins.moves.iter().filter(|own| own.line == index).collect();
        let covered = |is_met: &dyn Fn(usize) -> bool| {
            (0..moves.len()).filter(|&at| is_met(at)).fold(0, |all: Covered, at| all | 1 << moves[at].position)
        };
        let Some(amount) = amount_of(line) else {
            return Ok(vec![Choice { line: index, amount: None, covers: covered(&|_| true), size: 1 }]);
        };
        let (mut interpreter, mut meter) = (Interpreter::new(self.rules, budget), Meter::new(budget));
        let mut term = |expr: Expr| {
            let mut value = |own: &&WinningMove| {
                interpreter.enter(&own.frame, expr.slots_needed().max(own.frame.len()));
                interpreter.value(&expr).ok()?.small()
            };
            Some(Term { values: moves.iter().map(&mut value).collect::<Option<_>>()?, expr })
        };
        let Some(amounts) = term(amount.clone()) else { return Ok(Vec::new()) };
        let mut seen = HashSet::default();
        let mut is_new = |term: &Term| seen.insert(term.values.clone());
        let varying = self.atoms(line, &amount).into_iter().filter(|atom| atom.constant().is_none());
        let mut atoms: Vec<Term> = varying.filter_map(&mut term).filter(&mut is_new).take(MOST_ATOMS).collect();
        atoms.extend((0..=2).map(Expr::literal).filter_map(&mut term).filter(&mut is_new));
        let (mut choices, mut terms) = (Vec::new(), atoms.clone());
        for size in 1..=LONGEST_FORMULA {
            meter.tick(terms.len() * moves.len() / 4)?;
            let choice = |term: &Term| Choice {
                line: index,
                amount: Some((amount.clone(), term.expr.clone())),
                covers: covered(&|at| term.values[at] == amounts.values[at]),
                size,
            };
            choices.extend(terms.iter().map(choice).filter(|choice| choice.covers != 0));
            let pairs = terms
                .iter()
                .flat_map(|left| atoms.iter().map(move |right| (left, right)))
                .filter(|_| size < LONGEST_FORMULA);
            terms = pairs
                .flat_map(|(left, right)| left.joined(right).chain(right.joined(left).take(1)))
                .filter(&mut is_new)
                .collect();
        }
        Ok(choices)
    }

    /// The parts of the law and of the line that are known before the amount is chosen.
    fn atoms(&self, line: &Line, amount: &Expr) -> Vec<Expr> {
        let earlier = line.clauses.iter().flat_map(Clause::slots).take_while(|&&slot| !amount.reads(slot));
        let known: Vec<Slot> = (0..self.game().parameters.len()).chain(earlier.copied()).collect();
        let mut atoms: Vec<Expr> = Vec::new();
        for source in line.expressions().into_iter().chain(&self.is_lost) {
            source.walk(&mut |expr| {
                if expr.free_slots().iter().all(|slot| known.contains(slot))
                    && !atoms.iter().any(|atom| is_same(atom, expr))
                {
                    atoms.push(expr.clone());
                }
            });
        }
        atoms
    }
}

impl Term {
    fn joined(&self, right: &Term) -> impl Iterator<Item = Term> {
        [Operator::Subtract, Operator::Add, Operator::Xor].into_iter().filter_map(move |operator| {
            let values = self
                .values
                .iter()
                .zip(&right.values)
                .map(|(&one, &other)| operator.on_words(one, other))
                .collect::<Option<_>>()?;
            Some(Term { expr: self.expr.clone().with(operator, right.expr.clone()), values })
        })
    }
}

/// What a line takes from an argument, if a loop decides that; or else the variable of the last range that picks no place.
fn amount_of(line: &Line) -> Option<Expr> {
    let is_chosen = |expr: &Expr| loop_variables(line).any(|slot| expr.reads(slot));
    let taken = line.leaves.calls().into_iter().flat_map(|(_, arguments)| arguments).filter_map(|argument| {
        match &argument.kind {
            ExprKind::Arithmetic(Operator::Subtract, pair)
                if pair[0].as_local().is_some() && !is_chosen(&pair[0]) && is_chosen(&pair[1]) =>
            {
                Some(&pair[1])
            }
            _ => None,
        }
    });
    if let [only] = taken.collect::<Vec<_>>()[..] {
        return Some(only.clone());
    }
    let mut places = Vec::new();
    for expr in line.expressions() {
        expr.walk(&mut |inner| {
            if let ExprKind::Index(_, index) | ExprKind::Replace(_, index, _) = &inner.kind {
                places.extend(index.expression().into_iter().flat_map(Expr::free_slots));
            }
        });
    }
    line.clauses.iter().rev().find_map(|clause| match clause {
        Clause::Range(slot, ..) if !places.contains(slot) => Some(Expr::local(*slot)),
        _ => None,
    })
}

fn loop_variables(line: &Line) -> impl Iterator<Item = Slot> {
    line.clauses
        .iter()
        .filter(|clause| matches!(clause, Clause::Range(..) | Clause::Each(..)))
        .flat_map(Clause::slots)
        .copied()
}

impl Strategy {
    /// The rule's lines, each held to its formula. The line that ends misère play is always among them.
    pub fn lines(&self, rule: &Rule) -> Vec<Line> {
        let lines = rule.game().lines();
        let pinned = self.0.iter().map(|choice| {
            let mut line = lines[choice.line].clone();
            let pin = |(amount, formula): &(Expr, Expr)| {
                Clause::If(amount.clone().compared(Comparison::Equal, formula.clone()))
            };
            line.clauses.extend(choice.amount.as_ref().map(pin));
            line
        });
        pinned.chain(lines.iter().filter(|line| line.span.text().is_empty()).cloned()).collect()
    }

    pub fn in_words(&self, rule: &Rule) -> Option<Vec<LessonText>> {
        let lines = rule.game().lines();
        let told = self.0.iter().filter(|choice| !lines[choice.line].span.text().is_empty());
        let other_choices = |choice: &Choice| {
            let (line, names) = (&lines[choice.line], rule.names(&lines[choice.line]));
            let others = loop_variables(line)
                .filter(|&slot| !choice.amount.as_ref().is_some_and(|(amount, _)| amount.reads(slot)));
            others.map(|slot| names[slot].clone()).collect::<Vec<_>>().join(", ")
        };
        let text = |choice: &Choice| {
            let (line, names) = (quoted(&lines[choice.line]), rule.names(&lines[choice.line]));
            let Some((amount, formula)) = &choice.amount else { return Some(LessonText::ByLine { line }) };
            let (name, formula) = (in_language(amount, &names)?, in_language(formula, &names)?);
            Some(if rule.written_lines().count() == 1 {
                LessonText::Amount { name, formula }
            } else {
                LessonText::AmountInLine { name, formula, line }
            })
        };
        let texts: Vec<LessonText> = told.clone().map(text).collect::<Option<_>>()?;
        Some(match (&texts[..], told.map(other_choices).collect::<String>()) {
            ([only], others) if others.is_empty() => vec![LessonText::Choose { choice: only.clone().into() }],
            ([only], others) => vec![LessonText::ChooseSomewhere { choice: only.clone().into(), others }],
            _ => [LessonText::OneOfThese]
                .into_iter()
                .chain(texts.into_iter().map(|own| LessonText::Listed { choice: own.into() }))
                .collect(),
        })
    }
}
