//! What a question is about: a position, perhaps with free variables, and formulas in them.

use std::ops::Add;

use super::Rules;
use super::build::NOWHERE;
use super::check::{Author, Calls, Checker, Meaning, Type};
use super::formula::Variable;
use super::lexer::tokenize;
use super::parser::Parser;
use super::position::{State, Writer};
use super::program::{Expr, Form, GameId, Parameter};
use super::syntax::{Name, Node, NodeKind};
use super::value::Value;
use crate::base::message::{JudgeText, RuleText, TitleText};
use crate::base::{Budget, Error, Integer, Joint, Message, Result, Setting, Source, Span};

/// A position to ask about: text in the rule language, or built from its pieces.
///
/// ```
/// use sprague::{Position, Solver, Winner};
///
/// let mut solver = Solver::default();
/// let built = Position::new("nim", [3, 4]) + Position::new("bash", [15, 7]);
/// assert_eq!(solver.winner(built)?, Winner::Second);
/// assert_eq!(solver.winner(Position::from("nim(1, 1)").misere())?, Winner::First);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    terms: Vec<Term>,
    is_misere: bool,
    moves_everywhere: bool,
    /// Free variables that are known to be lists, though they could be integers.
    pub(crate) list_names: Vec<String>,
}

#[derive(Clone, Debug)]
enum Term {
    Text(Span),
    Call(String, Vec<Argument>),
}

/// An argument of a game: an integer, or a list of arguments.
#[derive(Clone, Debug)]
pub struct Argument(Value);

impl Argument {
    /// A list argument.
    pub fn list<T: Into<Argument>>(items: impl IntoIterator<Item = T>) -> Argument {
        Argument(Value::List(items.into_iter().map(|item| item.into().0).collect()))
    }
}

impl<T: Into<Integer>> From<T> for Argument {
    fn from(number: T) -> Self {
        Argument(number.into().into())
    }
}

impl Position {
    /// A game by its name, with its arguments.
    pub fn new<T: Into<Argument>>(game: &str, arguments: impl IntoIterator<Item = T>) -> Position {
        Position::of(Term::Call(game.to_owned(), arguments.into_iter().map(Into::into).collect()))
    }

    fn of(term: Term) -> Position {
        Position { terms: vec![term], is_misere: false, moves_everywhere: false, list_names: Vec::new() }
    }

    pub(crate) fn played(text: &str, is_misere: bool) -> Position {
        Position { is_misere, ..text.into() }
    }

    /// One position for each line that is not blank or a comment. Errors give the line's number.
    pub fn lines(source: &Source) -> impl Iterator<Item = Position> {
        let is_blank = |line: &str| line.trim_start().chars().next().is_none_or(|first| matches!(first, '#' | '＃'));
        let position = |line| Position::of(Term::Text(source.span_of(line)));
        source.text().lines().filter(move |line| !is_blank(line)).map(position)
    }

    /// As text that reads back.
    pub(crate) fn text(&self) -> String {
        let text = |term: &Term| match term {
            Term::Text(span) => span.text().to_owned(),
            Term::Call(game, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(|argument| argument.0.to_string()).collect();
                format!("{game}({})", arguments.join(", "))
            }
        };
        self.terms.iter().map(text).collect::<Vec<_>>().join(" + ")
    }

    /// The same position in misère play, where the player who cannot move wins.
    pub fn misere(self) -> Position {
        Position { is_misere: true, ..self }
    }

    /// The same position in the variant where a turn moves in every part that has a move. It has no values.
    pub fn in_every_part(self) -> Position {
        Position { moves_everywhere: true, ..self }
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.is_misere
    }

    pub(crate) fn moves_everywhere(&self) -> bool {
        self.moves_everywhere
    }
}

/// `nim 3 4 5` is read as `nim(3, 4, 5)`.
impl From<&str> for Position {
    fn from(text: &str) -> Self {
        Position::of(Term::Text(Source::titled(TitleText::Position, text).whole()))
    }
}

/// The sum of two positions. A variant of play that either has holds for the whole.
impl Add for Position {
    type Output = Position;

    fn add(mut self, other: Position) -> Position {
        self.terms.extend(other.terms);
        self.is_misere |= other.is_misere;
        self.moves_everywhere |= other.moves_everywhere;
        self
    }
}

/// A position that is parsed, with its free variables.
pub(super) struct Unchecked {
    nodes: Vec<Node>,
    pub axes: Vec<Name>,
    is_misere: bool,
}

/// A checked position. Its axes are the first variables of its frame.
#[derive(Clone)]
pub(crate) struct Query {
    pub terms: Vec<Form>,
    pub axes: Vec<Name>,
    pub slots: usize,
    pub is_misere: bool,
    textual: Vec<GameId>,
}

