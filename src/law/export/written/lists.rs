//! Expressions that build, cut or search a list.

use super::fact::Fact;
use super::writer::{Origin, Piece, Writer};
use crate::law::Language::{Cpp, Python, Rust};
use crate::law::export::infix::Level;
use crate::rules::Function;
use crate::rules::program::{Expr, ExprKind, Index, Stride};

impl<'a> Writer<'a> {
    pub fn written_list(&mut self, items: Vec<Piece>, fact: &Fact) -> Piece {
        let texts: Vec<String> = items.iter().map(|item| self.as_item(item, &fact.item())).collect();
        let kind = self.type_of(fact);
        Piece::atom(match (self.language, &items[..]) {
            (Python, _) => format!("[{}]", texts.join(", ")),
            (Rust, []) => format!("Vec::<{}>::new()", self.item_type_of(&fact.item())),
            (Rust, [first, ..]) if items.iter().all(|item| item.origin == Origin::Literal) => {
                format!("vec![{}]", [&[self.typed(first.clone()).text], &texts[1..]].concat().join(", "))
            }
            (Rust, _) => format!("vec![{}]", texts.join(", ")),
            (Cpp, []) => format!("{kind}()"),
            (Cpp, [only]) => format!("{kind}(1, {})", self.as_item(&self.typed(only.clone()), &fact.item())),
            // C++98 has a literal only for an array.
            (Cpp, _) => {
                let array = self.fresh("listed");
                self.statement(format!("{} {array}[] = {{{}}}", self.item_type_of(&fact.item()), texts.join(", ")));
                format!("{kind}({array}, {array} + {})", items.len())
            }
        })
    }

    pub fn joined(&mut self, pair: &'a [Expr; 2]) -> Piece {
        if self.language != Python {
            return Piece::call("joined", &pair.each_ref().map(|side| self.argument(side)));
        }
        let [left, right] = pair.each_ref().map(|side| self.value(side));
        self.infix(left, "+", &right, Level::Sum)
    }

    pub fn kept_list(&mut self, list: &'a Expr) -> Piece {
        let piece = self.value(list);
        self.kept(piece, &self.fact(list), "items")
    }

    fn length(&self, list: &Piece) -> Piece {
        Piece::call("len", &[self.lent(list, &Fact::Tree)])
    }

    /// Counted from the start.
    fn place(&mut self, index: &'a Index, list: &Piece) -> Piece {
        match index {
            Index::FromStart(expr) => self.value(expr),
            Index::FromEnd(0) => self.length(list),
            Index::FromEnd(back) => self.infix(self.length(list), "-", &Piece::literal(back), Level::Sum),
        }
    }

    pub fn item(&mut self, list: &'a Expr, index: &'a Index) -> Piece {
        let list = if self.language == Python { self.value(list) } else { self.kept_list(list) };
        let place = match index {
            Index::FromEnd(back) if self.language == Python => Piece::literal(format!("-{back}")),
            _ => self.place(index, &list),
        };
        let place = match self.language {
            Cpp if self.context.is_wide && place.origin != Origin::Literal => format!("word({})", place.text),
            Rust if place.origin != Origin::Literal || place.level < Level::Atom => {
                format!("{} as usize", self.typed(place).within(Level::Atom))
            }
            _ => place.text,
        };
        Piece { origin: list.origin, ..Piece::atom(format!("{}[{place}]", list.within(Level::Atom))) }
    }

    /// An end of one of Python's slices, in which a computed number below 0 must not count from the end.
    fn slice_end(&mut self, end: Option<&'a Index>) -> String {
        match end {
            None | Some(Index::FromEnd(0)) => String::new(),
            Some(Index::FromEnd(back)) => format!("-{back}"),
            Some(end @ Index::FromStart(expr)) if self.may_be_negative(end) => {
                format!("max({}, 0)", self.value(expr).text)
            }
            Some(Index::FromStart(expr)) => self.value(expr).text,
        }
    }

    fn may_be_negative(&self, index: &Index) -> bool {
        index.expression().is_some_and(|expr| self.fact(expr).interval().may_be_negative())
    }

    pub fn slice(&mut self, list: &'a Expr, [from, to]: &'a [Index; 2]) -> Piece {
        if self.language == Python {
            let from = Some(from).filter(|from| from.expression().and_then(Expr::small) != Some(0));
            let list = self.value(list).within(Level::Atom);
            return Piece::atom(format!("{list}[{}:{}]", self.slice_end(from), self.slice_end(Some(to))));
        }
        let items = self.kept_list(list);
        Piece::call(
            "slice",
            &[self.lent(&items, &self.fact(list)), self.place(from, &items).text, self.place(to, &items).text],
        )
    }

