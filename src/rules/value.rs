//! The values that expressions have.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use triomphe::ThinArc;

use crate::base::message::TypeText;
use crate::base::{Error, Integer, Result, abridged};

/// A list's reference count, length and measures.
const LIST_HEADER_BYTES: usize = 32;

/// The derived order is only for sorting positions; the language compares with [`Value::compare`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Int(Integer),
    Bool(bool),
    List(List),
}

#[derive(Clone)]
pub(crate) struct List(ThinArc<Measures, Value>);

/// Kept with each list, so that limits are checked and signs are tested without a walk.
#[derive(Clone, Copy)]
struct Measures {
    /// The bytes that the list would take if it shared nothing.
    weight: usize,
    depth: u32,
    has_negative: bool,
}

impl List {
    /// Moves the items out of `buffer`, from `start` on.
    pub fn drain(buffer: &mut Vec<Value>, start: usize) -> List {
        let mut measures = Measures { weight: 0, depth: 1, has_negative: false };
        for item in &buffer[start..] {
            measures.weight = measures.weight.saturating_add(item.weight());
            measures.has_negative |= item.has_negative();
            if let Value::List(inner) = item {
                measures.depth = measures.depth.max(inner.measures().depth + 1);
            }
        }
        List(ThinArc::from_header_and_iter(measures, buffer.drain(start..)))
    }

    fn measures(&self) -> Measures {
        self.0.header.header
    }

    pub fn depth(&self) -> usize {
        self.measures().depth as usize
    }

    pub fn weight(&self) -> usize {
        self.measures().weight
    }

    pub fn integers(&self) -> Result<Vec<Integer>> {
        self.iter().map(|item| item.integer().cloned()).collect()
    }

    /// The list as a string, if every item is a character that prints.
    pub fn text(&self) -> Option<String> {
        let printable = |item: &Value| {
            let c = char::from_u32(u32::try_from(item.small()?).ok()?)?;
            (c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric()).then_some(c)
        };
        self.iter().map(printable).collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List::drain(&mut items.into_iter().map(Into::into).collect(), 0)
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0.slice
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for List {}

impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Into<Integer>> From<T> for Value {
    #[inline]
    fn from(number: T) -> Self {
        Value::Int(number.into())
    }
}

impl Value {
    pub const ZERO: Value = Value::Int(Integer::ZERO);

    #[inline]
    pub fn small(&self) -> Option<i64> {
        match self {
            Value::Int(number) => number.to_i64(),
            _ => None,
        }
    }

    #[inline]
    pub fn integer(&self) -> Result<&Integer> {
        match self {
            Value::Int(number) => Ok(number),
            _ => Err(self.is_not(TypeText::Integer)),
        }
    }

    #[inline]
    pub fn truth(&self) -> Result<bool> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            _ => Err(self.is_not(TypeText::Truth)),
        }
    }

    #[inline]
    pub fn list(&self) -> Result<&List> {
        match self {
            Value::List(list) => Ok(list),
            _ => Err(self.is_not(TypeText::List)),
        }
    }

    /// Empty unless it is a list.
    #[inline]
    pub fn items(&self) -> &[Value] {
        if let Value::List(list) = self { list } else { &[] }
    }

    #[cold]
    pub fn is_not(&self, wanted: TypeText) -> Error {
        Error::invalid(TypeText::Mismatch { wanted: wanted.into(), found: self.described().into() })
    }

    fn described(&self) -> TypeText {
        let value = abridged(self.to_string());
        match self {
            Value::Int(_) => TypeText::TheInteger { value },
            Value::Bool(_) => TypeText::TheTruth { value },
            Value::List(_) => TypeText::TheList { value },
        }
    }

    #[inline]
    pub fn has_negative(&self) -> bool {
        match self {
            Value::Int(number) => number.is_negative(),
            Value::Bool(_) => false,
            Value::List(list) => list.measures().has_negative,
        }
    }

    #[inline]
    pub fn weight(&self) -> usize {
        size_of::<Value>().saturating_add(match self {
            Value::Int(number) => number.heap_bytes(),
            Value::Bool(_) => 0,
            Value::List(list) => list.weight().saturating_add(LIST_HEADER_BYTES),
        })
    }

    /// Lists compare item by item. Values of different types do not compare at all.
    #[inline]
    pub fn compare(&self, other: &Value) -> Result<Ordering> {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Ok(a.cmp(b)),
            (Value::List(a), Value::List(b)) => compare_items(a, b),
            _ => Err(self.mixed_with(other)),
        }
    }

    #[cold]
    fn mixed_with(&self, other: &Value) -> Error {
        let text = [self, other].into_iter().find_map(|value| value.list().ok()?.text());
        let hint = text.map(|text| match text.chars().count() {
            1 => TypeText::StringForCharacter { text },
            _ => TypeText::CompareSlice,
        });
        let (left, right) = (self.described().into(), other.described().into());
        Error::invalid(TypeText::Incomparable { left, right }).maybe_hint(hint)
    }

    /// Writes the value so that the parser reads it back; lists of characters as strings if `as_text`.
    pub fn write(&self, out: &mut impl Write, as_text: bool) -> fmt::Result {
        let list = match self {
            Value::Int(number) => return write!(out, "{number}"),
            Value::Bool(truth) => return write!(out, "{truth}"),
            Value::List(list) => list,
        };
        if as_text && let Some(text) = list.text().filter(|text| !text.is_empty()) {
            return write!(out, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        }
        out.write_char('[')?;
        write_items(out, list, as_text)?;
        out.write_char(']')
    }
}

pub(crate) fn compare_items(a: &[Value], b: &[Value]) -> Result<Ordering> {
    for (x, y) in a.iter().zip(b) {
        let order = x.compare(y)?;
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(a.len().cmp(&b.len()))
}

pub(crate) fn write_items(out: &mut impl Write, items: &[Value], as_text: bool) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        item.write(out, as_text)?;
    }
    Ok(())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}