impl Query {
    /// A game with the given arguments, and an axis in place of each that is missing.
    pub fn of_game(rules: &Rules, game: GameId, fixed: &[Option<Value>]) -> Query {
        let mut axes = Vec::new();
        let mut argument = |(fixed, parameter): (&Option<Value>, &Parameter)| {
            fixed.clone().map(Expr::literal).unwrap_or_else(|| {
                axes.push(Name { text: parameter.name.clone(), span: NOWHERE.clone() });
                Expr::local(axes.len() - 1)
            })
        };
        let arguments = fixed.iter().zip(&rules.game(game).parameters).map(&mut argument).collect();
        let terms = vec![Form::Game(game, arguments, NOWHERE.clone())];
        Query { terms, slots: axes.len(), axes, is_misere: false, textual: Vec::new() }
    }

    pub fn has_instant_wins(&self, rules: &Rules) -> bool {
        self.terms.iter().any(|term| rules.has_instant_wins(term))
    }

    pub fn axis_names(&self) -> Vec<String> {
        self.axes.iter().map(|axis| axis.text.clone()).collect()
    }

    pub fn writer<'a>(&'a self, rules: &'a Rules) -> Writer<'a> {
        Writer { rules, textual: &self.textual }
    }

    pub fn whole(&self) -> Form {
        if let [term] = &self.terms[..] { term.clone() } else { Form::Sum(self.terms.clone()) }
    }
}

impl Rules {
    fn node(&self, span: &Span, budget: &Budget) -> Result<Node> {
        let tokens = tokenize(span, &self.0.odd_names, budget)?;
        Parser::new(&tokens, span, budget).position()
    }

    fn term_nodes(&self, position: &Position, budget: &Budget) -> Result<Vec<Node>> {
        let node = |kind| Node { kind, span: NOWHERE.clone() };
        let mut nodes = Vec::new();
        for term in &position.terms {
            match term {
                Term::Call(text, arguments) => {
                    let arguments =
                        arguments.iter().map(|argument| node(NodeKind::Literal(argument.0.clone()))).collect();
                    nodes.push(node(NodeKind::Call(Name { text: text.clone(), span: NOWHERE.clone() }, arguments)));
                }
                Term::Text(span) => match self.node(span, budget)? {
                    Node { kind: NodeKind::Chain(first, rest), .. } if rest.iter().all(|(sign, _)| *sign == "+") => {
                        nodes.extend([*first].into_iter().chain(rest.into_iter().map(|(_, term)| term)));
                    }
                    single => nodes.push(self.with_words_as_list(single)),
                },
            }
        }
        Ok(nodes)
    }

    /// `g 3 4 5` stands for `g([3, 4, 5])` if the game takes one list, and has no form on integers as `chomp` does.
    fn with_words_as_list(&self, mut node: Node) -> Node {
        if let NodeKind::Call(name, words) = &mut node.kind
            && !node.span.text()[name.span.text().len()..].trim_start().starts_with(['(', '（'])
            && let Some(Meaning::Game(game)) = self.names().meaning(&name.text, Author::User)
            && self.game(game).takes_one_list()
            && self.names().games[game].shorter.is_none()
            && (words.len() > 1 || matches!(words[..], [Node { kind: NodeKind::Literal(Value::Int(_)), .. }]))
        {
            *words = vec![Node { kind: NodeKind::List(std::mem::take(words)), span: node.span.clone() }];
        }
        node
    }

    /// The game and the arguments of a position in normal play that was built from them, and needs no checking.
    pub(crate) fn plain_state(&self, position: &Position) -> Option<State> {
        let [Term::Call(name, arguments)] = &position.terms[..] else { return None };
        let Some(Meaning::Game(id)) = self.names().meaning(name, Author::User) else { return None };
        let game = self.game(id);
        let fits = |(Argument(value), parameter): (&Argument, &Parameter)| {
            value.list().is_ok() == parameter.is_list && value.items().iter().all(|item| item.integer().is_ok())
        };
        let is_plain = !position.is_misere
            && !position.moves_everywhere
            && game.name == *name
            && !game.lines().is_empty()
            && arguments.len() == game.parameters.len();
        (is_plain && arguments.iter().zip(&game.parameters).all(fits))
            .then(|| State { game: id, arguments: arguments.iter().map(|argument| argument.0.clone()).collect() })
    }

    /// A position without free variables.
    pub(crate) fn query(&self, position: &Position, budget: &Budget) -> Result<Query> {
        let nodes = self.term_nodes(position, budget)?;
        self.checked(&Unchecked { nodes, axes: Vec::new(), is_misere: position.is_misere }, &[], budget)
    }

