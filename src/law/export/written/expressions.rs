//! Expressions on integers and truth values. What a language cannot say in an expression, it says in statements before.

use super::fact::Fact;
use super::writer::{Origin, Piece, Writer};
use crate::law::Language::{Cpp, Python, Rust};
use crate::law::export::infix::{Level, sign};
use crate::rules::program::{Comparison, Expr, ExprKind, Operator};
use crate::rules::{Function, Value};

/// A shift by fewer places than this is defined for every type of integer.
const WORD_BITS: i128 = 64;

impl<'a> Writer<'a> {
    pub fn value(&mut self, expr: &'a Expr) -> Piece {
        match &expr.kind {
            ExprKind::Const(value) => self.constant(value, &self.fact(expr)),
            ExprKind::Local(slot) => self.variable(*slot),
            ExprKind::Global(routine) => self.call(*routine, &[]),
            ExprKind::Call(routine, arguments) => self.call(*routine, arguments),
            ExprKind::Builtin(function, arguments) if function.takes_list() => self.of_list(*function, arguments, expr),
            ExprKind::Builtin(function, arguments) => self.of_integer(*function, arguments),
            ExprKind::Arithmetic(operator, pair) => self.arithmetic(*operator, pair),
            ExprKind::Compare(comparison, pair) => self.comparison(*comparison, pair),
            ExprKind::Contains(pair) => self.contains(&pair[0], &pair[1]),
            ExprKind::Not(inner) => {
                let inner = self.value(inner);
                self.negated(&inner)
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => self.logic(expr, pair),
            ExprKind::If(three) => self.choice(three, &self.fact(expr)),
            ExprKind::Let(slot, pair) => {
                let (value, name) = (self.value(&pair[0]), self.bind(*slot, "middle"));
                self.define(&name, &value, &self.fact(&pair[0]));
                self.value(&pair[1])
            }
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                self.written_list(items, &self.fact(expr))
            }
            ExprKind::Comprehension(..) => self.collected(expr),
            ExprKind::Concat(pair) => self.joined(pair),
            ExprKind::Index(list, index) => self.item(list, index),
            ExprKind::Slice(list, ends) => self.slice(list, ends),
            ExprKind::Stepped(list, stride) => self.stepped(list, stride),
            ExprKind::Replace(list, index, item) => self.edited(list, index, item.as_deref()),
        }
    }

    pub fn argument(&mut self, expr: &'a Expr) -> String {
        let piece = self.value(expr);
        self.lent(&piece, &self.fact(expr))
    }

    fn constant(&mut self, value: &Value, fact: &Fact) -> Piece {
        match value {
            Value::Int(number) => Piece::literal(number),
            Value::Bool(holds) => self.truth(*holds),
            Value::List(items) => {
                let items = items.iter().map(|item| self.constant(item, &fact.item())).collect();
                self.written_list(items, fact)
            }
        }
    }

    fn call(&mut self, routine: usize, arguments: &'a [Expr]) -> Piece {
        let mut arguments: Vec<String> = arguments.iter().map(|argument| self.argument(argument)).collect();
        // A foreign function takes words, and gives one.
        let foreign = self.context.program.foreign.get(&routine).filter(|_| self.context.is_wide);
        for argument in arguments.iter_mut().filter(|_| foreign.is_some()) {
            *argument = if self.language == Cpp { format!("word({argument})") } else { format!("({argument}) as i64") };
        }
        let call = Piece::call(&self.context.routine_names[&routine], &arguments);
        if foreign.is_some_and(|own| own.largest.is_some()) {
            return self.typed(Piece { origin: Origin::Literal, ..call });
        }
        if self.language != Python || !self.context.is_generator(routine) {
            call
        } else if self.context.is_generator(self.number) {
            Piece::atom(format!("(yield {})", call.text))
        } else {
            Piece::call("run", &[call.text])
        }
    }

    fn of_integer(&mut self, function: Function, arguments: &'a [Expr]) -> Piece {
        let mut arguments: Vec<String> = arguments.iter().map(|argument| self.value(argument).text).collect();
        if function == Function::Digits && arguments.len() == 1 {
            arguments.push("10".to_owned());
        }
        let is_scaled = function == Function::Isqrt && arguments.len() == 2;
        Piece::call(if is_scaled { "times_root" } else { function.name() }, &arguments)
    }

    pub fn infix(&self, x: Piece, sign: &str, y: &Piece, level: Level) -> Piece {
        let x = if y.origin == Origin::Literal { self.typed(x) } else { x };
        // Brackets stand wherever the languages differ in precedence.
        let [left, right] = match level {
            Level::Sum => [Level::Sum, Level::Product],
            Level::Product => [Level::Product, Level::Atom],
            Level::Comparison => [Level::Sum; 2],
            _ => [Level::Product; 2],
        };
        Piece::new(format!("{} {sign} {}", x.within(left), y.within(right)), level)
    }

