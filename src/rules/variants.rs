//! Rules rewritten so that normal play answers a question of another kind. Each game keeps its number and its name.

use std::sync::{Arc, OnceLock};

use super::Rules;
use super::build::NOWHERE;
use super::program::{Clause, Comparison, Definition, Expr, ExprKind, Form, GameId, GameRule, Line, Play};

fn line(clauses: Vec<Clause>, leaves: Form) -> Line {
    Line { clauses, leaves, label: None, span: NOWHERE.clone() }
}

fn end() -> Form {
    Form::Sum(Vec::new())
}

impl Rules {
    /// Whether a position is at most one part, whatever its arguments.
    pub(crate) fn is_one_part(&self, position: &Form) -> bool {
        let (mut pending, mut aliases) = (vec![position], foldhash::HashSet::default());
        while let Some(form) = pending.pop() {
            match form {
                Form::Game(game, ..) => match &self.game(*game).play {
                    Play::Alias(named) if aliases.insert(*game) => pending.push(named),
                    _ => {}
                },
                Form::Sum(parts) if parts.len() <= 1 => pending.extend(parts),
                Form::If(_, branches) => pending.extend(branches.iter()),
                Form::Outside => {}
                Form::Sum(_) | Form::Copies(..) | Form::Each(..) => return false,
            }
        }
        true
    }

    /// Whether [`Rules::for_misere_play`] covers a position: it never splits, and no list in it changes.
    pub(crate) fn has_misere_rule(&self, position: &Form) -> bool {
        matches!(position, Form::Game(..)) && self.games_from(position).all(|game| self.is_rewritable(game))
    }

    fn is_rewritable(&self, game: &GameRule) -> bool {
        let is_own = |list: &Expr| matches!(list.kind, ExprKind::Local(slot) if slot < game.parameters.len());
        let keeps_lists = |(callee, arguments): (GameId, &[Expr])| {
            self.game(callee).parameters.iter().zip(arguments).all(|(wanted, given)| !wanted.is_list || is_own(given))
        };
        game.instant.is_none()
            && game.forms().into_iter().all(|form| self.is_one_part(form) && form.calls().into_iter().all(keeps_lists))
    }

    /// Rules whose values are the misère values of these: a position without a move gets one, and so the value 1.
    pub(crate) fn for_misere_play(&self) -> Rules {
        let mut compiled = (*self.0).clone();
        let (games, definitions) = (&mut compiled.program.games, &mut compiled.program.definitions);
        let rewriter = Rewriter { rules: self, finished: games.len(), first_test: definitions.len() };
        definitions.extend(games.iter().map(|game| function(game, rewriter.is_inside(game))));
        for game in games.iter_mut().filter(|game| self.is_rewritable(game)) {
            game.builtin = None;
            let can_move = |line: &Line| rewriter.is_legal(&line.leaves).for_some(&line.clauses);
            let has_move = game.lines().iter().map(can_move).reduce(Expr::or).unwrap_or(Expr::truth(false));
            let is_stuck =
                Expr::call(definitions.len(), (0..game.parameters.len()).map(Expr::local).collect()).negated();
            definitions.push(function(game, has_move));
            match &mut game.play {
                Play::Alias(form) => rewriter.replace_ends(form),
                Play::Moves(lines) => {
                    lines.iter_mut().for_each(|line| rewriter.replace_ends(&mut line.leaves));
                    lines.push(line(vec![Clause::If(is_stuck)], end()));
                }
            }
        }
        games.push(GameRule {
            name: "end".to_owned(),
            parameters: Vec::new(),
            condition: None,
            instant: None,
            condition_slots: 0,
            play: Play::Moves(vec![line(Vec::new(), end())]),
            slots: 0,
            builtin: None,
            is_variadic: false,
            packing: None,
            span: NOWHERE.clone(),
        });
        compiled.misere_end = Some(rewriter.finished);
        Rules(Arc::new(compiled))
    }

    /// Whether these rules came from [`Rules::for_misere_play`].
    pub(crate) fn is_misere(&self) -> bool {
        self.0.misere_end.is_some()
    }

    pub(super) fn is_misere_end(&self, game: GameId) -> bool {
        self.0.misere_end == Some(game)
    }