    /// A position whose free variables are axes, in the order in which they first appear.
    pub(crate) fn open_query(&self, position: &Position, budget: &Budget) -> Result<Query> {
        let open = self.open_terms(position, budget)?;
        self.checked(&open, &vec![Type::Int; open.axes.len()], budget)
    }

    /// The free variables of a position, in the order in which they first appear.
    pub(crate) fn free_names(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        Ok(self.open_terms(position, budget)?.axes.into_iter().map(|axis| axis.text).collect())
    }

    /// A position whose axes are these variables, whether it reads them or not.
    pub(crate) fn query_in(&self, position: &Position, variables: &[Variable], budget: &Budget) -> Result<Query> {
        let mut open = self.open_terms(position, budget)?;
        if let Some(name) = open.axes.iter().find(|axis| variables.iter().all(|own| own.name() != axis.text)) {
            return Err(Error::invalid(JudgeText::NotInLayout { name: name.text.clone() }).at(&name.span));
        }
        open.axes = variables.iter().map(Variable::declared).collect();
        self.checked(&open, &variables.iter().map(|own| own.kind.clone()).collect::<Vec<_>>(), budget)
    }

    pub(super) fn open_terms(&self, position: &Position, budget: &Budget) -> Result<Unchecked> {
        if position.moves_everywhere {
            return Err(Error::invalid(RuleText::EveryPartHasNoValues));
        }

        let mut nodes = self.term_nodes(position, budget)?;
        nodes.iter_mut().for_each(|node| self.spell_out(node));
        let mut axes: Vec<Name> = Vec::new();
        for node in &nodes {
            let mut checker = Checker::new(self.names(), Author::User, budget);
            checker.free = Some(Vec::new());
            checker.calls = Some(Calls::default());
            checker.form(node)?;
            let mut free = checker.free.unwrap_or_default();
            free.sort_by_key(|name| name.span.start);
            for name in free {
                if axes.iter().all(|axis| axis.text != name.text) {
                    axes.push(name);
                }
            }
        }
        Ok(Unchecked { nodes, axes, is_misere: position.is_misere })
    }

    /// A bare `wythoff` stands for `wythoff(a, b)`.
    fn spell_out(&self, node: &mut Node) {
        let NodeKind::Name(text) = &node.kind else { return };
        let Some(Meaning::Game(game)) = self.names().meaning(text, Author::User) else { return };
        let game = self.game(game);
        // The one argument of `nim(h)` is a heap, and not the list of heaps.
        if !game.is_variadic {
            let axis = |name: &String| Node { kind: NodeKind::Name(name.clone()), span: node.span.clone() };
            let axes = game.parameters.iter().map(|parameter| axis(&parameter.name)).collect();
            node.kind = NodeKind::Call(Name { text: text.clone(), span: node.span.clone() }, axes);
        }
    }

    pub(super) fn checker<'a>(&'a self, axes: &[Name], budget: &'a Budget) -> Result<Checker<'a>> {
        let mut checker = Checker::new(self.names(), Author::User, budget);
        axes.iter().try_for_each(|axis| checker.bind(axis, Type::Int).map(drop))?;
        Ok(checker)
    }

    /// `kinds` has the type of each axis.
    pub(super) fn checked(&self, position: &Unchecked, kinds: &[Type], budget: &Budget) -> Result<Query> {
        let (nodes, axes, is_misere) = (&position.nodes, position.axes.clone(), position.is_misere);
        let mut checker = self.checker(&[], budget)?;
        axes.iter().zip(kinds).try_for_each(|(axis, kind)| checker.bind(axis, kind.clone()).map(drop))?;
        checker.calls = Some(Calls::default());
        let terms = nodes.iter().map(|node| Ok(self.spread(checker.form(node)?))).collect::<Result<_>>()?;
        let calls = checker.calls.unwrap_or_default();
        if calls.has_misere && calls.has_normal && !is_misere {
            let hints = [RuleText::SumIsPlayedOneWay, RuleText::AskForMisere { setting: Setting::Misere }];
            return Err(Error::invalid(RuleText::MixedPlay).hint(Message::joined(hints, Joint::Semicolon)));
        }
        // In rules that were rewritten for misère play, normal play gives the answer.
        let is_misere = (is_misere || calls.has_misere) && !self.is_misere();
        let query = Query { terms, axes, slots: checker.slots, is_misere, textual: checker.textual };
        if is_misere && query.has_instant_wins(self) {
            let hints = [RuleText::WinSaysWhoWins, RuleText::LeaveOut { setting: Setting::Misere }];
            return Err(Error::invalid(RuleText::MisereWithWinLine).hint(Message::joined(hints, Joint::Semicolon)));
        }
        Ok(query)
    }
}
