//! A few runs of one value, listed up to a bound. Their starts need follow no pattern.

use super::{About, Closed, Code, Kind, Naming, Pattern, Statement};
use crate::base::message::LawText;
use crate::base::{Integer, Joint, Message};
use crate::rules::Interpreter;
use crate::rules::program::{Comparison, Expr};

pub(crate) struct Steps {
    /// The start and the value of each run.
    runs: Vec<(i64, u64)>,
    formula: Closed,
}

impl Steps {
    /// Nothing is said from here on.
    pub const END: i64 = 1 << 61;

    /// `runs` are those of the values, and there is at least one.
    pub fn new(about: About, mut runs: Vec<(i64, u64)>) -> Steps {
        if about == About::Outcomes {
            runs.iter_mut().for_each(|run| run.1 = u64::from(run.1 == 0));
            runs.dedup_by_key(|run| run.1);
        }
        let given = |value: u64| if about == About::Values { Expr::literal(value) } else { Expr::truth(value == 1) };
        let formula = runs.windows(2).rfold(given(runs[runs.len() - 1].1), |later, pair| {
            Expr::local(0).compared(Comparison::Less, Expr::literal(pair[1].0)).choosing(given(pair[0].1), later)
        });
        Steps { runs, formula: Closed::new(formula) }
    }
}

impl Pattern for Steps {
    fn kind(&self) -> Kind {
        Kind::Steps
    }

    fn size(&self) -> usize {
        16 + 4 * self.runs.len()
    }

    fn at(&self, point: &[Integer], interpreter: &mut Interpreter) -> Option<Integer> {
        self.formula.at(point, interpreter).filter(|_| point[0] < Steps::END.into())
    }

    fn statement(&self, naming: Naming) -> Statement {
        let run = |&(start, value): &(i64, u64)| match naming.about {
            About::Values => LawText::ValueFrom { value, start },
            About::Outcomes if value == 1 => LawText::LostFrom { start },
            About::Outcomes => LawText::WonFrom { start },
        };
        let (axis, runs) = (naming.axes[0].clone(), Message::joined(self.runs.iter().map(run), Joint::Comma));
        Statement::new(match naming.about {
            About::Values => LawText::ValueSteps { axis, call: naming.call(), runs },
            About::Outcomes => LawText::OutcomeSteps { axis, runs },
        })
    }

    fn marks(&self) -> Vec<Integer> {
        self.runs.iter().map(|run| run.0.into()).collect()
    }

    fn write(&self, code: &mut Code) -> Option<String> {
        code.limit_to_usual_range();
        self.formula.write(code)
    }
}
