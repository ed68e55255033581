//! An expression in the rule language: the forms that only that language has. `infix` has those that all share.

use super::infix::{Level, Printer};
use crate::rules::Function;
use crate::rules::program::{Clause, Expr, ExprKind, Index, Operator, Slot};

/// `None` for what no law is made of, such as a call of a user's function.
pub(crate) fn in_language(expr: &Expr, names: &[String]) -> Option<String> {
    let numbered = (1..).map(|number| format!("x{number}"));
    let spare = ["x", "y", "z"].map(String::from).into_iter().chain(numbered).filter(|name| !names.contains(name));
    if expr.free_slots().iter().any(|&slot| slot >= names.len()) {
        return None;
    }
    let all: Vec<String> = names.iter().cloned().chain(spare).take(names.len().max(expr.slots_needed())).collect();
    Printer { names: &all, code: None }.text(expr)
}

fn with_value(expr: &Expr, slot: Slot, value: &Expr) -> Expr {
    match expr.kind {
        ExprKind::Local(own) if own == slot => value.clone(),
        _ => expr.map_children(&mut |child| with_value(child, slot, value)),
    }
}

impl Printer<'_> {
    pub(super) fn spelled(&mut self, expr: &Expr) -> Option<(String, Level)> {
        let text = match &expr.kind {
            ExprKind::Not(inner) if let ExprKind::Contains(pair) = &inner.kind => {
                return Some((self.infix(pair, "not in", [Level::Sum; 2])?, Level::Comparison));
            }
            ExprKind::Not(inner) => {
                return Some((format!("not {}", self.within(inner, Level::Atom)?), Level::Comparison));
            }
            ExprKind::Contains(pair) => return Some((self.infix(pair, "in", [Level::Sum; 2])?, Level::Comparison)),
            ExprKind::Concat(pair) => return Some((self.infix(pair, "++", [Level::Sum, Level::Atom])?, Level::Sum)),
            ExprKind::Let(slot, pair) => return self.bare(&with_value(&pair[1], *slot, &pair[0])),
            ExprKind::Builtin(Function::AsList, _) => return None,
            ExprKind::Builtin(function, arguments) => match &arguments[..] {
                [Expr { kind: ExprKind::Comprehension(item, clauses), .. }] => {
                    format!("{}({})", function.name(), self.comprehension(item, clauses)?)
                }
                [Expr { kind: ExprKind::List(items), .. }] if *function == Function::Gcd && items.len() > 1 => {
                    format!("gcd({})", self.listed(items)?)
                }
                _ => format!("{}({})", function.name(), self.listed(arguments)?),
            },
            ExprKind::List(items) => format!("[{}]", self.listed(items)?),
            ExprKind::Comprehension(item, clauses) => format!("[{}]", self.comprehension(item, clauses)?),
            ExprKind::Index(list, index) => {
                format!("{}[{}]", self.within(list, Level::Atom)?, self.place(Some(index))?)
            }
            ExprKind::Slice(list, ends) => {
                let from = Some(&ends[0]).filter(|from| from.expression().and_then(Expr::small) != Some(0));
                format!("{}[{}:{}]", self.within(list, Level::Atom)?, self.place(from)?, self.place(Some(&ends[1]))?)
            }
            ExprKind::Stepped(list, stride) => {
                let (from, to) = (self.place(stride.from.as_ref())?, self.place(stride.to.as_ref())?);
                format!("{}[{from}:{to}:{}]", self.within(list, Level::Atom)?, self.text(&stride.step)?)
            }
            ExprKind::Replace(list, index, None) => {
                format!("remove_at({}, {})", self.text(list)?, self.place(Some(index))?)
            }
            ExprKind::Replace(list, index, Some(item)) => {
                format!("replace_at({}, {}, {})", self.text(list)?, self.place(Some(index))?, self.text(item)?)
            }
            _ => return None,
        };
        Some((text, Level::Atom))
    }

    fn listed(&mut self, items: &[Expr]) -> Option<String> {
        Some(items.iter().map(|item| self.text(item)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn place(&mut self, index: Option<&Index>) -> Option<String> {
        match index {
            None | Some(Index::FromEnd(0)) => Some(String::new()),
            Some(Index::FromEnd(back)) => Some(format!("-{back}")),
            // With a minus at its start it would count from the end.
            Some(Index::FromStart(expr)) => {
                self.text(expr).map(|text| if text.starts_with('-') { format!("0 + {text}") } else { text })
            }
        }
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause]) -> Option<String> {
        let mut text = self.within(item, Level::Logic)?;
        for clause in clauses {
            let names = clause.slots().iter().map(|&slot| &*self.names[slot]).collect::<Vec<_>>().join(", ");
            text += &match clause {
                Clause::Range(_, low, high) => match &high.kind {
                    ExprKind::Arithmetic(Operator::Subtract, pair) if pair[1].small() == Some(1) => {
                        format!(
                            " for {} <= {names} < {}",
                            self.within(low, Level::Sum)?,
                            self.within(&pair[0], Level::Sum)?
                        )
                    }
                    _ => format!(
                        " for {} <= {names} <= {}",
                        self.within(low, Level::Sum)?,
                        self.within(high, Level::Sum)?
                    ),
                },
                Clause::Each(_, list) => format!(" for {names} in {}", self.within(list, Level::Sum)?),
                Clause::If(condition) => format!(" if {}", self.within(condition, Level::Logic)?),
                Clause::Let(_, value) => format!(" let {names} = {}", self.within(value, Level::Logic)?),
            };
        }
        Some(text)
    }
}
