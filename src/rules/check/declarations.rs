//! Declarations to a program.

use std::sync::OnceLock;

use super::names::{Author, LibraryGame, Meaning, Names, Signature, Spelling};
use super::{Checker, Type};
use crate::base::{Budget, Result};
use crate::rules::program::{Definition, Expr, Form, GameId, GameRule, Instant, Line, Parameter, Play};
use crate::rules::syntax::{Body, Declaration, MoveLine};

#[derive(Clone)]
pub(crate) struct Program {
    pub games: Vec<GameRule>,
    pub definitions: Vec<Definition>,
    pub names: Names,
    /// The games that some rule gives a string or a character.
    pub textual: Vec<GameId>,
}

/// Each pass learns the types of functions from those of the pass before. What is still unknown
/// after these is checked when it runs.
const TYPE_PASSES: usize = 4;

/// A declaration, and where it comes from.
struct Declared<'d> {
    declaration: &'d Declaration,
    /// The entry of the library that holds it, unless it is the user's.
    entry: Option<usize>,
    budget: &'d Budget,
}

impl Declared<'_> {
    fn author(&self) -> Author {
        if self.entry.is_some() { Author::Library } else { Author::User }
    }

    fn checker<'c>(&'c self, names: &'c Names) -> Checker<'c> {
        Checker::new(names, self.author(), self.budget)
    }
}

/// `builtin[i]` holds the declarations of `library[i]`.
pub(crate) fn program(
    library: &[&LibraryGame],
    builtin: &[Vec<Declaration>],
    user: &[Declaration],
    library_budget: &Budget,
    user_budget: &Budget,
) -> Result<Program> {
    let mut all = Vec::new();
    for (index, declarations) in builtin.iter().enumerate() {
        let declared = |declaration| Declared { declaration, entry: Some(index), budget: library_budget };
        all.extend(declarations.iter().map(declared));
    }
    all.extend(user.iter().map(|declaration| Declared { declaration, entry: None, budget: user_budget }));
    let (games, definitions): (Vec<_>, Vec<_>) = all.into_iter().partition(|declared| declared.declaration.is_game());
    let mut names = declare(&games, &definitions)?;
    for entry in library {
        spell(entry, &mut names);
    }

    let mut checked = Vec::new();
    for _ in 0..TYPE_PASSES {
        checked.clear();
        let mut has_learnt = false;
        for (index, declared) in definitions.iter().enumerate() {
            let (definition, result) = declared.checker(&names).definition(declared.declaration)?;
            has_learnt |= names.definitions[index].result != result;
            names.definitions[index].result = result;
            checked.push(definition);
        }
        if !has_learnt {
            break;
        }
    }

    let mut program = Program { games: Vec::new(), definitions: checked, names, textual: Vec::new() };
    for (signature, declared) in program.names.games.iter().zip(&games) {
        let mut checker = declared.checker(&program.names);
        let mut game = checker.game(declared.declaration, signature)?;
        // An entry's helper games are not the game that its theorem speaks of.
        game.builtin = declared.entry.filter(|&index| library[index].name == declared.declaration.name.text);
        program.textual.append(&mut checker.textual);
        program.games.push(game);
    }
    program.textual.sort_unstable();
    program.textual.dedup();
    Ok(program)
}

fn declare(games: &[Declared], definitions: &[Declared]) -> Result<Names> {
    let mut names = Names::default();
    for declared in games.iter().chain(definitions) {
        let declaration = declared.declaration;
        let (meaning, signatures) = match declaration.body {
            Body::Moves(_) | Body::Alias(_) => (Meaning::Game(names.games.len()), &mut names.games),
            Body::Function(_) => (Meaning::Function(names.definitions.len()), &mut names.definitions),
            Body::Constant(_) => (Meaning::Constant(names.definitions.len()), &mut names.definitions),
        };
        let (name, parameters) = (declaration.name.text.clone(), parameters(declaration));
        signatures.push(Signature { name, parameters, is_variadic: false, shorter: None, result: Type::Any });
        names.declare(&declaration.name, meaning, declared.author())?;
    }
    Ok(names)
}

fn parameters(declaration: &Declaration) -> Vec<Parameter> {
    declaration.parameters.iter().map(|one| Parameter { name: one.name.text.clone(), is_list: one.is_list }).collect()
}

