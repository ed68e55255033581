//! Whole functions: their heads, their results, and the memory of a recursion that branches.

use super::fact::Fact;
use super::program::MAIN;
use super::writer::{Piece, Writer, indented};
use crate::law::Language::{Cpp, Python, Rust};
use crate::law::export::Returned;
use crate::law::export::infix::Level;
use crate::rules::program::{Expr, ExprKind};

struct Parameter {
    name: String,
    fact: Fact,
}

impl<'a> Writer<'a> {
    fn parameters(&self) -> Vec<Parameter> {
        let parameter = |slot| Parameter {
            name: self.variables[&slot].clone(),
            fact: self.context.facts.variable(self.number, slot),
        };
        (0..self.routine.parameters.len()).map(parameter).collect()
    }

    fn declared(&self, Parameter { name, fact }: &Parameter) -> String {
        match self.language {
            Python => name.clone(),
            Cpp if fact.is_list() => format!("const {}& {name}", self.type_of(fact)),
            Cpp => format!("Int {name}"),
            Rust if fact.is_list() => format!("{name}: &[{}]", self.item_type_of(&fact.item())),
            Rust => format!("{name}: Int"),
        }
    }

    fn head_with(&self, name: &str, parameters: &[String], result: &str) -> String {
        let parameters = parameters.join(", ");
        match self.language {
            Cpp => format!("{result} {name}({parameters})"),
            Python => format!("def {name}({parameters})"),
            Rust => format!("fn {name}({parameters}) -> {result}"),
        }
    }

    /// Of a definition.
    pub fn head(&self) -> String {
        let parameters: Vec<String> = self.parameters().iter().map(|parameter| self.declared(parameter)).collect();
        let result = self.type_of(&self.context.facts.result(self.number));
        self.head_with(&self.context.routine_names[&self.number], &parameters, &result)
    }

    /// Each case returns for itself.
    fn returning(&mut self, expr: &'a Expr, finish: &dyn Fn(&Self, Piece) -> String) {
        if let ExprKind::If(three) = &expr.kind {
            let test = self.value(&three[0]);
            self.when(&test, |this| this.returning(&three[1], finish));
            return self.returning(&three[2], finish);
        }
        let piece = self.value(expr);
        self.statement(format!("return {}", finish(self, piece)));
    }

    pub fn definition(mut self) -> Vec<String> {
        let (program, body) = (self.context.program, &self.routine.body);
        // The turns of a loop over a tree's children never meet the same call.
        let turns = if self.parameters().iter().any(|parameter| parameter.fact.is_tree()) { 1 } else { 2 };
        let result = self.context.facts.result(self.number);
        if let Some(gathering) = self.context.facts.gathering(program, self.number) {
            self.gathering(&gathering);
        } else if program.is_recursive(self.number)
            && !self.routine.parameters.is_empty()
            && program.branches(body, turns) > 1
        {
            self.remembering(&result);
        } else {
            self.block(self.head(), |this| this.returning(body, &|this, piece| this.owned(&piece, &result)));
        }
        self.lines
    }

    fn remembering(&mut self, result: &Fact) {
        let (parameters, kind) = (self.parameters(), self.type_of(result));
        let types = parameters.iter().map(|parameter| self.type_of(&parameter.fact));
        let key_part = |Parameter { name, fact }: &Parameter| match self.language {
            Python if fact.is_tree() => format!("id({name})"),
            Python if fact.is_list_of_integers() => format!("tuple({name})"),
            Python if !matches!(fact, Fact::Integer(_)) => format!("repr({name})"),
            _ => self.owned(&Piece::stored(name.clone()), fact),
        };
        let parts: Vec<String> = parameters.iter().map(key_part).collect();
        let (head, opening) = match self.language {
            Cpp => {
                let pair = |rest, first| format!("std::pair{}", self.in_angles(&format!("{first}, {rest}")));
                let key_type = types.rev().reduce(pair).unwrap_or_default();
                let key = parts.into_iter().rev().reduce(|rest, first| format!("std::make_pair({first}, {rest})"));
                (
                    self.head(),
                    [
                        format!("static std::map{} known", self.in_angles(&format!("{key_type}, {kind}"))),
                        format!("{key_type} key = {}", key.unwrap_or_default()),
                        "if (known.find(key) != known.end()) return known[key]".to_owned(),
                    ]
                    .to_vec(),
                )
            }
            Python => {
                let names = parameters.iter().map(|parameter| parameter.name.clone());
                let all: Vec<String> = names.chain(["known={}".to_owned()]).collect();
                let head = self.head_with(&self.context.routine_names[&self.number], &all, "");
                (head, vec![format!("key = {}", parts.join(", ")), "if key in known: return known[key]".to_owned()])
            }
            Rust => {
                let map = format!("std::collections::BTreeMap<({},), {kind}>", types.collect::<Vec<_>>().join(", "));
                (
                    self.head(),
                    [
                        format!("thread_local!(static KNOWN: std::cell::RefCell<{map}> = Default::default())"),
                        format!("let key = ({},)", parts.join(", ")),
                        "if let Some(known) = KNOWN.with(|known| known.borrow().get(&key).cloned()) { return known }"
                            .to_owned(),
                    ]
                    .to_vec(),
                )
            }
        };
        self.block(head, |this| {
            opening.into_iter().for_each(|line| this.statement(line));
            let (piece, name) = (this.value(&this.routine.body), this.fresh("result"));
            this.declare(&name, &kind, Some(&this.owned(&piece, result)));
            if this.language == Rust {
                this.statement(format!("KNOWN.with(|known| known.borrow_mut().insert(key, {name}.clone()))"));
            } else {
                this.assign("known[key]", &name);
            }
            // While a tree is kept, no other can get its id.
            for Parameter { name, .. } in parameters.iter().filter(|parameter| parameter.fact.is_tree()) {
                if this.language == Python {
                    this.assign(&format!("known['kept', id({name})]"), name);
                }
            }
            this.statement(format!("return {name}"));
        });
    }