    pub fn stepped(&mut self, list: &'a Expr, Stride { from, to, step }: &'a Stride) -> Piece {
        let steps = self.fact(step).interval();
        if self.language == Python
            && (steps.low >= 0 || ![from, to].into_iter().flatten().any(|end| self.may_be_negative(end)))
        {
            let list = self.value(list).within(Level::Atom);
            let (from, to) = (self.slice_end(from.as_ref()), self.slice_end(to.as_ref()));
            return Piece::atom(format!("{list}[{from}:{to}:{}]", self.value(step).text));
        }
        let (items, stride) = (self.kept_list(list), self.value(step));
        let stride = self.kept(stride, &self.fact(step), "step");
        // A missing end lies just outside the list, on the side that the step comes from or goes to.
        let (before, after) = ("-1".to_owned(), self.length(&items).text);
        let by_direction = |this: &Self, forward: &String, backward: &String| match this.language {
            _ if steps.low >= 0 => forward.clone(),
            _ if steps.high <= 0 => backward.clone(),
            Cpp => format!("{} > 0 ? Int({forward}) : Int({backward})", stride.within(Level::Sum)),
            Python => format!("{forward} if {} > 0 else {backward}", stride.within(Level::Sum)),
            Rust => format!("if {} > 0 {{ {forward} }} else {{ {backward} }}", stride.within(Level::Sum)),
        };
        let from = from
            .as_ref()
            .map(|end| self.place(end, &items).text)
            .unwrap_or_else(|| by_direction(self, &"0".to_owned(), &after));
        let to =
            to.as_ref().map(|end| self.place(end, &items).text).unwrap_or_else(|| by_direction(self, &after, &before));
        Piece::call("stepped", &[self.lent(&items, &self.fact(list)), from, to, stride.text])
    }

    pub fn edited(&mut self, list: &'a Expr, index: &'a Index, item: Option<&'a Expr>) -> Piece {
        let items = if index.expression().is_some() { self.value(list) } else { self.kept_list(list) };
        let mut arguments = vec![self.lent(&items, &self.fact(list)), self.place(index, &items).text];
        arguments.extend(item.map(|item| self.new_item(item)));
        Piece::call(if item.is_some() { "replace_at" } else { "remove_at" }, &arguments)
    }

    fn new_item(&mut self, item: &'a Expr) -> String {
        let piece = self.value(item);
        self.as_item(&piece, &self.fact(item))
    }

    pub fn contains(&mut self, sought: &'a Expr, list: &'a Expr) -> Piece {
        if self.language == Python {
            let (sought, list) = (self.value(sought), self.value(list));
            return self.infix(sought, "in", &list, Level::Comparison);
        }
        let count = Piece::call("count_of", &[self.argument(list), self.new_item(sought)]);
        self.infix(count, ">", &Piece::literal(0), Level::Comparison)
    }

    /// `count(list, sought)` or `index(list, sought)`, perhaps with a table.
    fn search(&mut self, function: Function, arguments: &'a [Expr]) -> Piece {
        let (list, sought) = (&arguments[0], self.new_item(&arguments[1]));
        if let Some(table) = arguments.get(2).filter(|_| self.fact(list).is_list_of_integers()) {
            let table = self.value(table).text;
            let otherwise =
                if function == Function::Count { "0".to_owned() } else { format!("len({})", self.argument(list)) };
            return match self.language {
                Cpp => Piece::call("look_up", &[table, sought, otherwise]),
                Python => Piece::call(&format!("{table}.get"), &[sought, otherwise]),
                Rust => Piece::call("look_up", &[format!("&{table}"), sought, otherwise]),
            };
        }
        match (function, self.language) {
            (Function::Count, Python) => {
                Piece::atom(format!("{}.count({sought})", self.value(list).within(Level::Atom)))
            }
            (Function::Count, _) => Piece::call("count_of", &[self.argument(list), sought]),
            _ => Piece::call("index_of", &[self.argument(list), sought]),
        }
    }

    /// A built-in function whose first argument is a list.
    pub fn of_list(&mut self, function: Function, arguments: &'a [Expr], whole: &Expr) -> Piece {
        use Function::*;
        let (list, result) = (&arguments[0], self.fact(whole));
        let name = match (function, self.language) {
            (Count | IndexOf, _) if arguments.len() > 1 => return self.search(function, arguments),
            (Sum | Xor | Product | Gcd | NimProduct | Count | Any | All, _) => return self.folded(function, list),
            (Reversed, Python) => return Piece::atom(format!("{}[::-1]", self.value(list).within(Level::Atom))),
            (Min | Max, Python) if self.is_ahead && !ends_in_an_item(list) => {
                let default = if result.is_list() { "default=[]" } else { "default=0" };
                return Piece::call(function.name(), &[self.argument(list), default.to_owned()]);
            }
            (Min, Cpp | Rust) => "least".to_owned(),
            (Max, Cpp | Rust) => "greatest".to_owned(),
            (Runs | Choose, Cpp) => {
                format!("{}{}", function.name(), self.in_angles(&self.item_type_of(&result.item())))
            }
            (Runs | Choose, Rust) => format!("{}::<{}, _>", function.name(), self.item_type_of(&result.item())),
            _ => function.name().to_owned(),
        };
        Piece::call(&name, &arguments.iter().map(|argument| self.argument(argument)).collect::<Vec<_>>())
    }
}

/// As `h ++ [0]` does, which cannot be empty.
fn ends_in_an_item(list: &Expr) -> bool {
    matches!(&list.kind, ExprKind::Concat(pair) if pair[1].written_items().is_some_and(|items| !items.is_empty()))
}