    fn arithmetic(&mut self, operator: Operator, pair: &'a [Expr; 2]) -> Piece {
        let ([x, y], [left, right]) =
            (pair.each_ref().map(|side| self.value(side)), pair.each_ref().map(|side| self.fact(side).interval()));
        let is_machine = self.language != Python;
        let rounds_up = is_machine && left.join(right).may_be_negative();
        let helper = |name| Piece::call(name, &[x.text.clone(), y.text.clone()]);
        let (sign, level) = match operator {
            Operator::Min => return helper("min"),
            Operator::Max => return helper("max"),
            Operator::Divide if rounds_up => return helper("floor_div"),
            Operator::Remainder if rounds_up => return helper("floor_mod"),
            Operator::Power if is_machine => return helper("power"),
            Operator::Power => {
                return Piece::new(format!("{} ** {}", x.within(Level::Atom), y.within(Level::Atom)), Level::Product);
            }
            Operator::ShiftRight if is_machine && right.high >= WORD_BITS => return helper("shift_down"),
            Operator::ShiftRight => return self.infix(self.typed(x), ">>", &y, Level::Bits),
            Operator::ShiftLeft if is_machine && (left.may_be_negative() || right.high >= WORD_BITS) => {
                return self.infix(x, "*", &Piece::call("power", &["2".to_owned(), y.text]), Level::Product);
            }
            Operator::ShiftLeft => return self.infix(self.typed(x), "<<", &y, Level::Bits),
            Operator::Subtract if pair[0].small() == Some(0) => {
                let negated = format!("-{}", y.within(Level::Atom));
                return if y.origin == Origin::Literal {
                    Piece::literal(negated)
                } else {
                    Piece::new(negated, Level::Sum)
                };
            }
            Operator::Add => ("+", Level::Sum),
            Operator::Subtract => ("-", Level::Sum),
            Operator::Multiply => ("*", Level::Product),
            Operator::Divide => (if is_machine { "/" } else { "//" }, Level::Product),
            Operator::Remainder => ("%", Level::Product),
            Operator::And => ("&", Level::Bits),
            Operator::Or => ("|", Level::Bits),
            Operator::Xor => ("^", Level::Bits),
        };
        self.infix(x, sign, &y, level)
    }

    fn comparison(&mut self, comparison: Comparison, pair: &'a [Expr; 2]) -> Piece {
        let [x, y] = pair.each_ref().map(|side| {
            let piece = self.value(side);
            let is_sliced = self.language == Rust && self.fact(side).is_list();
            if is_sliced { Piece::atom(format!("{}[..]", piece.within(Level::Atom))) } else { piece }
        });
        self.infix(x, sign(comparison), &y, Level::Comparison)
    }

    fn logic(&mut self, whole: &Expr, pair: &'a [Expr; 2]) -> Piece {
        let is_and = matches!(whole.kind, ExprKind::And(_));
        let left = self.value(&pair[0]);
        let (lines, right) = self.captured(|this| this.value(&pair[1]));
        if lines.is_empty() {
            let word = if self.language == Python { ["or", "and"] } else { ["||", "&&"] }[usize::from(is_and)];
            let is_chain = std::mem::discriminant(&pair[0].kind) == std::mem::discriminant(&whole.kind);
            let left = left.within(if is_chain { Level::Logic } else { Level::Comparison });
            return Piece::new(format!("{left} {word} {}", right.within(Level::Comparison)), Level::Logic);
        }
        let holds = Piece::stored(self.fresh("holds"));
        self.declare(&holds.text, "bool", Some(&left.text));
        self.when(&if is_and { holds.clone() } else { self.negated(&holds) }, |this| {
            this.lines.extend(lines);
            this.assign(&holds.text, &right.text);
        });
        holds
    }

    fn choice(&mut self, [test, yes, no]: &'a [Expr; 3], fact: &Fact) -> Piece {
        let test = self.value(test);
        let [(yes_lines, yes), (no_lines, no)] = [yes, no].map(|branch| self.captured(|this| this.value(branch)));
        if yes_lines.is_empty() && no_lines.is_empty() && (self.language == Python || !fact.is_list()) {
            let yes = if no.origin == Origin::Literal { self.typed(yes) } else { yes };
            let [test, yes, no] = [test, yes, no].map(|part| part.within(Level::Logic));
            let text = match self.language {
                Cpp => format!("{test} ? {yes} : {no}"),
                Python => format!("{yes} if {test} else {no}"),
                Rust => format!("if {test} {{ {yes} }} else {{ {no} }}"),
            };
            return Piece::new(text, Level::Choice);
        }
        let chosen = self.fresh("chosen");
        self.declare(&chosen, &self.type_of(fact), None);
        let branch = |this: &mut Self, lines: Vec<String>, value: Piece| {
            this.lines.extend(lines);
            this.assign(&chosen, &this.owned(&value, fact));
        };
        self.when(&test, |this| branch(this, yes_lines, yes));
        self.otherwise(|this| branch(this, no_lines, no));
        Piece::stored(chosen)
    }
}
