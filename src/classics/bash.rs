use super::{Constant, MoveTally, Theorem, is_axis, pair};
use crate::base::message::ClassicsText;
use crate::base::{Integer, Meter, Result};
use crate::rules::Value;
use crate::rules::program::{Expr, Operator};

pub(super) struct Bash;

impl Theorem for Bash {
    fn statement(&self) -> ClassicsText {
        ClassicsText::BashTheorem
    }

    fn formula(&self, arguments: &[Expr]) -> Option<Expr> {
        let folded = arguments[1].constant().and_then(|most| most.integer().ok()).map(|most| Expr::literal(most + 1));
        Some(
            arguments[0]
                .clone()
                .with(Operator::Remainder, folded.unwrap_or_else(|| arguments[1].clone().by(Operator::Add, 1))),
        )
    }

    fn period(&self, arguments: &[Expr], constant: &mut Constant) -> Option<[Integer; 3]> {
        let most = constant(&arguments[1]).filter(|most| *most > Integer::ZERO && is_axis(&arguments[0]))?;
        Some([most + 1, Integer::ZERO, Integer::ZERO])
    }

    fn value(&self, arguments: &[Value], _: &mut Meter) -> Result<Option<Integer>> {
        let (n, most) = pair(arguments)?;
        Ok(Some(n.div_rem_floor(&(most + 1)).1))
    }

    fn nim_heaps(&self, arguments: &[Value], meter: &mut Meter) -> Result<Option<Vec<Integer>>> {
        Ok(self.value(arguments, meter)?.map(|value| vec![value]))
    }

    fn heap_formulas(&self, arguments: &[Expr]) -> Option<Vec<Expr>> {
        self.formula(arguments).map(|heap| vec![heap])
    }

    fn moves_to(&self, arguments: &[Value], target: &Integer, tally: &mut MoveTally, meter: &mut Meter) -> Result<()> {
        let (n, most) = pair(arguments)?;
        let take = (n - target).div_rem_floor(&(most + 1)).1;
        if target <= most && !take.is_zero() && take <= *n {
            tally.add(|| vec![(n - take).into(), arguments[1].clone()], meter)?;
        }
        Ok(())
    }
}