    /// The statements of the formula, after those that give its axes the export's own type of integer.
    pub fn main_body(&mut self, returned: Returned) -> Vec<String> {
        debug_assert_eq!(self.number, MAIN);
        for (slot, Parameter { name, fact }) in self.parameters().iter().enumerate() {
            if !self.context.is_wide || fact.is_tree() || !self.routine.body.reads(slot) {
                continue;
            }
            if fact.item().is_list() {
                self.widen_rows(name);
                continue;
            }
            self.statement(match (self.language, fact.is_list()) {
                (Cpp, true) => format!("std::vector<Int> {name}(Given_{name}.begin(), Given_{name}.end())"),
                (Cpp, false) => format!("Int {name} = Given_{name}"),
                (_, true) => format!("let {name}: Vec<Int> = {name}.iter().map(|&x| x as Int).collect()"),
                (_, false) => format!("let {name} = {name} as Int"),
            });
        }
        self.returning(&self.routine.body, &|this, piece| match (returned, this.language) {
            _ if !this.context.is_wide => piece.text,
            (Returned::Word, Cpp) => format!("word({})", piece.text),
            (Returned::Word, Rust) => format!("{} as i64", this.typed(piece).within(Level::Atom)),
            (Returned::Large, Cpp) => format!("Int({}).value()", piece.text),
            _ => piece.text,
        });
        std::mem::take(&mut self.lines)
    }

    fn widen_rows(&mut self, name: &str) {
        if self.language == Cpp {
            self.statement(format!("std::vector<std::vector<Int> > {name}"));
            let row = format!("std::vector<Int>(Given_{name}[Row].begin(), Given_{name}[Row].end())");
            self.statement(format!(
                "for (long long Row = 0; Row < word(len(Given_{name})); Row++) {name}.push_back({row})"
            ));
        } else {
            let row = "row.iter().map(|&x| x as Int).collect()";
            self.statement(format!("let {name}: Vec<Vec<Int>> = {name}.iter().map(|row| {row}).collect()"));
        }
    }

    /// The exported function, around these lines.
    pub fn main(&self, returned: Returned, lines: Vec<String>) -> Vec<String> {
        let given = if self.context.is_wide { "Given_" } else { "" };
        let declared = |Parameter { name, fact }: &Parameter| match (self.language, fact) {
            (Python, _) => name.clone(),
            (Cpp, Fact::Tree) => format!("const Tree& {name}"),
            (Cpp, _) if fact.item().is_list() => format!("const std::vector<std::vector<long long> >& {given}{name}"),
            (Cpp, Fact::List { .. }) => format!("const std::vector<long long>& {given}{name}"),
            (Cpp, _) => format!("long long {given}{name}"),
            (Rust, Fact::Tree) => format!("{name}: &[Tree]"),
            (Rust, _) if fact.item().is_list() => format!("{name}: &[Vec<i64>]"),
            (Rust, Fact::List { .. }) => format!("{name}: &[i64]"),
            (Rust, _) => format!("{name}: i64"),
        };
        let result = match (returned, self.language) {
            (Returned::Truth, _) => "bool",
            (Returned::Word, Cpp) => "long long",
            (Returned::Large, Cpp) => "Int::Value",
            (Returned::Word, _) => "i64",
            (Returned::Large, _) => "i128",
        };
        let head =
            self.head_with(returned.function(), &self.parameters().iter().map(declared).collect::<Vec<_>>(), result);
        let (opening, closing) = if self.language == Python { (":", None) } else { (" {", Some("}".to_owned())) };
        [head + opening].into_iter().chain(indented(lines)).chain(closing).collect()
    }
}
