//! Reading positions and moves by the laws of their games.

use super::Subject;
use crate::base::Integer;
use crate::law::{About, Shared, Truth};
use crate::rules::program::GameId;
use crate::rules::{Interpreter, Value};

/// Laws of one kind for some games.
#[derive(Clone)]
pub(crate) struct Knowledge {
    pub about: About,
    pub laws: Vec<(Subject, Shared)>,
}

impl Knowledge {
    pub fn of(about: About, subject: &Subject, pattern: &Shared) -> Knowledge {
        Knowledge { about, laws: vec![(subject.clone(), pattern.clone())] }
    }

    pub fn at(&self, game: GameId, arguments: &[Value], interpreter: &mut Interpreter) -> Option<Truth> {
        let (point, pattern) = self
            .laws
            .iter()
            .find_map(|(subject, pattern)| Some((subject.point_naming(game, arguments, interpreter)?, pattern)))?;
        Some(Truth::given(self.about, pattern.at(&point, interpreter)?))
    }

    /// The same for a sum, such as what a move leaves.
    pub fn of_sum<'p>(
        &self,
        parts: impl Iterator<Item = (GameId, &'p [Value], &'p Integer)>,
        interpreter: &mut Interpreter,
    ) -> Option<Truth> {
        let mut total = Truth::LOST;
        for (game, arguments, _) in parts.filter(|(_, _, copies)| copies.is_odd()) {
            total = total.beside(self.at(game, arguments, interpreter)?)?;
        }
        Some(total)
    }
}