    /// Rules with some of the user's games rewritten. The others may name those in the old way, so they lose their moves.
    pub(crate) fn with_only(&self, mut rewritten: indexmap::IndexMap<GameId, GameRule>) -> Rules {
        let mut compiled = (*self.0).clone();
        for (id, game) in compiled.program.games.iter_mut().enumerate().filter(|(id, _)| self.is_users(*id)) {
            match rewritten.swap_remove(&id) {
                Some(own) => *game = own,
                None => (game.play, game.instant) = (Play::Alias(Form::Outside), None),
            }
        }
        Rules(Arc::new(compiled))
    }

    /// A term of a position, as it names a game whose lists were spread.
    pub(super) fn spread(&self, term: Form) -> Form {
        match &term {
            Form::Game(game, written, span) if let Some(packing) = &self.game(*game).packing => {
                packing.spread(written).map_or(Form::Outside, |arguments| Form::Game(*game, arguments, span.clone()))
            }
            _ => term,
        }
    }

    /// The same rules without their `win` lines.
    pub(crate) fn without_instant_wins(&self) -> Rules {
        let mut compiled = (*self.0).clone();
        for game in &mut compiled.program.games {
            game.condition = game.bounds().cloned();
            game.instant = None;
        }
        Rules(Arc::new(compiled))
    }

    /// Rules in which only the positions with an instant win lie inside their games, and each of those is won.
    pub(crate) fn only_instant_wins(&self) -> Rules {
        let mut compiled = (*self.0).clone();
        for game in compiled.program.games.iter_mut().filter(|game| matches!(game.play, Play::Moves(_))) {
            let wins = game.instant.take().and_then(|own| own.bounds.into_iter().chain([own.wins]).reduce(Expr::and));
            game.condition = wins.or(Some(Expr::truth(false)));
            game.play = Play::Moves(vec![line(Vec::new(), end())]);
            game.builtin = None;
        }
        Rules(Arc::new(compiled))
    }
}

/// A function with the arguments and the frame of a game.
fn function(game: &GameRule, body: Expr) -> Definition {
    let parameters = game.parameters.clone();
    Definition { parameters, body, slots: game.slots, value: OnceLock::new(), span: game.span.clone() }
}

struct Rewriter<'r> {
    rules: &'r Rules,
    /// The game that takes the place of `end`, with the value 1.
    finished: GameId,
    /// From this definition on, there is one for each game that says whether a position lies inside it.
    first_test: usize,
}

impl Rewriter<'_> {
    fn is_inside(&self, game: &GameRule) -> Expr {
        let integers = game.parameters.iter().enumerate().filter(|(_, parameter)| !parameter.is_list);
        let natural = integers.map(|(slot, _)| Expr::local(slot).compared(Comparison::AtLeast, Expr::literal(0)));
        let named = match &game.play {
            Play::Alias(form) if self.rules.is_rewritable(game) => Some(self.is_legal(form)),
            _ => None,
        };
        natural.chain(game.condition.clone()).chain(named).reduce(Expr::and).unwrap_or(Expr::truth(true))
    }

    /// The form is at most one part.
    fn is_legal(&self, form: &Form) -> Expr {
        match form {
            Form::Game(game, arguments, span) => {
                Expr { span: span.clone(), ..Expr::call(self.first_test + game, arguments.clone()) }
            }
            Form::Sum(parts) => parts.first().map_or(Expr::truth(true), |part| self.is_legal(part)),
            Form::If(test, branches) => test.clone().choosing(self.is_legal(&branches[0]), self.is_legal(&branches[1])),
            Form::Outside | Form::Copies(..) | Form::Each(..) => Expr::truth(false),
        }
    }

    fn replace_ends(&self, form: &mut Form) {
        match form {
            Form::Sum(parts) if parts.is_empty() => *form = Form::Game(self.finished, Vec::new(), NOWHERE.clone()),
            Form::Sum(parts) => parts.iter_mut().for_each(|part| self.replace_ends(part)),
            Form::If(_, branches) => branches.iter_mut().for_each(|branch| self.replace_ends(branch)),
            Form::Game(..) | Form::Outside | Form::Copies(..) | Form::Each(..) => {}
        }
    }
}