/// Makes a built-in game visible under all its names.
fn spell(entry: &LibraryGame, names: &mut Names) {
    let game_named = |name: &str| match names.library.get(name) {
        Some((Meaning::Game(game), _)) => Some(*game),
        _ => None,
    };
    let Some(game) = game_named(entry.name) else { return };
    let shorter = if let Spelling::Shorter(helper) = entry.spelling { game_named(helper) } else { None };
    let plain = [entry.name].into_iter().chain(entry.aliases.iter().copied()).map(|name| (name, false));
    for (name, misere) in plain.chain(entry.misere_aliases.iter().map(|&name| (name, true))) {
        names.builtin.insert(name.to_lowercase(), (game, misere));
    }
    // Where a user's declaration hides the name, another letter case still reads back as this game.
    let shown = if names.user.contains_key(entry.name) { entry.name.to_uppercase() } else { entry.name.to_owned() };
    for id in [Some(game), shorter].into_iter().flatten() {
        names.games[id].name.clone_from(&shown);
    }
    names.games[game].shorter = shorter;
    names.games[game].is_variadic = entry.spelling == Spelling::Variadic;
}

/// The conditions joined by `or`, in their order. A chain would be as deep as they are many, and overflow the stack.
fn any_of(mut conditions: Vec<Expr>) -> Option<Expr> {
    if conditions.len() <= 1 {
        return conditions.pop();
    }
    let later = conditions.split_off(conditions.len().div_ceil(2));
    Some(any_of(conditions)?.or(any_of(later)?))
}

impl Checker<'_> {
    fn bind_parameters(&mut self, declaration: &Declaration) -> Result<()> {
        self.budget.check()?;
        declaration
            .parameters
            .iter()
            .try_for_each(|one| self.bind(&one.name, Type::of_parameter(one.is_list)).map(drop))
    }

    fn definition(&mut self, declaration: &Declaration) -> Result<(Definition, Type)> {
        self.bind_parameters(declaration)?;
        let (Body::Constant(node) | Body::Function(node)) = &declaration.body else {
            unreachable!("games are set apart")
        };
        let (body, result) = self.expression(node)?;
        let (parameters, span) = (parameters(declaration), declaration.span.clone());
        Ok((Definition { parameters, body, slots: self.slots, value: OnceLock::new(), span }, result))
    }

    fn game(&mut self, declaration: &Declaration, signature: &Signature) -> Result<GameRule> {
        self.bind_parameters(declaration)?;
        let bounds = declaration.condition.as_ref().map(|node| self.typed(node, &Type::Bool)).transpose()?;
        let instant = self.instant(declaration, &bounds)?;
        let is_quiet = instant.as_ref().map(|instant| instant.wins.clone().negated());
        let condition = bounds.into_iter().chain(is_quiet).reduce(Expr::and);
        let condition_slots = self.slots;
        let play = match &declaration.body {
            Body::Moves(lines) => Play::Moves(self.lines(lines, false)?),
            Body::Alias(node) | Body::Constant(node) | Body::Function(node) => Play::Alias(self.form(node)?),
        };
        Ok(GameRule {
            name: signature.name.clone(),
            parameters: signature.parameters.clone(),
            condition,
            instant,
            condition_slots,
            play,
            slots: self.slots,
            builtin: None,
            is_variadic: signature.is_variadic,
            packing: None,
            span: declaration.span.clone(),
        })
    }

    fn instant(&mut self, declaration: &Declaration, bounds: &Option<Expr>) -> Result<Option<Instant>> {
        let Body::Moves(lines) = &declaration.body else { return Ok(None) };
        let lines = self.lines(lines, true)?;
        let yields = |line: &Line| Expr { span: line.span.clone(), ..Expr::truth(true).for_some(&line.clauses) };
        Ok(any_of(lines.iter().map(yields).collect()).map(|wins| Instant { bounds: bounds.clone(), wins, lines }))
    }

    fn lines(&mut self, lines: &[MoveLine], are_instant: bool) -> Result<Vec<Line>> {
        lines.iter().filter(|line| line.wins_at_once() == are_instant).map(|line| self.line(line)).collect()
    }

    fn line(&mut self, line: &MoveLine) -> Result<Line> {
        self.budget.check()?;
        let ((leaves, label), clauses) = self.under(&line.clauses, |this| {
            let leaves = if line.wins_at_once() { Form::Sum(Vec::new()) } else { this.form(&line.position)? };
            Ok((leaves, line.label.as_ref().map(|label| this.expression(label)).transpose()?))
        })?;
        let mut line = Line { clauses, leaves, label: label.map(|(label, _)| label), span: line.span.clone() };
        let integers: Vec<_> = self.scope.values().filter(|one| one.kind == Type::Int).map(|one| one.slot).collect();
        crate::rules::tighten(&mut line, &integers);
        Ok(line)
    }
}
