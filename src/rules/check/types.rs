//! What is known of an expression's type before it runs.

use crate::base::message::TypeText;
use crate::base::{Error, Result};
use crate::rules::syntax::{Node, NodeKind};
use crate::rules::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Int,
    Bool,
    List(Box<Type>),
    /// Known only at run time, as an item of a `list` argument is.
    Any,
}

impl Type {
    pub fn list_of(item: Type) -> Type {
        Type::List(Box::new(item))
    }

    pub fn any_list() -> Type {
        Type::list_of(Type::Any)
    }

    pub fn of_parameter(is_list: bool) -> Type {
        if is_list { Type::any_list() } else { Type::Int }
    }

    pub fn of(value: &Value) -> Type {
        match value {
            Value::Int(_) => Type::Int,
            Value::Bool(_) => Type::Bool,
            Value::List(items) => Type::list_of(Type::common(items.iter().map(Type::of))),
        }
    }

    /// The type of an item that may be any of these.
    pub fn common(types: impl IntoIterator<Item = Type>) -> Type {
        types.into_iter().reduce(|a, b| a.join(&b)).unwrap_or(Type::Any)
    }

    pub fn join(&self, other: &Type) -> Type {
        match (self, other) {
            (Type::List(a), Type::List(b)) => Type::list_of(a.join(b)),
            _ if self == other => self.clone(),
            _ => Type::Any,
        }
    }

    pub fn item(&self) -> Type {
        if let Type::List(item) = self { (**item).clone() } else { Type::Any }
    }

    /// Whether a value could have both types.
    pub fn agrees(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Any, _) | (_, Type::Any) => true,
            (Type::List(a), Type::List(b)) => a.agrees(b),
            _ => self == other,
        }
    }

    pub fn described(&self) -> TypeText {
        match self {
            Type::Int => TypeText::Integer,
            Type::Bool => TypeText::Truth,
            Type::Any => TypeText::AnyValue,
            Type::List(item) => match **item {
                Type::Int => TypeText::ListOfIntegers,
                Type::Bool => TypeText::ListOfTruths,
                Type::List(_) => TypeText::ListOfLists,
                Type::Any => TypeText::List,
            },
        }
    }

    /// Fails unless `node`, which has this type, may be a `wanted`.
    pub fn require(&self, wanted: &Type, node: &Node) -> Result<()> {
        if self.agrees(wanted) {
            return Ok(());
        }
        let hint = match (&node.kind, self, wanted) {
            (NodeKind::Quoted(Value::List(text)), _, Type::Int) if text.len() == 1 => Some(TypeText::QuoteCharacter),
            (NodeKind::Name(name), Type::Int, Type::List(_)) => Some(TypeText::MarkAsList { name: name.clone() }),
            (_, Type::Int, Type::Bool) => Some(TypeText::IntegerForTruth),
            (_, Type::Bool, Type::Int) => Some(TypeText::TruthForInteger),
            (_, Type::List(_), Type::Int) => Some(TypeText::ListForInteger),
            (_, Type::List(_), Type::Bool) => Some(TypeText::ListForTruth),
            _ => None,
        };
        let message = TypeText::Mismatch { wanted: wanted.described().into(), found: self.described().into() };
        Err(Error::invalid(message).at(&node.span).maybe_hint(hint))
    }
}
