//! The values of the language as machine words, for the code of a search.
//!
//! A word is an integer, unless it lies far below 0. There it is a truth value, or says where a list stands in the heap:
//! its length, and then its items. A list is built on a stack, and then moved to the heap.

use std::cmp::Ordering;

use crate::rules::{List, Value};

pub(super) const LEAST_INTEGER: i64 = -(1 << 62);
/// The least word of all says that the interpreter must decide.
pub(super) const FALSE: i64 = i64::MIN + 1;
pub(super) const TRUE: i64 = i64::MIN + 2;
/// The list at the start of the heap.
pub(super) const FIRST_LIST: i64 = i64::MIN + 3;

/// What one move may build. Pages that are never written cost nothing.
pub(super) const HEAP_WORDS: usize = 1 << 19;
pub(super) const STACK_END: usize = HEAP_WORDS + (1 << 17);
/// Lists that nest deeper are left to the interpreter, which knows the user's limit.
pub(super) const DEEPEST: usize = 200;

#[derive(Default)]
pub(crate) struct Heap {
    /// The heap, and then the stack.
    pub(super) words: Vec<i64>,
    pub(super) top: usize,
    pub(super) stack_top: usize,
}

impl Heap {
    /// The default heap has no room, as the code of a table needs none.
    pub fn allocated() -> Heap {
        Heap { words: vec![0; STACK_END], top: 0, stack_top: HEAP_WORDS }
    }

    /// Where the items of a list start.
    #[inline(always)]
    fn start_of(list: i64) -> Option<usize> {
        (FIRST_LIST..LEAST_INTEGER).contains(&list).then(|| (list - FIRST_LIST) as usize + 1)
    }

    #[inline(always)]
    pub(super) fn items(&self, list: i64) -> Option<&[i64]> {
        let start = Heap::start_of(list)?;
        Some(&self.words[start..][..self.words[start - 1] as usize])
    }

    #[inline(always)]
    pub(super) fn push(&mut self, word: i64) -> Option<()> {
        *self.words.get_mut(self.stack_top)? = word;
        self.stack_top += 1;
        Some(())
    }

    /// Pushes a stretch of a list, whose ends must lie within it.
    #[inline(always)]
    pub(super) fn push_stretch(&mut self, list: i64, from: usize, to: usize) -> Option<()> {
        let start = Heap::start_of(list)?;
        let (heap, stack) = self.words.split_at_mut(self.stack_top);
        let items = &heap[start + from..start + to];
        stack.get_mut(..items.len())?.copy_from_slice(items);
        self.stack_top += items.len();
        Some(())
    }

    /// Makes a list of the stack from `start` on.
    #[inline(always)]
    pub(super) fn finish(&mut self, start: usize) -> Option<i64> {
        let (list, length) = (self.top, self.stack_top - start);
        let (heap, stack) = self.words.split_at_mut(HEAP_WORDS);
        let (head, items) = heap.get_mut(list..=list + length)?.split_first_mut()?;
        *head = length as i64;
        items.copy_from_slice(&stack[start - HEAP_WORDS..][..length]);
        (self.top, self.stack_top) = (list + 1 + length, start);
        Some(FIRST_LIST + list as i64)
    }

    pub(super) fn stacked(&mut self, start: usize) -> &mut [i64] {
        &mut self.words[start..self.stack_top]
    }

    /// `None` for values of different types.
    #[inline]
    pub(super) fn compare(&self, a: i64, b: i64) -> Option<Ordering> {
        if a.min(b) >= LEAST_INTEGER || a.max(b) < FIRST_LIST { Some(a.cmp(&b)) } else { self.compare_lists(a, b, 0) }
    }

    fn compare_lists(&self, a: i64, b: i64, depth: usize) -> Option<Ordering> {
        let (a, b) = (self.items(a).filter(|_| depth < DEEPEST)?, self.items(b)?);
        for (&x, &y) in a.iter().zip(b) {
            let order =
                if Heap::start_of(x).is_some() { self.compare_lists(x, y, depth + 1) } else { self.compare(x, y) };
            if order?.is_ne() {
                return order;
            }
        }
        Some(a.len().cmp(&b.len()))
    }

    /// `None` if it does not fit.
    pub(super) fn stored(&mut self, value: &Value) -> Option<i64> {
        match value {
            Value::Int(number) => number.to_i64().filter(|&word| word >= LEAST_INTEGER),
            Value::Bool(holds) => Some(if *holds { TRUE } else { FALSE }),
            Value::List(items) if items.depth() < DEEPEST => {
                let start = self.stack_top;
                items.iter().try_for_each(|item| self.stored(item).and_then(|word| self.push(word)))?;
                self.finish(start)
            }
            Value::List(_) => None,
        }
    }

    /// `None` if it has more than `room` words, since a list may hold another many times.
    pub(super) fn value(&self, word: i64, depth: usize, room: &mut usize) -> Option<Value> {
        *room = room.checked_sub(1).filter(|_| depth < DEEPEST)?;
        Some(match (word, self.items(word)) {
            (FALSE | TRUE, _) => Value::Bool(word == TRUE),
            (_, None) => word.into(),
            (_, Some(items)) => {
                Value::List(items.iter().map(|&item| self.value(item, depth + 1, room)).collect::<Option<List>>()?)
            }
        })
    }
}
